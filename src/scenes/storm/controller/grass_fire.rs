//! Fire that runs through dry grass, and the char that any fire or strike leaves on the ground.

use bevy::prelude::*;
use rand::RngExt;

use super::StormSystems;
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::bolt::{Hit, Struck};
use crate::scenes::storm::model::fire::{Burning, Char, GrassFire};
use crate::scenes::storm::model::land::Landscape;
use crate::scenes::storm::model::terrain::{Shore, Terrain};
use crate::scenes::storm::model::tree::Tree;
use crate::scenes::storm::model::weather::{Air, Weather};
use crate::scenes::storm::model::{StormRngs, WORLD, has_weather};
use crate::shell::clock::TICK_S;

/// A strike this far beyond the shore's edge still reaches its grass.
const SHORE_REACH: f32 = 14.0;
/// Grass that is blacker than this has nothing left to burn.
const BURNT_OUT: f32 = 0.55;
/// Each stretch burns with this share of the vigour of the last.
const WANING: f32 = 0.88;
const MAX_FIRES: usize = 40;

pub(super) fn plugin(app: &mut App) {
    let systems = (ignite, burn, char_ground).chain().run_if(has_weather);
    app.add_systems(FixedUpdate, systems.in_set(StormSystems::React));
}

fn bundle(x: f32, vigour: f32, ground: &Terrain) -> impl Bundle {
    let fire = GrassFire {
        at: vec2(x, ground.height_at(x)),
        progress: 0.0,
        vigour,
    };
    (Name::new("Grass fire"), fire, DespawnOnExit(SCENE))
}

fn ignite(
    mut strikes: MessageReader<Struck>,
    landscape: Res<Landscape>,
    weather: Res<Weather>,
    ground: Single<&Terrain, With<Shore>>,
    mut rngs: ResMut<StormRngs>,
    mut char: ResMut<Char>,
    mut commands: Commands,
) {
    let chance =
        landscape.climate.map_or(0.0, |climate| climate.grass_fires) * (1.0 - weather.rain);
    for Struck { target, .. } in strikes.read() {
        let x = target.at.x;
        if target.hit == Hit::Ground && target.at.y <= ground.height_at(x) + SHORE_REACH {
            if chance > 0.0 && char.at(x) < BURNT_OUT && rngs.fire.random::<f32>() < chance {
                commands.spawn(bundle(x, 3.0, &ground));
            }
            char.blacken(x, GrassFire::WIDTH, 0.6);
        }
    }
}

fn burn(
    mut fires: Query<(Entity, &mut GrassFire)>,
    weather: Res<Weather>,
    air: Res<Air>,
    char: Res<Char>,
    ground: Single<&Terrain, With<Shore>>,
    mut rngs: ResMut<StormRngs>,
    mut commands: Commands,
) {
    let has_room = fires.count() < MAX_FIRES;
    for (entity, mut fire) in &mut fires {
        if fire.burn(TICK_S) && has_room {
            for side in [-1.0, 1.0] {
                let x = fire.at.x + side * GrassFire::WIDTH;
                let fanning = if side * air.wind > 0.0 { 1.0 } else { 0.3 };
                let is_lit =
                    rngs.fire.random::<f32>() < fire.vigour * fanning * (1.0 - weather.rain);
                if is_lit && (0.0..WORLD.x).contains(&x) && char.at(x) < BURNT_OUT {
                    commands.spawn(bundle(x, fire.vigour * WANING, &ground));
                }
            }
        }
        if fire.progress >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
}

fn char_ground(grass: Query<&GrassFire>, trees: Query<(&Tree, &Burning)>, mut char: ResMut<Char>) {
    if !char.is_green() {
        char.regrow(TICK_S);
    }
    for fire in &grass {
        char.blacken(fire.at.x, GrassFire::WIDTH, fire.heat() * TICK_S);
    }
    for (tree, fire) in &trees {
        char.blacken(
            tree.root.x,
            tree.half_width() + 10.0,
            0.1 * fire.heat * TICK_S,
        );
    }
}
