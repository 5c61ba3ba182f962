//! Copies cells between a quadtree and HashLife's tables.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::future::read_window;
use super::store::{LEAF_SIDE, Leaf, Store};
use super::table::{EMPTY, Full, Id};
use crate::automaton::quadtree::{Node, TILE_LEVEL, TILE_SIDE, Tile};

/// The ids of the nodes already copied in, by address.
pub(super) type Imported = FxHashMap<usize, Id>;
/// The nodes already copied out, by level and id.
pub(super) type Exported = FxHashMap<(u32, Id), Node>;

impl Store {
    pub fn import(&mut self, node: &Node, level: u32, imported: &mut Imported) -> Result<Id, Full> {
        if node.is_empty() {
            return Ok(EMPTY);
        }
        if let Some(&id) = imported.get(&node.address()) {
            return Ok(id);
        }
        let mut children = Vec::with_capacity(4);
        if level == TILE_LEVEL {
            let leaf = |corner: usize| -> Leaf {
                from_fn(|y| {
                    (node.rows()[corner / 2 * LEAF_SIDE + y] >> (corner % 2 * LEAF_SIDE)) as u32
                })
            };
            self.intern_leaves(&from_fn::<_, 4, _>(leaf), &mut children)?;
        } else {
            for child in node.children() {
                children.push(self.import(child, level - 1, imported)?);
            }
        }
        let id = self.branch(level as usize, from_fn(|corner| children[corner]))?;
        imported.insert(node.address(), id);
        Ok(id)
    }

    /// Fails if the quadtree alone would be over the memory cap.
    pub fn export(&self, id: Id, level: u32, exported: &mut Exported) -> Result<Node, Full> {
        if id == EMPTY {
            return Ok(Node::Empty);
        }
        if let Some(node) = exported.get(&(level, id)) {
            return Ok(node.clone());
        }
        if exported.len() * size_of::<Tile>() > self.max_bytes {
            return Err(Full);
        }
        let quad = self.children(level as usize, id);
        let node = if level == TILE_LEVEL {
            let mut rows = [0; TILE_SIDE];
            read_window(self.leaves.entries(), &quad, &mut rows);
            Node::tile(&rows)
        } else {
            let [nw, ne, sw, se] = quad.map(|child| self.export(child, level - 1, exported));
            Node::branch(level, [nw?, ne?, sw?, se?])
        };
        exported.insert((level, id), node.clone());
        Ok(node)
    }
}
