//! Makes the landscape from the seed, and makes it anew.

use bevy::prelude::*;

use super::StormSystems;
use super::lightning::NextNaturalBolt;
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::bolt::{Bolt, Sparks};
use crate::scenes::storm::model::cloud::Cloud;
use crate::scenes::storm::model::planter::Planter;
use crate::scenes::storm::model::terrain::{Ground, Lake, Relief, Terrain};
use crate::scenes::storm::model::tree::{Falling, Stump, Tree};
use crate::scenes::storm::model::weather::{Air, Weather};
use crate::scenes::storm::model::{FirstTrees, Sky, StormRngs, Style};
use crate::shell::seed::Seed;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<NewLandscape>()
        .add_message::<SetRoughness>()
        .add_systems(OnEnter(SCENE), (spawn_lake, spawn_landscape))
        .add_systems(
            FixedUpdate,
            (
                (clear_landscape, spawn_landscape)
                    .chain()
                    .run_if(on_message::<NewLandscape>),
                set_roughness,
            )
                .chain()
                .in_set(StormSystems::Reshape),
        );
}

/// Asks for the landscape of the next seed.
#[derive(Message, Clone)]
pub(crate) struct NewLandscape;

/// Reshapes the same landscape.
#[derive(Message)]
pub(crate) struct SetRoughness(pub f32);

fn spawn_lake(mut commands: Commands) {
    commands.spawn((Name::new("Lake"), Lake::default(), DespawnOnExit(SCENE)));
}

type PartOfLandscape = Or<(
    With<Sky>,
    With<Terrain>,
    With<Cloud>,
    With<Tree>,
    With<Falling>,
    With<Stump>,
    With<Bolt>,
    With<Sparks>,
)>;

fn clear_landscape(
    parts: Query<Entity, PartOfLandscape>,
    mut seed: ResMut<Seed>,
    mut commands: Commands,
) {
    parts
        .iter()
        .for_each(|part| commands.entity(part).despawn());
    *seed = seed.next();
}

fn spawn_landscape(
    (style, relief, weather): (Res<Style>, Res<Relief>, Res<Weather>),
    (seed, first_trees): (Res<Seed>, Res<FirstTrees>),
    mut commands: Commands,
) {
    let sky = Sky::new(&mut seed.stream("sky"));
    commands.spawn((Name::new("Sky"), sky, DespawnOnExit(SCENE)));
    for cloud in Cloud::cover(*style, &mut seed.stream("clouds")) {
        commands.spawn((Name::new("Cloud"), cloud, DespawnOnExit(SCENE)));
    }

    let mut rngs = StormRngs::new(*seed);
    let mut ridges = Terrain::landscape(*style, &relief, *seed);
    if let Some(ground) = ridges.pop() {
        let mut planter = Planter::new(*style, &ground, [], &mut rngs.planting);
        for sapling in (0..first_trees.0).map_while(|_| planter.plant(None)) {
            commands.spawn(super::forest::bundle(Tree {
                growth: 1.0,
                ..sapling
            }));
        }
        commands.spawn((Name::new("Ground"), ground, Ground, DespawnOnExit(SCENE)));
    }
    for ridge in ridges {
        commands.spawn((Name::new("Ridge"), ridge, DespawnOnExit(SCENE)));
    }
    commands.insert_resource(rngs);
    commands.insert_resource(Air::new(&weather));
    commands.insert_resource(NextNaturalBolt::default());
}

fn set_roughness(
    mut requests: MessageReader<SetRoughness>,
    (style, seed): (Res<Style>, Res<Seed>),
    mut relief: ResMut<Relief>,
    mut terrains: Query<&mut Terrain>,
    mut trees: Query<&mut Tree>,
    mut stumps: Query<&mut Stump>,
) {
    let Some(SetRoughness(roughness)) = requests.read().last() else {
        return;
    };
    relief.roughness = *roughness;
    let landscape = Terrain::landscape(*style, &relief, *seed);
    for mut terrain in &mut terrains {
        *terrain = landscape[terrain.rank].clone();
    }
    let ground = &landscape[landscape.len() - 1];
    trees
        .iter_mut()
        .for_each(|mut tree| tree.root.y = ground.height_at(tree.root.x));
    stumps
        .iter_mut()
        .for_each(|mut stump| stump.root.y = ground.height_at(stump.root.x));
}
