//! Makes the link that shares the board, with its rule and generation.

use anyhow::Result;
use bevy::prelude::*;

use crate::automaton::Format;
use crate::scenes::life::{LifeBoard, SCENE};
use crate::shell::link::Link;
use crate::shell::share::AddLink;

pub(super) fn plugin(app: &mut App) {
    app.link(SCENE, link);
}

/// With more cells than this, a macrocell is usually shorter than RLE.
const MAX_CELLS_AS_RLE: u128 = 100_000;

fn link(board: Single<&LifeBoard>) -> Result<Link> {
    let pattern = board.universe();
    let write_as =
        |format| Link::default().with_file(|file| Ok(pattern.write_compact(format, file)?));
    let rle = (pattern.population() <= MAX_CELLS_AS_RLE).then(|| write_as(Format::Rle).ok());
    rle.flatten()
        .map_or_else(|| write_as(Format::Macrocell), Ok)
}
