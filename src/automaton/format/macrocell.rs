//! Golly's macrocell format: a quadtree, one node a line, children first.
//!
//! Its root's south-east child starts at (0, 1), a row below ours.

use std::array::from_fn;
use std::io::Write;

use rustc_hash::FxHashMap;

use super::text::{self, Lines, after, expected};
use super::{Notes, rle};
use crate::automaton::error::{Error, ErrorKind, Result};
use crate::automaton::quadtree::{Node, Quadtree, ROOT_LEVEL, Rows, TILE_LEVEL, TILE_SIDE};
use crate::automaton::{Rule, Universe};

/// A line of `.`, `*` and `$` is a square of 8×8.
const LEAF_LEVEL: u32 = 3;
const MAX_NODES: usize = 1 << 24;

/// A node as the file gives it. Number 0 is empty space of any level.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Entry {
    level: u16,
    /// Whether `parts` starts with 8 rows of 8 cells. Otherwise it holds the children's numbers.
    is_leaf: bool,
    parts: [u32; 4],
}

impl Entry {
    fn leaf(level: u32, rows: [u8; 8]) -> Self {
        Self {
            level: level as u16,
            is_leaf: true,
            parts: bytemuck::cast([rows, [0; 8]]),
        }
    }

    fn rows(&self) -> &[u8] {
        &bytemuck::bytes_of(&self.parts)[..1 << self.level]
    }
}

pub(super) fn read(text: &str, replacement: Option<Rule>) -> Result<Universe> {
    let (mut notes, mut rule, mut generation) = (Notes::default(), replacement, 0);
    let (mut entries, mut history, mut started) = (vec![Entry::default()], false, false);
    Lines::new(text).read_each(|line| {
        match text::marker(line) {
            _ if line.is_empty() => {}
            _ if !started && after(line, "[M2]").is_some() => started = true,
            (Some('R'), written) => {
                history = Rule::is_history(written);
                rule = Some(replacement.map_or_else(|| written.parse(), Ok)?);
            }
            (Some('G'), number) => generation = text::generation(number)?,
            _ if after(line, "#FRAME").is_some() => {
                return Err(ErrorKind::Unsupported
                    .because("macrocell timelines are not supported: save one frame in Golly"));
            }
            _ if !started || line.starts_with('#') => notes.add_line(line)?,
            _ if entries.len() > MAX_NODES => return Err(too_many_nodes()),
            _ if line.starts_with(['.', '*', '$']) => entries.push(read_leaf(line)?),
            _ => entries.push(read_branch(line, &entries, history)?),
        }
        Ok(())
    })?;
    if entries.len() == 1 {
        if !text.ends_with(['\n', '\r']) {
            return Err(ErrorKind::Malformed.because("the file is cut short before its first node"));
        }
        let warning = "the file has no cells: if it should have some, it is cut short";
        notes.warnings.push(warning.into());
    }
    let mut universe = Universe {
        notes,
        generation,
        ..Universe::new(rule.unwrap_or_default())
    };
    universe.replace_cells(build(&entries)?.translated(0, 1)?)?;
    Ok(universe)
}

fn too_many_nodes() -> Error {
    ErrorKind::TooBig.because(format!(
        "the pattern is too big: a macrocell file may have {MAX_NODES} nodes"
    ))
}

fn read_leaf(line: &str) -> Result<Entry> {
    let mut rows = [0; 8];
    let (mut x, mut y) = (0, 0);
    for symbol in line.bytes() {
        match symbol {
            b'$' => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                rows[y] |= u8::from(symbol == b'*') << x;
                x += 1;
            }
            _ => {
                return Err(expected(
                    "a leaf node: 8 rows of up to 8 cells, in . and * and $",
                    line,
                ));
            }
        }
    }
    Ok(Entry::leaf(LEAF_LEVEL, rows))
}

fn read_branch(line: &str, entries: &[Entry], history: bool) -> Result<Entry> {
    let mut numbers = line
        .split_ascii_whitespace()
        .map(|word| word.parse::<u32>().ok());
    let [
        Some(Some(level @ 1..=0xffff)),
        Some(Some(nw)),
        Some(Some(ne)),
        Some(Some(sw)),
        Some(Some(se)),
        None,
    ] = from_fn(|_| numbers.next())
    else {
        return Err(expected(
            "a node: its level and the numbers of its four children",
            line,
        ));
    };
    let parts = [nw, ne, sw, se];
    // Files of many-state rules go down to 2×2 cells, and give their states.
    if level == 1 {
        let mut rows = [0; 8];
        for (index, state) in parts.into_iter().enumerate() {
            if state > 1 && !history {
                return Err(expected(
                    "a node of states 0 and 1, as the rule has two",
                    line,
                ));
            }
            rows[index / 2] |= u8::from(rle::is_alive_in_history(state)?) << (index % 2);
        }
        return Ok(Entry::leaf(1, rows));
    }
    for child in parts.into_iter().filter(|&child| child != 0) {
        let fault = match entries.get(child as usize) {
            None => "which is not defined before it",
            Some(entry) if u32::from(entry.level) + 1 != level => "which is not half its size",
            Some(_) => continue,
        };
        return Err(ErrorKind::Malformed.because(format!(
            "node {} refers to node {child}, {fault}",
            entries.len()
        )));
    }
    Ok(Entry {
        level: level as u16,
        is_leaf: false,
        parts,
    })
}

