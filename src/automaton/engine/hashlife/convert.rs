//! Copies cells between quadtrees and HashLife's tables.

use rustc_hash::FxHashMap;

use super::store::Store;
use super::table::{EMPTY, Full, Id};
use crate::automaton::quadtree::{MAX_PLANES, Node, Rows, Stack, TILE_LEVEL, TILE_SIDE, Tile};

/// The ids of the stacks already copied in, by address.
pub(super) type Imported = FxHashMap<[usize; MAX_PLANES], Id>;
/// The nodes of one plane already copied out, by level and id.
pub(super) type Exported = FxHashMap<(u32, Id), Node>;

impl Store {
    pub fn import(
        &mut self,
        stack: Stack,
        level: u32,
        imported: &mut Imported,
    ) -> Result<Id, Full> {
        if stack.is_empty() {
            return Ok(EMPTY);
        }
        if let Some(&id) = imported.get(&stack.address()) {
            return Ok(id);
        }
        let id = if level == TILE_LEVEL {
            self.import_tile(stack)?
        } else {
            let [nw, ne, sw, se] = stack
                .children()
                .map(|child| self.import(child, level - 1, imported));
            self.branch(level as usize, [nw?, ne?, sw?, se?])?
        };
        imported.insert(stack.address(), id);
        Ok(id)
    }

    fn import_tile(&mut self, tile: Stack) -> Result<Id, Full> {
        let mut ids = Vec::new();
        self.add_leaves(&mut ids, |leaves, out| leaves.import(tile, out))?;
        for level in self.window_level..=TILE_LEVEL as usize {
            let side = TILE_SIDE >> level;
            let quad = |place: usize| {
                let first = place / side * 4 * side + place % side * 2;
                [0, 1, 2 * side, 2 * side + 1].map(|offset| ids[first + offset])
            };
            let quads = Vec::from_iter((0..side * side).map(quad));
            ids.clear();
            self.intern_branches(level, &quads, &mut ids)?;
        }
        Ok(ids[0])
    }

    /// Copies one plane of a node into a quadtree. Fails if the quadtree alone would pass the
    /// memory cap.
    pub fn export(
        &self,
        id: Id,
        level: u32,
        plane: usize,
        exported: &mut Exported,
    ) -> Result<Node, Full> {
        if id == EMPTY {
            return Ok(Node::Empty);
        }
        if let Some(node) = exported.get(&(level, id)) {
            return Ok(node.clone());
        }
        if exported.len() * size_of::<Tile>() * (plane + 1) > self.max_bytes {
            return Err(Full);
        }
        let node = if level == TILE_LEVEL {
            let mut rows = [0; TILE_SIDE];
            self.paint(id, level as usize, plane, (0, 0), &mut rows);
            Node::tile(&rows)
        } else {
            let quad = self.children(level as usize, id);
            let [nw, ne, sw, se] = quad.map(|child| self.export(child, level - 1, plane, exported));
            Node::branch(level, [nw?, ne?, sw?, se?])
        };
        exported.insert((level, id), node.clone());
        Ok(node)
    }

    fn paint(&self, id: Id, level: usize, plane: usize, (x, y): (usize, usize), tile: &mut Rows) {
        if level < self.window_level {
            return self.leaves.export(id, plane, (x, y), tile);
        }
        let half = 1 << (level - 1);
        for (corner, child) in self.children(level, id).into_iter().enumerate() {
            if child != EMPTY {
                self.paint(
                    child,
                    level - 1,
                    plane,
                    (x + corner % 2 * half, y + corner / 2 * half),
                    tile,
                );
            }
        }
    }
}
