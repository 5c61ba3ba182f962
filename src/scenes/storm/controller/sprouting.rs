//! Life that reaches the shore sprouts a sapling, so a gun plants a forest.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::{StormSystems, forest};
use crate::scenes::life::{BoardCamera, Cell, LifeBoard, Shown};
use crate::scenes::storm::model::board_plane::BoardPlane;
use crate::scenes::storm::model::land::Landscape;
use crate::scenes::storm::model::planter::Planter;
use crate::scenes::storm::model::terrain::{Shore, Terrain};
use crate::scenes::storm::model::tree::Tree;
use crate::scenes::storm::model::{StormRngs, WORLD};

/// Past this many trees nothing sprouts, so that Life that is left alone does not fill the screen.
const MAX_TREES: usize = 120;
/// A cell has reached the shore within this height of its edge.
const SURF: f32 = 7.0;
/// The shore is watched in stretches of this width.
const STRETCH: f32 = 80.0;
/// A stretch must have seen no birth for so long, or a blinker on the shore would plant for ever.
const QUIET_GENERATIONS: u64 = 6;
/// How far a sapling comes up from its cell, and how much farther for each tree that stands.
const SCATTER: f32 = 20.0;
const SCATTER_PER_TREE: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, sprout.in_set(StormSystems::React));
}

#[derive(Default)]
struct Watch {
    generation: u64,
    /// The generation of the last birth on each stretch.
    births: HashMap<i32, u64>,
}

fn sprout(
    board: Single<(&LifeBoard, &BoardCamera), With<Shown>>,
    cells: Query<&Cell>,
    landscape: Res<Landscape>,
    plane: If<Res<BoardPlane>>,
    ground: Single<&Terrain, With<Shore>>,
    trees: Query<&Tree>,
    mut rngs: ResMut<StormRngs>,
    mut watch: Local<Watch>,
    mut commands: Commands,
) {
    let (board, camera) = *board;
    let now = board.generation();
    if std::mem::replace(&mut watch.generation, now) == now || !landscape.flora.is_alive {
        return;
    }
    let newborn = cells
        .iter()
        .filter(|cell| cell.birth_tick.is_some() && cell.age_generations == 0);
    let middle = |cell: &Cell| (camera.corner_of(cell.place) + camera.cell_px() / 2.0).as_vec2();
    let is_ashore =
        |at: &Vec2| (0.0..WORLD.x).contains(&at.x) && (at.y - ground.height_at(at.x)).abs() < SURF;
    let mut arrivals = Vec::from_iter(
        newborn
            .map(|cell| plane.to_world(middle(cell)))
            .filter(is_ashore),
    );
    arrivals.sort_by(|a, b| a.x.total_cmp(&b.x));
    arrivals.retain(|at| {
        let last = watch.births.insert((at.x / STRETCH) as i32, now);
        last.is_none_or(|last| last.abs_diff(now) > QUIET_GENERATIONS)
    });
    arrivals.truncate(MAX_TREES.saturating_sub(trees.count()));
    let reach = SCATTER + SCATTER_PER_TREE * trees.count() as f32;
    let mut planter = Planter::new(&landscape, &ground, trees, &mut rngs.regrowth);
    for at in arrivals {
        let x = at.x.clamp(reach, WORLD.x - reach);
        commands.spawn_batch(planter.sow(x, reach).map(forest::bundle));
    }
}