fn build(entries: &[Entry]) -> Result<Quadtree> {
    let root = entries.len() - 1;
    let mut level = u32::from(entries[root].level);
    if entries.iter().any(|entry| u32::from(entry.level) > level) {
        return Err(ErrorKind::Malformed
            .because("the last node is not the largest, so the file seems to be cut short"));
    }
    let mut builder = Builder {
        entries,
        nodes: FxHashMap::default(),
    };
    if level <= TILE_LEVEL {
        let south_east = [
            Node::Empty,
            Node::Empty,
            Node::Empty,
            builder.node(root as u32),
        ];
        let half = (1 << level) / 2;
        return Quadtree::around_origin(south_east, TILE_LEVEL).translated(-half, -half);
    }
    // A root wider than our coordinates is fine as long as its rim is empty.
    let mut quadrants = entries[root].parts;
    while level > ROOT_LEVEL {
        for (index, quadrant) in quadrants.iter_mut().enumerate() {
            let mut children = entries[*quadrant as usize].parts;
            *quadrant = std::mem::take(&mut children[3 - index]);
            if children != [0; 4] {
                return Err(Error::past_coordinate_range());
            }
        }
        level -= 1;
    }
    Ok(Quadtree::around_origin(
        quadrants.map(|number| builder.node(number)),
        level - 1,
    ))
}

struct Builder<'a> {
    entries: &'a [Entry],
    nodes: FxHashMap<u32, Node>,
}

impl Builder<'_> {
    fn node(&mut self, number: u32) -> Node {
        if let Some(node) = self.nodes.get(&number) {
            return node.clone();
        }
        let entry = self.entries[number as usize];
        let node = if u32::from(entry.level) > TILE_LEVEL {
            Node::branch(
                entry.level.into(),
                entry.parts.map(|child| self.node(child)),
            )
        } else {
            let mut rows = [0; TILE_SIDE];
            self.paint(number, 0, &mut rows);
            Node::tile(&rows)
        };
        self.nodes.insert(number, node.clone());
        node
    }

    /// Draws a node no bigger than a tile, from column `x` of the first of `rows`.
    fn paint(&self, number: u32, x: usize, rows: &mut [u64]) {
        let entry = &self.entries[number as usize];
        if entry.is_leaf {
            rows.iter_mut()
                .zip(entry.rows())
                .for_each(|(row, &cells)| *row |= u64::from(cells) << x);
        } else if number != 0 {
            let half = 1 << (entry.level - 1);
            for (index, child) in entry.parts.into_iter().enumerate() {
                self.paint(child, x + index % 2 * half, &mut rows[index / 2 * half..]);
            }
        }
    }
}

pub(super) fn write(universe: &Universe, out: &mut impl Write) -> Result<()> {
    let cells = universe.cells.translated(0, -1)?;
    let (quadrants, level) = cells.quadrants();
    let mut listing = Listing::default();
    let parts = quadrants.map(|node| listing.node(node, level));
    listing.number(Entry {
        level: level as u16 + 1,
        is_leaf: false,
        parts,
    });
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

/// Numbers the distinct nodes of a tree, children first.
#[derive(Default)]
struct Listing {
    entries: Vec<Entry>,
    by_content: FxHashMap<Entry, u32>,
    by_address: FxHashMap<usize, u32>,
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

    fn node(&mut self, node: &Node, level: u32) -> u32 {
        if let Some(&number) = self.by_address.get(&node.address()) {
            return number;
        }
        let number = match node {
            Node::Empty => 0,
            Node::Tile(tile) => self.part_of_tile(&tile.rows, 0, 0, level),
            Node::Branch(_) => {
                let parts = node
                    .children()
                    .each_ref()
                    .map(|child| self.node(child, level - 1));
                self.number(Entry {
                    level: level as u16,
                    is_leaf: false,
                    parts,
                })
            }
        };
        self.by_address.insert(node.address(), number);
        number
    }

    fn part_of_tile(&mut self, rows: &Rows, x: usize, y: usize, level: u32) -> u32 {
        if level == LEAF_LEVEL {
            return self.number(Entry::leaf(
                level,
                from_fn(|row| (rows[y + row] >> x) as u8),
            ));
        }
        let half = 1 << (level - 1);
        let parts = from_fn(|index| {
            self.part_of_tile(rows, x + index % 2 * half, y + index / 2 * half, level - 1)
        });
        self.number(Entry {
            level: level as u16,
            is_leaf: false,
            parts,
        })
    }
}
