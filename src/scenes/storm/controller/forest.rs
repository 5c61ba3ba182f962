//! Plants trees, fells them, and lets them grow back.

use bevy::prelude::*;

use super::StormSystems;
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::bolt::Struck;
use crate::scenes::storm::model::planter::{MAX_TREES, Planter};
use crate::scenes::storm::model::terrain::{Ground, Terrain};
use crate::scenes::storm::model::tree::{Falling, Stump, Tree};
use crate::scenes::storm::model::weather::Air;
use crate::scenes::storm::model::{StormRngs, Style};
use crate::shell::clock::TICK_S;
use crate::shell::notice::Notice;

const FALLING_S: f32 = 2.6;
const STUMP_S: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<PlantTree>().add_systems(
        FixedUpdate,
        (
            plant_trees.in_set(StormSystems::Act),
            (grow, fall, regrow).in_set(StormSystems::Advance),
            (take_strikes, fell).chain().in_set(StormSystems::React),
        ),
    );
}

/// Asks for a tree at `x`, or wherever there is room.
#[derive(Message, Clone)]
pub(super) struct PlantTree {
    pub x: Option<f32>,
}

pub(super) fn bundle(tree: Tree) -> impl Bundle {
    (Name::new("Tree"), tree, DespawnOnExit(SCENE))
}

fn plant_trees(
    mut requests: MessageReader<PlantTree>,
    (style, ground, trees): (Res<Style>, Single<&Terrain, With<Ground>>, Query<&Tree>),
    mut rngs: ResMut<StormRngs>,
    mut commands: Commands,
) {
    if requests.is_empty() {
        return;
    }
    let mut planter = Planter::new(*style, &ground, trees, &mut rngs.planting);
    for request in requests.read() {
        if let Some(sapling) = planter.plant(request.x) {
            commands.spawn(bundle(sapling));
        } else {
            commands.write_message(Notice::news(format!(
                "The forest is full, with {MAX_TREES} trees."
            )));
        }
    }
}

fn grow(mut trees: Query<&mut Tree>) {
    trees
        .iter_mut()
        .filter(|tree| tree.growth < 1.0)
        .for_each(|mut tree| tree.grow(TICK_S));
}

fn take_strikes(mut strikes: MessageReader<Struck>, mut trees: Query<&mut Tree>) {
    for struck in strikes.read().filter_map(|strike| strike.target.tree) {
        if let Ok(mut tree) = trees.get_mut(struck) {
            tree.lives = tree.lives.saturating_sub(1);
        }
    }
}

fn fell(
    trees: Query<(Entity, &Tree), Changed<Tree>>,
    style: Res<Style>,
    air: Res<Air>,
    mut commands: Commands,
) {
    for (entity, tree) in trees.iter().filter(|(_, tree)| tree.must_fall()) {
        commands.entity(entity).despawn();
        if *style == Style::Living {
            let (falling, stump) = tree.remains(air.wind);
            commands.spawn((Name::new("Falling tree"), falling, DespawnOnExit(SCENE)));
            commands.spawn((Name::new("Stump"), stump, DespawnOnExit(SCENE)));
        }
    }
}

fn fall(mut falling: Query<(Entity, &mut Falling)>, mut commands: Commands) {
    for (entity, mut tree) in &mut falling {
        tree.progress += TICK_S / FALLING_S;
        if tree.progress >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
}

fn regrow(
    mut stumps: Query<(Entity, &mut Stump)>,
    (style, ground, trees): (Res<Style>, Single<&Terrain, With<Ground>>, Query<&Tree>),
    mut rngs: ResMut<StormRngs>,
    mut commands: Commands,
) {
    stumps
        .iter_mut()
        .for_each(|(_, mut stump)| stump.decay += TICK_S / STUMP_S);
    // One a tick, so that a burnt wood comes back in a ripple.
    if let Some((entity, stump)) = stumps.iter().find(|(_, stump)| stump.decay >= 1.0) {
        commands.entity(entity).despawn();
        let mut planter = Planter::new(*style, &ground, trees, &mut rngs.regrowth);
        if let Some(sapling) = planter.replace(stump) {
            commands.spawn(bundle(sapling));
        }
    }
}
