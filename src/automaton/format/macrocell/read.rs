//! Reads a macrocell file into a quadtree, without expanding it into cells.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::{Entry, MAX_NODES, too_many_nodes};
use crate::automaton::RuleFinder;
use crate::automaton::error::{Error, ErrorKind, Result};
use crate::automaton::format::states::FileRules;
use crate::automaton::format::text;
use crate::automaton::lines::{Lines, after, expected};
use crate::automaton::quadtree::{Node, Planes, Quadtree, ROOT_LEVEL, TILE_LEVEL, TILE_SIDE};
use crate::automaton::universe::{Notes, Universe};

pub(in crate::automaton::format) fn read(text: &str, finder: &RuleFinder) -> Result<Universe> {
    let (mut notes, mut rules, mut generation) =
        (Notes::default(), FileRules::new(None, finder)?, 0);
    let (mut entries, mut started) = (vec![Entry::default()], false);
    Lines::new(text).read_each(|line| {
        match text::marker(line) {
            _ if line.is_empty() => {}
            _ if !started && after(line, "[M2]").is_some() => started = true,
            (Some('R'), written) => rules = FileRules::new(Some(written), finder)?,
            (Some('G'), number) => generation = text::generation(number)?,
            _ if after(line, "#FRAME").is_some() => {
                return Err(ErrorKind::Unsupported
                    .because("macrocell timelines are not supported: save one frame in Golly"));
            }
            _ if !started || line.starts_with('#') => notes.add_line(line)?,
            _ if entries.len() > MAX_NODES => return Err(too_many_nodes()),
            _ if line.starts_with(['.', '*', '$']) => entries.push(read_leaf(line)?),
            _ => entries.push(read_branch(line, &entries, &rules)?),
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
        ..Universe::new(rules.to_run)
    };
    let states = entries
        .iter()
        .filter(|entry| entry.level == 1)
        .flat_map(|entry| entry.parts);
    let planes = 0..=states.fold(1, u32::max).ilog2();
    let cells: Planes = planes
        .map(|plane| build(&entries, plane))
        .collect::<Result<_>>()?;
    rules.place(cells.translated(0, 1)?, &mut universe)?;
    Ok(universe)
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
    Ok(Entry::leaf(rows))
}

fn read_branch(line: &str, entries: &[Entry], rules: &FileRules) -> Result<Entry> {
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
        parts
            .into_iter()
            .try_for_each(|state| rules.check(state).map(drop))?;
        return Ok(Entry::branch(1, parts));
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
    Ok(Entry::branch(level, parts))
}

fn build(entries: &[Entry], plane: u32) -> Result<Quadtree> {
    let root = entries.len() - 1;
    let mut level = u32::from(entries[root].level);
    if entries.iter().any(|entry| u32::from(entry.level) > level) {
        return Err(ErrorKind::Malformed
            .because("the last node is not the largest, so the file seems to be cut short"));
    }
    let mut builder = Builder {
        entries,
        plane,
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
    plane: u32,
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

    /// Draws a node no bigger than a tile into `rows`, with its left edge at column `x`.
    fn paint(&self, number: u32, x: usize, rows: &mut [u64]) {
        let entry = &self.entries[number as usize];
        if entry.is_leaf {
            rows.iter_mut()
                .zip(entry.rows())
                .filter(|_| self.plane == 0)
                .for_each(|(row, &cells)| *row |= u64::from(cells) << x);
        } else if entry.level == 1 {
            for (index, state) in entry.parts.into_iter().enumerate() {
                rows[index / 2] |= u64::from(state >> self.plane & 1) << (x + index % 2);
            }
        } else if number != 0 {
            let half = 1 << (entry.level - 1);
            for (index, child) in entry.parts.into_iter().enumerate() {
                self.paint(child, x + index % 2 * half, &mut rows[index / 2 * half..]);
            }
        }
    }
}
