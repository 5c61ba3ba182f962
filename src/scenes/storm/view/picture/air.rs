//! Draws what fills the air: rain or snow, and fireflies. Each is one mesh.

use bevy::prelude::*;

use super::assets::StormAssets;
use super::material::Part;
use super::{Picture, PictureOf, is_lit, particles};
use crate::scenes::storm::model::Sky;
use crate::scenes::storm::model::land::Season;
use crate::shell::layer::Layer;

/// The heaviest rain has this many drops across the whole scenery.
const DROPS: u16 = 3000;
const FLAKES: u16 = 2200;
const FIREFLIES: u16 = 110;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, spawn.run_if(is_lit).in_set(Picture::Build));
}

fn spawn(sky: Single<Entity, Added<Sky>>, mut assets: StormAssets, mut commands: Commands) {
    let fall = match assets.landscape.composition.season {
        Season::Winter => (Part::Snow, FLAKES, Layer::Rain),
        _ => (Part::Rain, DROPS, Layer::Rain),
    };
    for (part, count, layer) in [fall, (Part::Fireflies, FIREFLIES, Layer::Fire)] {
        let picture = assets.draw(part, particles::mesh(count));
        commands.spawn((
            Name::new(format!("{part:?}")),
            PictureOf(*sky),
            picture,
            layer,
        ));
    }
}
