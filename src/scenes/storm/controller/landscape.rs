//! Spawns a landscape, from its seed or from a snapshot, and takes snapshots of it.

use std::cmp::Reverse;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::StormSystems;
use super::lightning::NextNaturalBolt;
use crate::scenes::storm::model::bolt::{Bolt, Sparks};
use crate::scenes::storm::model::cloud::Cloud;
use crate::scenes::storm::model::cycle::Cycle;
use crate::scenes::storm::model::day::Day;
use crate::scenes::storm::model::fire::{Char, GrassFire};
use crate::scenes::storm::model::land::{Land, Landscape};
use crate::scenes::storm::model::planter::Planter;
use crate::scenes::storm::model::terrain::{Lake, Relief, Shore, Terrain};
use crate::scenes::storm::model::tree::{Falling, Stump, Tree};
use crate::scenes::storm::model::weather::Held;
use crate::scenes::storm::model::{FirstTrees, HasEdits, Sky, StormRngs};
use crate::scenes::storm::snapshot::Source;
use crate::scenes::storm::{SCENE, Snapshot, lands};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<NewLandscape>()
        .add_message::<SetRoughness>()
        .add_observer(replace_landscape)
        .add_systems(
            FixedUpdate,
            (make_new, set_roughness)
                .chain()
                .in_set(StormSystems::Reshape),
        );
}

/// Asks for the landscape of the next seed.
#[derive(Message, Clone)]
pub(crate) enum NewLandscape {
    AnotherLand,
    AnotherSeed,
    In(&'static Land),
}

/// Asks for another roughness in the same landscape.
#[derive(Message)]
pub(crate) struct SetRoughness(pub f32);

/// Puts this landscape in the place of the current one, which is kept if it has edits.
#[derive(Event)]
pub(super) struct ShowLandscape(pub Snapshot);

/// Triggered just before the landscape on screen is replaced.
#[derive(Event)]
pub(super) struct LeavingLandscape;

/// Reads the landscape that is on screen.
#[derive(SystemParam)]
pub(crate) struct CurrentLandscape<'w, 's> {
    landscape: Res<'w, Landscape>,
    relief: Res<'w, Relief>,
    day: Res<'w, Day>,
    cycle: Res<'w, Cycle>,
    held: Res<'w, Held>,
    source: Res<'w, Source>,
    edits: Res<'w, HasEdits>,
    trees: Query<'w, 's, &'static Tree>,
}

impl CurrentLandscape<'_, '_> {
    pub fn snapshot(&self) -> Snapshot {
        let mut trees = Vec::from_iter(self.trees.iter().cloned());
        trees.sort_by_key(|tree| {
            (
                Reverse(tree.storey as u8),
                tree.root.x.to_bits(),
                tree.height.to_bits(),
            )
        });
        Snapshot {
            trees: Some(trees.into()),
            ..self.without_trees()
        }
    }

    /// Returns a snapshot that is cheap enough for every frame.
    pub fn without_trees(&self) -> Snapshot {
        Snapshot {
            source: self.source.clone(),
            has_edits: self.edits.any(),
            landscape: *self.landscape,
            relief: *self.relief,
            hour: self.day.hour,
            cycle: *self.cycle,
            held: *self.held,
            trees: None,
        }
    }
}

fn make_new(
    mut requests: MessageReader<NewLandscape>,
    current: CurrentLandscape,
    mut commands: Commands,
) {
    let next = |last: Landscape, request: &NewLandscape| {
        let seed = last.seed.next();
        let land = match *request {
            NewLandscape::AnotherLand => lands::after(last.land, seed),
            NewLandscape::AnotherSeed => last.land,
            NewLandscape::In(land) => land,
        };
        Landscape::new(land, seed)
    };
    if !requests.is_empty() {
        let landscape = requests.read().fold(*current.landscape, next);
        commands.trigger(ShowLandscape(current.without_trees().with_new(landscape)));
    }
}

type PartOfLandscape = Or<(
    With<Sky>,
    With<Lake>,
    With<Terrain>,
    With<Cloud>,
    With<Tree>,
    With<Falling>,
    With<Stump>,
    With<Bolt>,
    With<Sparks>,
    With<GrassFire>,
)>;

fn replace_landscape(request: On<ShowLandscape>, sky: Query<&Sky>, mut commands: Commands) {
    // The landscape that gives way may have edits from this very frame.
    if !sky.is_empty() {
        commands.trigger(LeavingLandscape);
    }
    commands.run_system_cached_with(spawn_landscape, request.0.clone());
}

fn spawn_landscape(
    In(snapshot): In<Snapshot>,
    old_parts: Query<Entity, PartOfLandscape>,
    first_trees: Res<FirstTrees>,
    mut day: ResMut<Day>,
    mut commands: Commands,
) {
    let Snapshot {
        landscape, relief, ..
    } = snapshot;
    for part in &old_parts {
        commands.entity(part).despawn();
    }
    day.hour = snapshot.hour;
    commands.insert_resource(landscape);
    commands.insert_resource(landscape.seed);
    commands.insert_resource(relief);
    commands.insert_resource(snapshot.cycle);
    commands.insert_resource(snapshot.held);
    commands.insert_resource(snapshot.source);
    commands.insert_resource(HasEdits::from_before(snapshot.has_edits));
    commands.insert_resource(Char::default());
    commands.insert_resource(NextNaturalBolt::default());

    commands.spawn((Name::new("Sky"), Sky, DespawnOnExit(SCENE)));
    commands.spawn((Name::new("Lake"), Lake, DespawnOnExit(SCENE)));
    for cloud in (landscape.clouds)(&landscape.composition, &mut landscape.seed.stream("clouds")) {
        commands.spawn((Name::new("Cloud"), cloud, DespawnOnExit(SCENE)));
    }
    let mut rngs = StormRngs::new(landscape.seed);
    let mut ridges = landscape.terrain(&relief);
    if let Some(ground) = ridges.pop() {
        let trees = snapshot.trees.unwrap_or_else(|| {
            let mut planter = Planter::new(&landscape, &ground, [], &mut rngs.planting);
            (0..first_trees.0)
                .map_while(|_| planter.plant(None))
                .collect()
        });
        for tree in trees.iter() {
            let root = tree.root.with_y(ground.height_at(tree.root.x));
            commands.spawn(super::forest::bundle(Tree {
                root,
                growth: 1.0,
                ..tree.clone()
            }));
        }
        commands.spawn((Name::new("Ground"), ground, Shore, DespawnOnExit(SCENE)));
    }
    for ridge in ridges {
        commands.spawn((Name::new("Ridge"), ridge, DespawnOnExit(SCENE)));
    }
    commands.insert_resource(rngs);
    commands.run_system_cached(super::weather::start);
}

fn set_roughness(
    mut requests: MessageReader<SetRoughness>,
    landscape: Res<Landscape>,
    mut relief: ResMut<Relief>,
    mut edits: ResMut<HasEdits>,
    mut terrains: Query<&mut Terrain>,
    mut trees: Query<&mut Tree>,
    mut stumps: Query<&mut Stump>,
) {
    let Some(SetRoughness(roughness)) = requests.read().last() else {
        return;
    };
    relief.roughness = *roughness;
    edits.mark();
    let reshaped = landscape.terrain(&relief);
    for mut terrain in &mut terrains {
        *terrain = reshaped[terrain.rank].clone();
    }
    let ground = &reshaped[reshaped.len() - 1];
    for mut tree in &mut trees {
        tree.root.y = ground.height_at(tree.root.x);
    }
    for mut stump in &mut stumps {
        stump.root.y = ground.height_at(stump.root.x);
    }
}
