//! The link to this maze.

use anyhow::Result;
use bevy::prelude::*;

use crate::scenes::maze::SCENE;
use crate::scenes::maze::model::Setup;
use crate::shell::link::Link;
use crate::shell::seed::Seed;
use crate::shell::share::AddLink;

pub(super) fn plugin(app: &mut App) {
    app.link(SCENE, link);
}

fn link(setup: Res<Setup>, seed: Res<Seed>) -> Result<Link> {
    Ok(Link::default()
        .with("seed", seed.0)
        .with("algorithm", setup.algorithm)
        .with("width", setup.size.width())
        .with("height", setup.size.height()))
}
