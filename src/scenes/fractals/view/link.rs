//! The link to this figure.

use anyhow::Result;
use bevy::prelude::*;

use crate::geometry::fractal::exhibit::Figure;
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::{Explorer, Presenting};
use crate::shell::link::Link;
use crate::shell::seed::Seed;
use crate::shell::share::AddLink;

pub(super) fn plugin(app: &mut App) {
    app.link(SCENE, link);
}

fn link(explorer: Single<&Explorer>, seed: Res<Seed>, presenting: Res<Presenting>) -> Result<Link> {
    let exhibit = explorer.exhibit();
    let link = match &exhibit.design {
        Some(design) if exhibit.figure == Figure::Own => {
            let text = design.to_text(exhibit.depth);
            Link::default().with_file(|file| Ok(file.write_all(text.as_bytes())?))?
        }
        _ => Link::default().with("name", exhibit.figure.name()),
    };
    let link = link
        .with("method", exhibit.method.name())
        .with("depth", exhibit.depth)
        .with("seed", seed.0)
        .with_switch("present", presenting.0);
    Ok(match exhibit.figure {
        Figure::Displacement => link.with("roughness", exhibit.roughness),
        Figure::Pythagoras => link.with("angle", exhibit.angle_degrees),
        _ => link,
    })
}
