//! The link to this landscape, with its trees and its weather.

use anyhow::Result;
use bevy::prelude::*;

use crate::scenes::storm::SCENE;
use crate::scenes::storm::controller::landscape::Present;
use crate::shell::link::Link;
use crate::shell::share::AddLink;

pub(super) fn plugin(app: &mut App) {
    app.link(SCENE, link);
}

fn link(present: Present) -> Result<Link> {
    let text = present.snapshot().to_text();
    Link::default().with_file(|file| Ok(file.write_all(text.as_bytes())?))
}
