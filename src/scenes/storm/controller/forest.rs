//! Plants trees, fells them, and lets them heal, spread and grow back.

use std::sync::Arc;

use bevy::prelude::*;

use super::StormSystems;
use crate::geometry::landscape::tree::FigureTree;
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::bolt::Struck;
use crate::scenes::storm::model::cycle::{Cycle, Phase};
use crate::scenes::storm::model::fire::Burning;
use crate::scenes::storm::model::land::Landscape;
use crate::scenes::storm::model::planter::{MAX_FIGURES, MAX_TREES, Planter};
use crate::scenes::storm::model::terrain::{Shore, Terrain};
use crate::scenes::storm::model::tree::{Falling, Stump, Tree, figures_among};
use crate::scenes::storm::model::weather::Air;
use crate::scenes::storm::model::{HasEdits, StormRngs};
use crate::shell::clock::{TICK_S, TICKS_PER_S, Ticks};
use crate::shell::notice::Notice;
use crate::shell::planting::FigureToPlant;
use crate::shell::scene::{GoTo, Scene};

const FALLING_S: f32 = 2.6;
const STUMP_S: f32 = 12.0;
/// In fair weather, the time from one new sapling to the next, and between steps of healing.
const SEEDING_TICKS: u64 = 40 * TICKS_PER_S as u64;
/// How far from its parent or its stump a sapling comes up.
const SEED_FLIGHT: f32 = 150.0;
const SUCKER_REACH: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<PlantTree>()
        .add_message::<PlantFigure>()
        .init_resource::<PendingFigure>()
        .add_observer(receive_figure)
        .add_systems(
            FixedUpdate,
            (
                (plant_trees, plant_figures)
                    .chain()
                    .in_set(StormSystems::Act),
                (grow, fall, regrow, recover).in_set(StormSystems::Advance),
                (take_strikes, fell).chain().in_set(StormSystems::React),
            ),
        );
}

/// Asks for a tree at `x`, or wherever there is room.
#[derive(Message, Clone)]
pub(crate) struct PlantTree {
    pub x: Option<f32>,
}

/// Asks for one more tree of the figure that was last planted.
#[derive(Message, Clone)]
pub(super) struct PlantFigure;

/// A figure from another scene, which is planted as soon as the storm is on screen.
#[derive(Resource, Default)]
struct PendingFigure(Option<Arc<FigureTree>>);

fn receive_figure(
    figure: On<FigureToPlant>,
    mut pending: ResMut<PendingFigure>,
    mut scenes: MessageWriter<GoTo>,
) {
    pending.0 = Some(figure.0.clone());
    scenes.write(GoTo(SCENE));
}

pub(super) fn bundle(tree: Tree) -> (Name, Tree, DespawnOnExit<Scene>) {
    (Name::new("Tree"), tree, DespawnOnExit(SCENE))
}

fn plant_trees(
    mut requests: MessageReader<PlantTree>,
    landscape: Res<Landscape>,
    ground: Single<&Terrain, With<Shore>>,
    trees: Query<&Tree>,
    mut rngs: ResMut<StormRngs>,
    mut edits: ResMut<HasEdits>,
    mut commands: Commands,
) {
    if requests.is_empty() {
        return;
    }
    edits.mark();
    let mut planter = Planter::new(&landscape, &ground, trees, &mut rngs.planting);
    for request in requests.read() {
        if let Some(sapling) = planter.plant(request.x) {
            commands.spawn(bundle(sapling));
        } else {
            commands.write_message(forest_is_full());
        }
    }
}

fn forest_is_full() -> Notice {
    Notice::news(format!("The forest is full, with {MAX_TREES} trees."))
}

fn plant_figures(
    mut requests: MessageReader<PlantFigure>,
    mut pending: ResMut<PendingFigure>,
    mut last: Local<Option<Arc<FigureTree>>>,
    landscape: Res<Landscape>,
    ground: Single<&Terrain, With<Shore>>,
    trees: Query<&Tree>,
    mut rngs: ResMut<StormRngs>,
    mut edits: ResMut<HasEdits>,
    mut commands: Commands,
) {
    let (delivered, asked) = (pending.0.take(), requests.read().count());
    let count = asked + usize::from(delivered.is_some());
    if count == 0 {
        return;
    }
    let standing = figures_among(trees);
    *last = delivered.or(last.take()).or(standing.first().cloned());
    let notice = match &*last {
        None => {
            Notice::news("To plant a figure, choose one that branches under Fractals, and press G.")
        }
        Some(figure) if standing.len() >= MAX_FIGURES && !standing.contains(figure) => {
            Notice::news(format!(
                "A landscape holds up to {MAX_FIGURES} different figures."
            ))
        }
        Some(figure) => {
            let mut planter = Planter::new(&landscape, &ground, trees, &mut rngs.planting);
            let saplings =
                Vec::from_iter((0..count).map_while(|_| planter.plant_figure(figure.clone())));
            let is_full = saplings.len() < count;
            edits.mark();
            commands.spawn_batch(saplings.into_iter().map(bundle));
            match (is_full, asked) {
                (true, _) => forest_is_full(),
                (_, 0) => Notice::news("Your figure is growing. G plants another."),
                _ => return,
            }
        }
    };
    commands.write_message(notice);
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
    landscape: Res<Landscape>,
    air: Res<Air>,
    mut commands: Commands,
) {
    for (entity, tree) in trees.iter().filter(|(_, tree)| tree.must_fall()) {
        commands.entity(entity).despawn();
        if landscape.flora.is_alive {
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
    landscape: Res<Landscape>,
    ground: Single<&Terrain, With<Shore>>,
    trees: Query<&Tree>,
    mut rngs: ResMut<StormRngs>,
    mut commands: Commands,
) {
    stumps
        .iter_mut()
        .for_each(|(_, mut stump)| stump.decay += TICK_S / STUMP_S);
    // One a tick, so that a burnt wood comes back in a ripple.
    if let Some((entity, stump)) = stumps.iter().find(|(_, stump)| stump.decay >= 1.0) {
        commands.entity(entity).despawn();
        let mut planter = Planter::new(&landscape, &ground, trees, &mut rngs.regrowth);
        if let Some(sapling) = planter.sow(stump.root.x, SUCKER_REACH) {
            commands.spawn(bundle(sapling));
        }
    }
}

fn recover(
    landscape: Res<Landscape>,
    ground: Single<&Terrain, With<Shore>>,
    cycle: Res<Cycle>,
    ticks: Res<Ticks>,
    mut trees: Query<(&mut Tree, Has<Burning>)>,
    mut rngs: ResMut<StormRngs>,
    mut commands: Commands,
) {
    let is_fair = matches!(cycle.phase, Phase::Passing | Phase::Clear) && landscape.flora.is_alive;
    if !is_fair || !ticks.0.is_multiple_of(SEEDING_TICKS) {
        return;
    }
    for (mut tree, _) in trees
        .iter_mut()
        .filter(|(tree, burns)| tree.is_hurt() && !burns)
    {
        tree.heal();
    }
    if trees.count() < landscape.flora.capacity {
        let standing = trees.iter().map(|(tree, _)| tree);
        let mut planter = Planter::new(&landscape, &ground, standing, &mut rngs.regrowth);
        commands.spawn_batch(planter.spread(SEED_FLIGHT).map(bundle));
    }
}
