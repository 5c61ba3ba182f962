//! Lightning lights fires, the wind spreads them, and the rain puts them out.

use bevy::prelude::*;
use rand::RngExt;

use super::{StormSystems, is_living};
use crate::scenes::storm::model::Luck;
use crate::scenes::storm::model::bolt::Struck;
use crate::scenes::storm::model::tree::{Burning, Tree};
use crate::scenes::storm::model::weather::{Air, Weather};
use crate::shell::clock::TICK_S;

/// The chance that a strike lights a tree, in no rain.
const IGNITION: f32 = 0.95;
const KINDLING_S: f32 = 0.9;
const DYING_S: f32 = 1.6;
/// A fire that is left alone fells its tree in this time.
const BURNING_S: f32 = 22.0;
/// The dampness that full rain adds in a second. Half the rain does a quarter as much.
const DOUSING_PER_S: f32 = 0.6;
const EMBERS_PER_S: f32 = 0.9;
/// An ember flies up to this far for each m/s of wind, and this far either way by chance.
const EMBER_FLIGHT: f32 = 11.0;
const EMBER_SCATTER: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (ignite, burn, spread).chain();
    app.add_systems(
        FixedUpdate,
        systems.run_if(is_living).in_set(StormSystems::React),
    );
}

fn ignite(
    mut strikes: MessageReader<Struck>,
    weather: Res<Weather>,
    mut luck: ResMut<Luck>,
    mut commands: Commands,
) {
    for tree in strikes.read().filter_map(|strike| strike.target.tree) {
        if luck.fire.random::<f32>() < IGNITION * (1.0 - 0.7 * weather.rain) {
            commands.entity(tree).try_insert_if_new(Burning::default());
        }
    }
}

fn burn(
    mut fires: Query<(Entity, &mut Tree, &mut Burning)>,
    weather: Res<Weather>,
    mut commands: Commands,
) {
    for (entity, mut tree, mut fire) in &mut fires {
        fire.dampness += DOUSING_PER_S * weather.rain.powi(2) * (1.0 + 0.4 * tree.quirk) * TICK_S;
        let warming = if fire.dampness >= 1.0 {
            -TICK_S / DYING_S
        } else {
            TICK_S / KINDLING_S
        };
        fire.heat = (fire.heat + warming).clamp(0.0, 1.0);
        tree.charring += fire.heat * TICK_S / BURNING_S;
        if fire.heat == 0.0 {
            commands.entity(entity).try_remove::<Burning>();
        }
    }
}

fn spread(
    fires: Query<(&Tree, &Burning)>,
    unlit: Query<(Entity, &Tree), Without<Burning>>,
    (weather, air): (Res<Weather>, Res<Air>),
    mut luck: ResMut<Luck>,
    mut commands: Commands,
) {
    let dryness = (1.0 - weather.rain).powi(2);
    for (source, fire) in &fires {
        if luck.fire.random::<f32>() >= EMBERS_PER_S * dryness * fire.heat * TICK_S {
            continue;
        }
        let flight = air.wind * EMBER_FLIGHT * luck.fire.random::<f32>();
        let landing =
            source.root.x + flight + luck.fire.random_range(-EMBER_SCATTER..EMBER_SCATTER);
        let miss = |tree: &Tree| (tree.root.x - landing).abs();
        let under = unlit
            .iter()
            .filter(|(_, tree)| miss(tree) < tree.half_width() && tree.growth >= 1.0);
        if let Some((tree, _)) = under.min_by(|a, b| miss(a.1).total_cmp(&miss(b.1))) {
            commands.entity(tree).try_insert_if_new(Burning::default());
        }
    }
}
