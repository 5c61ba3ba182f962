//! `@TREE`: a decision tree that asks for one neighbour's state at each level.

use super::{Block, Section};
use crate::automaton::error::{ErrorKind, Result};
use crate::automaton::lines::expected;

/// The places in a block that the tree asks for, from the root down. A tree of four neighbours
/// starts at the fifth.
const ORDER: [usize; 9] = [0, 2, 6, 8, 1, 3, 5, 7, 4];

pub(super) struct Tree {
    pub states: usize,
    neighbours: usize,
    /// For each node and state: where the child starts in this list or, at depth 1, the outcome.
    children: Vec<u32>,
    depths: Vec<usize>,
}

impl Tree {
    pub fn read(lines: &Section, heading_line: usize) -> Result<Self> {
        let mut tree = Self {
            states: 0,
            neighbours: 0,
            children: Vec::new(),
            depths: Vec::new(),
        };
        for &(number, line) in lines {
            let read = match line.split_once('=').filter(|_| tree.depths.is_empty()) {
                Some((key, value)) => tree.read_parameter(key.trim(), value.trim()),
                None => tree.read_node(line),
            };
            read.map_err(|error| error.on_line(number))?;
        }
        if tree.depths.last() != Some(&(tree.neighbours + 1)) {
            let error = ErrorKind::Malformed
                .because("the tree ends before its root, so it seems to be cut short");
            return Err(error.on_line(lines.last().map_or(heading_line, |line| line.0)));
        }
        Ok(tree)
    }

    fn read_parameter(&mut self, key: &str, value: &str) -> Result<()> {
        match (key.to_ascii_lowercase().as_str(), value.parse()) {
            ("num_states", Ok(states @ 2..=256)) => self.states = states,
            ("num_states", _) => return Err(expected("from 2 to 256 states", value)),
            ("num_neighbors", Ok(neighbours @ (4 | 8))) => self.neighbours = neighbours,
            ("num_neighbors", _) => return Err(expected("4 or 8 neighbours", value)),
            ("num_nodes", _) => {}
            _ => return Err(expected("num_states, num_neighbors or num_nodes", key)),
        }
        Ok(())
    }

    fn read_node(&mut self, line: &str) -> Result<()> {
        let states = self.states;
        if states == 0 || self.neighbours == 0 {
            return Err(expected(
                "num_states and num_neighbors before the nodes",
                line,
            ));
        }
        let numbers: Result<Vec<usize>, _> = line.split_whitespace().map(str::parse).collect();
        let numbers = numbers
            .ok()
            .filter(|it| it.len() == states + 1 && it[0] > 0);
        let numbers = numbers
            .ok_or_else(|| expected(&format!("a node: its depth and {states} numbers"), line))?;
        let depth = numbers[0];
        for &child in &numbers[1..] {
            self.children.push(match depth {
                1 if child < states => child as u32,
                1 => {
                    return Err(expected(
                        &format!("a state below {states}"),
                        &child.to_string(),
                    ));
                }
                _ if self.depths.get(child) == Some(&(depth - 1)) => (child * states) as u32,
                _ => {
                    return Err(expected(
                        &format!("an earlier node of depth {}", depth - 1),
                        &child.to_string(),
                    ));
                }
            });
        }
        self.depths.push(depth);
        Ok(())
    }

    #[inline]
    pub fn next_state(&self, block: &Block) -> u8 {
        let root = (self.children.len() - self.states) as u32;
        let places = ORDER[8 - self.neighbours..].iter();
        places.fold(root, |node, &place| {
            self.children[node as usize + usize::from(block[place])]
        }) as u8
    }
}
