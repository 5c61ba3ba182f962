//! Makes the link to this landscape, with its trees and its weather.

use anyhow::Result;
use bevy::prelude::*;

use crate::scenes::storm::SCENE;
use crate::scenes::storm::controller::landscape::CurrentLandscape;
use crate::shell::documents::Document;
use crate::shell::link::Link;
use crate::shell::share::AddLink;

pub(super) fn plugin(app: &mut App) {
    app.link(SCENE, link);
}

fn link(current: CurrentLandscape) -> Result<Link> {
    let text = current.snapshot().to_text()?;
    Link::default().with_file(|file| Ok(file.write_all(text.as_bytes())?))
}
