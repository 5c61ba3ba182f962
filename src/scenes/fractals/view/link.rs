//! Builds the link that shares the figure on screen.

use anyhow::Result;
use bevy::prelude::*;

use crate::export::figure::words;
use crate::geometry::fractal::{Construction, file};
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::{Explorer, Presenting};
use crate::shell::link::Link;
use crate::shell::seed::Seed;
use crate::shell::share::AddLink;

pub(super) fn plugin(app: &mut App) {
    app.link(SCENE, link);
}

fn link(explorer: Single<&Explorer>, seed: Res<Seed>, presenting: Res<Presenting>) -> Result<Link> {
    let fractal = explorer.fractal();
    let link = match fractal.design().filter(|_| fractal.figure().is_none()) {
        Some(design) => {
            let text = file::to_text(design, fractal.depth);
            Link::default().with_file(|file| Ok(file.write_all(text.as_bytes())?))?
        }
        None => Link::default().with("name", words::name(fractal)),
    };
    let mut link = link
        .with("method", fractal.method().name())
        .with("depth", fractal.depth)
        .with("seed", seed.0)
        .with_switch("present", presenting.0);
    if let Construction::Ridge { roughness } = fractal.construction {
        link = link.with("roughness", roughness);
    } else if let Construction::PythagorasTree { angle_degrees } = fractal.construction {
        link = link.with("angle", angle_degrees);
    }
    Ok(link)
}
