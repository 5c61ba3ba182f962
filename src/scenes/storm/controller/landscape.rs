//! Puts a landscape into the world, from its seed or as it was kept, and takes it out again.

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
use crate::scenes::storm::model::terrain::{Ground, Lake, Relief, Terrain};
use crate::scenes::storm::model::tree::{Falling, Stump, Tree};
use crate::scenes::storm::model::weather::Held;
use crate::scenes::storm::model::{FirstTrees, Sky, StormRngs, Tended};
use crate::scenes::storm::{SCENE, Snapshot, lands};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<NewLandscape>()
        .add_message::<SetRoughness>()
        .add_observer(show)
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

/// Reshapes the same landscape.
#[derive(Message)]
pub(crate) struct SetRoughness(pub f32);

/// Puts this landscape in the place of the present one.
#[derive(Event)]
pub(super) struct ShowLandscape(pub Snapshot);

#[derive(SystemParam)]
pub(crate) struct Present<'w, 's> {
    landscape: Res<'w, Landscape>,
    relief: Res<'w, Relief>,
    day: Res<'w, Day>,
    cycle: Res<'w, Cycle>,
    held: Res<'w, Held>,
    tended: Res<'w, Tended>,
    trees: Query<'w, 's, &'static Tree>,
}

impl Present<'_, '_> {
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
            landscape: *self.landscape,
            relief: *self.relief,
            hour: self.day.hour,
            cycle: *self.cycle,
            held: *self.held,
            is_tended: self.tended.0,
            trees: Some(trees),
        }
    }
}

fn make_new(mut requests: MessageReader<NewLandscape>, present: Present, mut commands: Commands) {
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
        let landscape = requests.read().fold(*present.landscape, next);
        commands.trigger(ShowLandscape(present.snapshot().with_new(landscape)));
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

fn show(
    request: On<ShowLandscape>,
    old_parts: Query<Entity, PartOfLandscape>,
    (first_trees, mut day): (Res<FirstTrees>, ResMut<Day>),
    mut commands: Commands,
) {
    let Snapshot {
        landscape, relief, ..
    } = request.0;
    old_parts
        .iter()
        .for_each(|part| commands.entity(part).despawn());
    day.hour = request.0.hour;
    commands.insert_resource(landscape);
    commands.insert_resource(landscape.seed);
    commands.insert_resource(relief);
    commands.insert_resource(request.0.cycle);
    commands.insert_resource(request.0.held);
    commands.insert_resource(Tended(request.0.is_tended));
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
        let trees = request.0.trees.clone().unwrap_or_else(|| {
            let mut planter = Planter::new(&landscape, &ground, [], &mut rngs.planting);
            (0..first_trees.0)
                .map_while(|_| planter.plant(None))
                .collect()
        });
        for tree in trees {
            let root = tree.root.with_y(ground.height_at(tree.root.x));
            commands.spawn(super::forest::bundle(Tree {
                root,
                growth: 1.0,
                ..tree
            }));
        }
        commands.spawn((Name::new("Ground"), ground, Ground, DespawnOnExit(SCENE)));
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
    mut terrains: Query<&mut Terrain>,
    mut trees: Query<&mut Tree>,
    mut stumps: Query<&mut Stump>,
) {
    let Some(SetRoughness(roughness)) = requests.read().last() else {
        return;
    };
    relief.roughness = *roughness;
    let reshaped = landscape.terrain(&relief);
    for mut terrain in &mut terrains {
        *terrain = reshaped[terrain.rank].clone();
    }
    let ground = &reshaped[reshaped.len() - 1];
    trees
        .iter_mut()
        .for_each(|mut tree| tree.root.y = ground.height_at(tree.root.x));
    stumps
        .iter_mut()
        .for_each(|mut stump| stump.root.y = ground.height_at(stump.root.x));
}
