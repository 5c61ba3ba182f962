//! Writes a quadtree as a macrocell file, with each distinct node once.

use std::array::from_fn;
use std::io::Write;

use rustc_hash::FxHashMap;

use super::{Entry, LEAF_LEVEL, MAX_NODES, too_many_nodes};
use crate::automaton::error::Result;
use crate::automaton::quadtree::{MAX_PLANES, Node, Stack, TILE_LEVEL};
use crate::automaton::rule::Law;
use crate::automaton::universe::Universe;

pub(in crate::automaton::format) fn write(universe: &Universe, out: &mut impl Write) -> Result<()> {
    let cells = universe.cells.translated(0, -1)?;
    let (quadrants, level) = cells.quadrants();
    let mut listing = Listing {
        // Golly runs every table as a rule of many states.
        lists_states: universe.rule.states() > 2 || matches!(universe.rule.law, Law::Table(_)),
        ..Listing::default()
    };
    let parts = quadrants.map(|node| listing.node(node, level));
    listing.number(Entry::branch(level + 1, parts));
    if listing.entries.len() > MAX_NODES {
        return Err(too_many_nodes());
    }

    writeln!(
        out,
        "[M2] (thunderhead {})\n#R {}",
        env!("CARGO_PKG_VERSION"),
        universe.rule
    )?;
    if universe.generation > 0 {
        writeln!(out, "#G {}", universe.generation)?;
    }
    universe.notes.write(["#N ", "#O ", "#C "], out)?;
    let mut line = Vec::new();
    for entry in &listing.entries {
        line.clear();
        if entry.is_leaf {
            let used = entry.rows().iter().rposition(|&row| row != 0).unwrap_or(0);
            for &row in &entry.rows()[..=used] {
                line.extend(
                    (0..u8::BITS - row.leading_zeros()).map(|x| b".*"[usize::from(row >> x & 1)]),
                );
                line.push(b'$');
            }
        } else {
            let [nw, ne, sw, se] = entry.parts;
            write!(line, "{} {nw} {ne} {sw} {se}", entry.level)?;
        }
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}

/// Gives a number to each distinct node of a tree, children first.
#[derive(Default)]
struct Listing {
    lists_states: bool,
    entries: Vec<Entry>,
    by_content: FxHashMap<Entry, u32>,
    by_address: FxHashMap<[usize; MAX_PLANES], u32>,
}

impl Listing {
    fn number(&mut self, entry: Entry) -> u32 {
        if entry.parts == [0; 4] {
            return 0;
        }
        *self.by_content.entry(entry).or_insert_with(|| {
            self.entries.push(entry);
            self.entries.len() as u32
        })
    }

    fn node(&mut self, stack: Stack, level: u32) -> u32 {
        if let Some(&number) = self.by_address.get(&stack.address()) {
            return number;
        }
        let number = match level {
            _ if stack.is_empty() => 0,
            TILE_LEVEL => self.part_of_tile(stack, 0, 0, level),
            _ => {
                let parts = stack.children().map(|child| self.node(child, level - 1));
                self.number(Entry::branch(level, parts))
            }
        };
        self.by_address.insert(stack.address(), number);
        number
    }

    fn part_of_tile(&mut self, tile: Stack, x: usize, y: usize, level: u32) -> u32 {
        let leaf = |plane: &Node| from_fn(|row| (plane.rows()[y + row] >> x) as u8);
        match level {
            0 => tile.state(x, y).into(),
            LEAF_LEVEL if !self.lists_states => self.number(Entry::leaf(leaf(tile.0[0]))),
            LEAF_LEVEL if tile.0.into_iter().all(|plane| leaf(plane) == [0; 8]) => 0,
            _ => {
                let half = 1 << (level - 1);
                let parts = from_fn(|index| {
                    self.part_of_tile(tile, x + index % 2 * half, y + index / 2 * half, level - 1)
                });
                self.number(Entry::branch(level, parts))
            }
        }
    }
}
