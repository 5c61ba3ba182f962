//! Chooses the door that an arrow or a click stands for, in a cell that may have six.

use bevy::prelude::*;

use crate::geometry::maze::tiling::sides_in;
use crate::geometry::maze::{AnyMaze, Cell, Direction};

/// The cosine of the widest angle between an arrow and a door that it takes: 70°.
const MIN_AGREEMENT: f32 = 0.34;
/// A click walks at most this many steps, so it turns a corner or two but solves no maze.
const MAX_CLICKED_STEPS: usize = 5;
/// A click chooses a cell if it is within this many cells of its middle.
const CLICK_RADIUS: f32 = 0.72;

/// Returns the side through which `arrow` leads out of `cell`. Every open side can be reached.
///
/// A door belongs to the arrow that is nearest to it, and an arrow without a door borrows the next
/// best. An arrow that owns two doors takes the one that no other arrow borrows. If that does not
/// decide, it avoids the door crossed `last`.
pub(in crate::scenes::maze) fn steer(
    maze: &AnyMaze,
    cell: Cell,
    arrow: Direction,
    last: Option<u8>,
) -> Option<u8> {
    let tiling = maze.layout().tiling();
    let open = sides_in(maze.cells().openings(cell));
    let agreement = |arrow: Direction, side: u8| {
        let beyond = tiling.beside(cell, side).map_or(cell, |(beyond, _)| beyond);
        let heading = (tiling.centre(beyond) - tiling.centre(cell)).normalize_or_zero();
        heading.dot([Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X][arrow as usize])
    };
    let owner = |side| {
        (Direction::ALL.into_iter())
            .max_by(|&a, &b| agreement(a, side).total_cmp(&agreement(b, side)))
    };
    let owned = |arrow| open.clone().filter(move |&side| owner(side) == Some(arrow));
    let borrowed = |arrow| {
        let near = (open.clone()).filter(|&side| agreement(arrow, side) >= MIN_AGREEMENT);
        near.max_by(|&a, &b| agreement(arrow, a).total_cmp(&agreement(arrow, b)))
            .filter(|_| owned(arrow).next().is_none())
    };
    let is_borrowed = |side| (Direction::ALL.into_iter()).any(|it| borrowed(it) == Some(side));
    let own = owned(arrow).min_by_key(|&side| (is_borrowed(side), Some(side) == last));
    own.or_else(|| borrowed(arrow))
}

/// Returns the sides to cross from `from` to the cell at `place`, or none if that is too far.
pub(in crate::scenes::maze) fn route(maze: &AnyMaze, from: Cell, place: Vec2) -> Vec<u8> {
    let layout = maze.layout();
    let distance = |cell| layout.tiling().centre(cell).distance(place);
    let mut best = (distance(from), from, Vec::new());
    let mut stack = vec![(from, None, Vec::new())];
    while let Some((cell, came_by, sides)) = stack.pop() {
        let open = sides_in(maze.cells().openings(cell));
        for side in open.filter(|&side| Some(side) != came_by && sides.len() < MAX_CLICKED_STEPS) {
            let longer = [&sides[..], &[side]].concat();
            stack
                .extend((layout.beside(cell, side)).map(|(next, back)| (next, Some(back), longer)));
        }
        if distance(cell) < best.0 {
            best = (distance(cell), cell, sides);
        }
    }
    let (nearness, cell, sides) = best;
    let is_behind_wall = layout.neighbours(cell).any(|it| distance(it) < nearness);
    match nearness < CLICK_RADIUS && !is_behind_wall {
        true => sides,
        false => Vec::new(),
    }
}
