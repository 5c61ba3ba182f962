//! Makes the link that shares this deal.

use anyhow::Result;
use bevy::prelude::*;

use crate::scenes::arcade::memory::{Rules, SCENE};
use crate::shell::link::Link;
use crate::shell::seed::Seed;
use crate::shell::share::AddLink;

pub(super) fn plugin(app: &mut App) {
    app.link(SCENE, link);
}

fn link(rules: Res<Rules>, seed: Res<Seed>) -> Result<Link> {
    Ok(Link::default()
        .with("seed", seed.0)
        .with("width", rules.size.sides().x)
        .with("height", rules.size.sides().y)
        .with_switch("untimed", !rules.timed))
}
