//! Joins the separate pieces of a mask, such as letters or dots, since a maze must be connected.

use std::collections::VecDeque;

use super::grid::Cell;
use super::layout::Layout;

/// A piece of fewer cells is dropped as dirt, if another is [`SPECK_RATIO`] times as large.
const SPECK_CELLS: usize = 3;
const SPECK_RATIO: usize = 30;

/// Drops the specks from `inside`, which has a flag for each index of `whole`, and adds the
/// shortest corridors that join the other pieces. Returns the number of those pieces.
pub(super) fn join(whole: &Layout, inside: &mut [bool]) -> usize {
    let mut pieces = pieces(whole, inside);
    let largest = pieces.iter().map(Vec::len).max().unwrap_or(0);
    let is_speck =
        |piece: &mut Vec<Cell>| piece.len() < SPECK_CELLS && piece.len() * SPECK_RATIO <= largest;
    for cell in pieces.extract_if(.., is_speck).flatten() {
        inside[whole.index(cell)] = false;
    }

    // Kruskal's algorithm chooses among the pairs of neighbours whose nearest pieces differ.
    let nearest = nearest_pieces(whole, &pieces);
    let at = |cell: Cell| nearest[whole.index(cell)].expect("a whole grid is one piece");
    let pairs = (whole.cells()).flat_map(|a| whole.neighbours(a).map(move |b| [a, b]));
    let mut meetings = Vec::from_iter(pairs.filter(|&[a, b]| at(a).piece < at(b).piece));
    meetings.sort_by_key(|&[a, b]| at(a).steps + at(b).steps);
    let mut parents = Vec::from_iter(0..pieces.len());
    for ends in meetings {
        let [a, b] = ends.map(|end| root(&mut parents, at(end).piece));
        if a != b {
            parents[a] = b;
            for mut cell in ends {
                while !std::mem::replace(&mut inside[whole.index(cell)], true) {
                    cell = at(cell).toward;
                }
            }
        }
    }
    pieces.len()
}

fn pieces(whole: &Layout, inside: &[bool]) -> Vec<Vec<Cell>> {
    let mut unseen = inside.to_vec();
    let pieces = (whole.cells()).map(|first| whole.take_piece(first, &mut unseen));
    pieces.filter(|piece| !piece.is_empty()).collect()
}

#[derive(Clone, Copy)]
struct Nearest {
    piece: usize,
    steps: u32,
    /// The neighbour that is a step nearer to the piece.
    toward: Cell,
}

fn nearest_pieces(whole: &Layout, pieces: &[Vec<Cell>]) -> Vec<Option<Nearest>> {
    let mut nearest = vec![None; whole.index_count()];
    let mut queue = VecDeque::new();
    for (piece, cells) in pieces.iter().enumerate() {
        queue.extend(cells.iter().map(|&cell| (cell, piece, 0, cell)));
    }
    while let Some((cell, piece, steps, toward)) = queue.pop_front() {
        if let unknown @ None = &mut nearest[whole.index(cell)] {
            *unknown = Some(Nearest {
                piece,
                steps,
                toward,
            });
            let beyond = (whole.neighbours(cell)).filter(|&it| nearest[whole.index(it)].is_none());
            queue.extend(beyond.map(|next| (next, piece, steps + 1, cell)));
        }
    }
    nearest
}

fn root(parents: &mut [usize], mut piece: usize) -> usize {
    while parents[piece] != piece {
        parents[piece] = parents[parents[piece]];
        piece = parents[piece];
    }
    piece
}
