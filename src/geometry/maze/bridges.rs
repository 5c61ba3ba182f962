//! Finds a layout's bridges: the passages that every maze in it has, as there is no way round them.
//!
//! This is Tarjan's depth-first search ("A note on finding the bridges of a graph", 1974).

use super::grid::Cell;
use super::layout::Layout;
use super::tiling::SIDES;

/// Returns each bridge as the cell at its far end from `root`, and that cell's side of it.
pub(super) fn bridges(layout: &Layout, root: Cell) -> Vec<(Cell, u8)> {
    // Cells are numbered from 1 as they are visited. `lowest` is the least number that a cell's
    // subtree reaches, other than through the side by which the search entered it.
    let mut numbers = vec![0; layout.index_count()];
    let mut lowest = numbers.clone();
    let (mut bridges, mut visited) = (Vec::new(), 0_u32);
    let mut stack = vec![(root, None, 0..SIDES)];
    while let Some((cell, entrance, untried)) = stack.last_mut() {
        let (cell, entrance, here) = (*cell, *entrance, layout.index(*cell));
        if numbers[here] == 0 {
            visited += 1;
            (numbers[here], lowest[here]) = (visited, visited);
        }
        let mut onward = untried.filter(|&side| Some(side) != entrance);
        if let Some((next, back)) = onward.find_map(|side| layout.beside(cell, side)) {
            match numbers[layout.index(next)] {
                0 => stack.push((next, Some(back), 0..SIDES)),
                number => lowest[here] = lowest[here].min(number),
            }
            continue;
        }
        stack.pop();
        if let Some(((parent, ..), entrance)) = stack.last().zip(entrance) {
            let parent = layout.index(*parent);
            lowest[parent] = lowest[parent].min(lowest[here]);
            if lowest[here] == numbers[here] {
                bridges.push((cell, entrance));
            }
        }
    }
    bridges
}
