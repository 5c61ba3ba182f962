//! Cuts, joins, moves and turns quadtrees without expanding them into cells.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::{Node, Quadtree, ROOT_LEVEL, Rows, Square, TILE_LEVEL, TILE_SIDE, low_bits};
use crate::automaton::Rect;
use crate::automaton::error::{Error, Result};

/// A quarter turn or a mirror image, as seen with y downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg(any(feature = "game", test))]
pub(crate) enum Turn {
    Clockwise,
    Anticlockwise,
    FlipLeftRight,
    FlipTopBottom,
}

#[cfg(any(feature = "game", test))]
impl Turn {
    /// Returns where a cell goes. The centre of the turn is the top left corner of cell (0, 0).
    pub(crate) fn of_cell(self, (x, y): (i64, i64)) -> (i64, i64) {
        match self {
            Self::Clockwise => (!y, x),
            Self::Anticlockwise => (y, !x),
            Self::FlipLeftRight => (!x, y),
            Self::FlipTopBottom => (x, !y),
        }
    }

    /// Returns where a rectangle goes.
    pub(crate) fn of_rect(self, area: Rect) -> Rect {
        Rect::spanning(
            self.of_cell((area.x, area.y)),
            self.of_cell((area.right(), area.bottom())),
        )
    }

    /// Returns, for each quadrant of the result, the quadrant that it comes from.
    fn sources(self) -> [usize; 4] {
        match self {
            Self::Clockwise => [2, 0, 3, 1],
            Self::Anticlockwise => [1, 3, 0, 2],
            Self::FlipLeftRight => [1, 0, 3, 2],
            Self::FlipTopBottom => [2, 3, 0, 1],
        }
    }

    fn of_rows(self, rows: &Rows) -> Rows {
        let mut turned = [0; TILE_SIDE];
        for (y, &row) in (0..).zip(rows) {
            for x in super::set_bits(row) {
                let (x, y) = self.of_cell((x.into(), y));
                turned[y as usize % TILE_SIDE] |= 1 << (x as usize % TILE_SIDE);
            }
        }
        turned
    }
}

/// The nodes that an edit has already computed, keyed by their inputs.
type Memo<Key> = FxHashMap<Key, Node>;

fn memoized<Key: Eq + std::hash::Hash>(
    memo: &mut Memo<Key>,
    key: Key,
    make: impl FnOnce(&mut Memo<Key>) -> Node,
) -> Node {
    if let Some(node) = memo.get(&key) {
        return node.clone();
    }
    let node = make(memo);
    memo.insert(key, node.clone());
    node
}

impl Quadtree {
    /// Returns the cells inside `area`.
    pub fn within(&self, area: Rect) -> Self {
        Self {
            root: cut(&self.root, Square::ROOT, area, true, &mut Memo::default()),
        }
    }

    /// Returns the cells outside `area`.
    #[cfg(any(feature = "game", test))]
    pub fn without(&self, area: Rect) -> Self {
        Self {
            root: cut(&self.root, Square::ROOT, area, false, &mut Memo::default()),
        }
    }

    /// Returns the cells that are alive in either tree.
    pub fn union(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a | b)
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a & b)
    }

    /// Returns the cells that are alive in this tree but not in `other`.
    pub fn difference(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }

    /// Returns the cells that are alive in just one of the two trees.
    pub fn symmetric_difference(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a ^ b)
    }

    fn combined(&self, other: &Self, gate: impl Fn(u64, u64) -> u64 + Copy) -> Self {
        Self {
            root: combined(
                &self.root,
                &other.root,
                ROOT_LEVEL,
                gate,
                &mut Memo::default(),
            ),
        }
    }

    /// Returns the tree with one cell changed, which must be within the coordinate range.
    pub fn with_cell(&self, x: i64, y: i64, alive: bool) -> Self {
        let place = [x.abs_diff(Square::ROOT.x), y.abs_diff(Square::ROOT.y)];
        Self {
            root: with_cell(&self.root, ROOT_LEVEL, place, alive),
        }
    }

    pub fn translated(&self, dx: i64, dy: i64) -> Result<Self> {
        let Some(bounds) = self.bounds().filter(|_| (dx, dy) != (0, 0)) else {
            return Ok(self.clone());
        };
        let moved = Rect {
            x: bounds.x.saturating_add(dx),
            y: bounds.y.saturating_add(dy),
            ..bounds
        };
        if !Rect::EVERYTHING.encloses(moved) {
            return Err(Error::past_coordinate_range());
        }
        // Nothing crosses the edge of the range, so it may be taken to wrap round.
        let offset = [dx, dy].map(|distance| distance.wrapping_neg() as u64);
        Ok(Self {
            root: window([&self.root; 4], ROOT_LEVEL, offset, &mut Memo::default()),
        })
    }

    #[cfg(any(feature = "game", test))]
    pub fn turned(&self, turn: Turn) -> Self {
        Self {
            root: turned(&self.root, ROOT_LEVEL, turn, &mut Memo::default()),
        }
    }
}

