//! Draws the rain, as one mesh.

use bevy::prelude::*;

use super::assets::StormAssets;
use super::material::Part;
use super::{Picture, particles};
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::is_living;
use crate::shell::layer::Layer;

/// In the heaviest rain, across the whole area.
const DROPS: u16 = 3000;

pub(super) fn plugin(app: &mut App) {
    let spawn = spawn_rain
        .run_if(is_living)
        .run_if(not(any_with_component::<Rain>));
    app.add_systems(Update, spawn.in_set(Picture::Build));
}

#[derive(Component)]
struct Rain;

fn spawn_rain(mut assets: StormAssets, mut commands: Commands) {
    let drops = assets.draw(Part::Rain, particles::mesh(DROPS));
    commands.spawn((
        Name::new("Rain"),
        Rain,
        drops,
        Layer::Rain,
        DespawnOnExit(SCENE),
    ));
}
