//! Lightning lights fires, the wind spreads them, and the rain puts them out.

use bevy::prelude::*;

use super::StormSystems;
use crate::scenes::storm::model::bolt::Struck;
use crate::scenes::storm::model::fire::{Burning, ember_landing, strike_ignites};
use crate::scenes::storm::model::land::Landscape;
use crate::scenes::storm::model::tree::{Tree, nearest};
use crate::scenes::storm::model::weather::{Air, Weather};
use crate::scenes::storm::model::{StormRngs, has_weather};
use crate::shell::clock::TICK_S;

pub(super) fn plugin(app: &mut App) {
    let systems = (ignite, burn, spread).chain();
    app.add_systems(
        FixedUpdate,
        systems.run_if(has_weather).in_set(StormSystems::React),
    );
}

fn ignite(
    mut strikes: MessageReader<Struck>,
    weather: Res<Weather>,
    mut rngs: ResMut<StormRngs>,
    mut commands: Commands,
) {
    for tree in strikes.read().filter_map(|strike| strike.target.tree) {
        if strike_ignites(weather.rain, &mut rngs.fire) {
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
        fire.burn(&mut tree, weather.rain, TICK_S);
        if fire.is_out() {
            commands.entity(entity).try_remove::<Burning>();
        }
    }
}

fn spread(
    fires: Query<(&Tree, &Burning)>,
    unlit: Query<(Entity, &Tree), Without<Burning>>,
    weather: Res<Weather>,
    air: Res<Air>,
    landscape: Res<Landscape>,
    mut rngs: ResMut<StormRngs>,
    mut commands: Commands,
) {
    let haste = landscape.climate.map_or(0.0, |climate| climate.fire_spread);
    for (source, fire) in &fires {
        if fire.throws_ember(weather.rain, haste * TICK_S, &mut rngs.fire) {
            let x = ember_landing(source, air.wind, &mut rngs.fire);
            let under = unlit.iter().filter(|(_, tree)| tree.catches_ember_at(x));
            if let Some((entity, _)) = nearest(x, under) {
                commands
                    .entity(entity)
                    .try_insert_if_new(Burning::default());
            }
        }
    }
}