/// Returns the rows of the tile at `square`, with the cells outside `area` cleared.
pub(super) fn rows_within(rows: &Rows, square: Square, area: Rect) -> Rows {
    let mut kept = [0; TILE_SIDE];
    if let Some(part) = area.intersection(Rect::new(
        square.x,
        square.y,
        TILE_SIDE as u64,
        TILE_SIDE as u64,
    )) {
        let columns = low_bits(part.width) << (part.x - square.x);
        for y in (part.y - square.y) as usize..=(part.bottom() - square.y) as usize {
            kept[y] = rows[y] & columns;
        }
    }
    kept
}

fn cut(
    node: &Node,
    square: Square,
    area: Rect,
    keep_inside: bool,
    memo: &mut Memo<(usize, Rect)>,
) -> Node {
    let Some(bounds) = node.bounds(square) else {
        return Node::Empty;
    };
    let all_or_nothing = |keep| if keep { node.clone() } else { Node::Empty };
    let overlap = match bounds.intersection(area) {
        None => return all_or_nothing(!keep_inside),
        Some(overlap) if overlap == bounds => return all_or_nothing(keep_inside),
        Some(overlap) => Rect {
            x: overlap.x - square.x,
            y: overlap.y - square.y,
            ..overlap
        },
    };
    memoized(memo, (node.address(), overlap), |memo| {
        if square.level == TILE_LEVEL {
            let inside = rows_within(node.rows(), square, area);
            return Node::tile(&if keep_inside {
                inside
            } else {
                from_fn(|y| node.rows()[y] ^ inside[y])
            });
        }
        let children = from_fn(|index| {
            cut(
                &node.children()[index],
                square.quadrant(index),
                area,
                keep_inside,
                memo,
            )
        });
        Node::branch(square.level, children)
    })
}

fn combined(
    a: &Node,
    b: &Node,
    level: u32,
    gate: impl Fn(u64, u64) -> u64 + Copy,
    memo: &mut Memo<[usize; 2]>,
) -> Node {
    if a.is_empty() || b.is_empty() || a.address() == b.address() {
        return match gate((!a.is_empty()).into(), (!b.is_empty()).into()) {
            0 => Node::Empty,
            _ if a.is_empty() => b.clone(),
            _ => a.clone(),
        };
    }
    memoized(memo, [a.address(), b.address()], |memo| match level {
        TILE_LEVEL => Node::tile(&from_fn(|y| gate(a.rows()[y], b.rows()[y]))),
        _ => Node::branch(
            level,
            from_fn(|index| {
                combined(
                    &a.children()[index],
                    &b.children()[index],
                    level - 1,
                    gate,
                    memo,
                )
            }),
        ),
    })
}

fn with_cell(node: &Node, level: u32, [x, y]: [u64; 2], alive: bool) -> Node {
    if level == TILE_LEVEL {
        let mut rows = *node.rows();
        let (row, column) = (&mut rows[y as usize % TILE_SIDE], x as usize % TILE_SIDE);
        *row = *row & !(1 << column) | u64::from(alive) << column;
        return Node::tile(&rows);
    }
    let mut children = node.children().clone();
    let child = &mut children[((y >> (level - 1) & 1) * 2 + (x >> (level - 1) & 1)) as usize];
    *child = with_cell(child, level - 1, [x, y], alive);
    Node::branch(level, children)
}

/// Cuts a node of `level` out of a 2×2 block of such nodes, starting at `offset` modulo its side.
fn window(
    mut block: [&Node; 4],
    level: u32,
    offset: [u64; 2],
    memo: &mut Memo<[usize; 4]>,
) -> Node {
    let [x, y] = offset.map(|distance| distance & low_bits(level.into()));
    // Nodes that the cut does not reach are cleared, so that equal cuts get equal keys.
    for (index, node) in block.iter_mut().enumerate() {
        if (x == 0 && index & 1 != 0) || (y == 0 && index & 2 != 0) {
            *node = &Node::Empty;
        }
    }
    if (x, y) == (0, 0) || block.iter().all(|node| node.is_empty()) {
        return block[0].clone();
    }
    memoized(memo, block.map(Node::address), |memo| {
        if level == TILE_LEVEL {
            return Node::tile(&from_fn(|row| {
                let (west, row) = (
                    (row + y as usize) / TILE_SIDE * 2,
                    (row + y as usize) % TILE_SIDE,
                );
                ((u128::from(block[west + 1].rows()[row]) << TILE_SIDE
                    | u128::from(block[west].rows()[row]))
                    >> x) as u64
            }));
        }
        let [first_column, first_row] = [x, y].map(|distance| (distance >> (level - 1)) as usize);
        let children = from_fn(|child| {
            let inner = from_fn(|part| {
                let (column, row) = (
                    first_column + child % 2 + part % 2,
                    first_row + child / 2 + part / 2,
                );
                &block[row / 2 * 2 + column / 2].children()[row % 2 * 2 + column % 2]
            });
            window(inner, level - 1, offset, memo)
        });
        Node::branch(level, children)
    })
}

#[cfg(any(feature = "game", test))]
fn turned(node: &Node, level: u32, turn: Turn, memo: &mut Memo<usize>) -> Node {
    memoized(memo, node.address(), |memo| match node {
        Node::Empty => Node::Empty,
        Node::Tile(tile) => Node::tile(&turn.of_rows(&tile.rows)),
        Node::Branch(branch) => Node::branch(
            level,
            turn.sources()
                .map(|source| turned(&branch.children[source], level - 1, turn, memo)),
        ),
    })
}
