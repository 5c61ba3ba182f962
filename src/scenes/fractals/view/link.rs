//! The link to this figure.

use anyhow::Result;
use bevy::prelude::*;

use crate::geometry::exhibit::Figure;
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::Explorer;
use crate::shell::link::Link;
use crate::shell::seed::Seed;
use crate::shell::share::AddLink;

pub(super) fn plugin(app: &mut App) {
    app.link(SCENE, link);
}

fn link(explorer: Single<&Explorer>, seed: Res<Seed>) -> Result<Link> {
    let exhibit = explorer.exhibit();
    let link = Link::default()
        .with("name", exhibit.figure.name())
        .with("method", exhibit.method.name())
        .with("depth", exhibit.depth)
        .with("seed", seed.0);
    Ok(match exhibit.figure {
        Figure::Displacement => link.with("roughness", exhibit.roughness),
        Figure::Pythagoras => link.with("angle", exhibit.angle_degrees),
        _ => link,
    })
}
