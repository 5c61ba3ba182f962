//! Makes the link that shares this round's seed and mode.

use anyhow::Result;
use bevy::prelude::*;

use crate::scenes::arcade::dumbfire::SCENE;
use crate::scenes::arcade::dumbfire::model::{Mode, Round};
use crate::shell::link::Link;
use crate::shell::seed::Seed;
use crate::shell::share::AddLink;

pub(super) fn plugin(app: &mut App) {
    app.link(SCENE, link);
}

fn link(round: Res<Round>, seed: Res<Seed>) -> Result<Link> {
    Ok(Link::default()
        .with("seed", seed.0)
        .with_switch("classic", round.mode == Mode::Classic))
}
