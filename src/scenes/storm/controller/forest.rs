//! Plants trees, fells them, and lets them grow back.

use bevy::prelude::*;
use rand::RngExt;

use super::StormSystems;
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::bolt::Struck;
use crate::scenes::storm::model::terrain::{Ground, Terrain};
use crate::scenes::storm::model::tree::{Falling, MAX_TREES, Planter, Stump, Tree};
use crate::scenes::storm::model::weather::Air;
use crate::scenes::storm::model::{Luck, Style};
use crate::shell::clock::TICK_S;
use crate::shell::ui::notices::Notice;

const FALLING_S: f32 = 2.6;
const STUMP_S: f32 = 12.0;
/// How far from the stump its sapling may come up.
const SEEDING_REACH: f32 = 14.0;
/// A stump's width, as a share of the tree's height.
const STUMP_WIDTH: f32 = 0.045;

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
    mut luck: ResMut<Luck>,
    mut commands: Commands,
) {
    if requests.is_empty() {
        return;
    }
    let taken = trees.iter().map(|tree| tree.root.x).collect();
    let mut planter = Planter {
        style: *style,
        ground: &ground,
        taken,
        rng: &mut luck.planting,
    };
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
    for (entity, tree) in trees
        .iter()
        .filter(|(_, tree)| tree.lives == 0 || tree.charring >= 1.0)
    {
        commands.entity(entity).despawn();
        if *style == Style::Living {
            // Downwind, unless the wind is light.
            let side = (air.wind + 8.0 * tree.quirk).signum();
            let stump = Stump {
                root: tree.root,
                width: tree.height * STUMP_WIDTH,
                decay: 0.0,
            };
            commands.spawn((
                Name::new("Falling tree"),
                Falling {
                    tree: tree.clone(),
                    side,
                    progress: 0.0,
                },
                DespawnOnExit(SCENE),
            ));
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
    mut luck: ResMut<Luck>,
    mut commands: Commands,
) {
    stumps
        .iter_mut()
        .for_each(|(_, mut stump)| stump.decay += TICK_S / STUMP_S);
    // One a tick, so that a burnt wood comes back in a ripple.
    if let Some((entity, stump)) = stumps.iter().find(|(_, stump)| stump.decay >= 1.0) {
        commands.entity(entity).despawn();
        let x = stump.root.x + luck.regrowth.random_range(-SEEDING_REACH..SEEDING_REACH);
        let taken = trees.iter().map(|tree| tree.root.x).collect();
        let mut planter = Planter {
            style: *style,
            ground: &ground,
            taken,
            rng: &mut luck.regrowth,
        };
        if let Some(sapling) = planter.plant_any_species(x) {
            commands.spawn(bundle(sapling));
        }
    }
}
