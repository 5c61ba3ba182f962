//! Names the object under the pointer.

use bevy::prelude::*;

use super::schedule::Settle;
use crate::automaton::Rect as Cells;
use crate::scenes::life::model::CellPosition;
use crate::scenes::life::model::changes::ChangeCounts;
use crate::scenes::life::model::tool::Tool;
use crate::scenes::life::{BoardCamera, LifeBoard, SCENE};
use crate::shell::input::pointer::Pointer;
use crate::shell::job::{Job, Jobs};

/// To name an object, a census is taken of the cells within this distance of the pointer.
const REACH: u64 = 32;
/// With more cells than this within reach, no object is named.
const MAX_CELLS: u128 = 500;
/// On a running board, the object is looked up again after this many ticks.
const TICKS_BETWEEN_LOOKS: u32 = 20;
/// A spaceship's label is dropped after this many steps, since the ship has moved on.
const SHIP_LABEL_STEPS: u64 = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PointedObject>().add_systems(
        FixedUpdate,
        look_up_object.in_set(Settle::Cells).run_if(in_state(SCENE)),
    );
}

/// An object's apgcode and bounding box.
type Object = (String, Cells);

/// The object under the pointer, and the job that looks it up.
#[derive(Resource, Default)]
pub(crate) struct PointedObject {
    pub object: Option<Object>,
    /// The pointer's cell and the board's change counts at the last look-up.
    asked: Option<(CellPosition, ChangeCounts)>,
    job: Option<Job<Option<Object>>>,
    ticks_since_look: u32,
}

impl PointedObject {
    pub fn is_under_way(&self) -> bool {
        self.job.is_some()
    }
}

fn look_up_object(
    board: Single<(&LifeBoard, &BoardCamera)>,
    pointer: Res<Pointer>,
    tool: Res<Tool>,
    jobs: Res<Jobs>,
    mut pointed: ResMut<PointedObject>,
) {
    let (board, camera) = *board;
    let is_free = !pointer.over_panel && tool.ghost.is_none() && tool.gesture.is_none();
    let Some(pixel) = pointer.pixel.filter(|_| is_free && camera.is_close()) else {
        *pointed = default();
        return;
    };
    let (place @ (x, y), changes) = (camera.cell_at(pixel), board.changes());
    pointed.ticks_since_look += 1;
    let has_flown = |(_, then): (_, ChangeCounts)| changes.all > then.all + SHIP_LABEL_STEPS;
    if pointed.asked.is_some_and(has_flown) {
        pointed.object.take_if(|(code, _)| code.starts_with("xq"));
    }
    let is_due = match pointed.asked {
        Some((last, then)) if last == place && changes.has_run_on_from(then) => {
            pointed.ticks_since_look >= TICKS_BETWEEN_LOOKS
        }
        asked => asked != Some((place, changes)),
    };
    if is_due && !pointed.is_under_way() {
        (pointed.asked, pointed.ticks_since_look) = (Some((place, changes)), 0);
        let mut around = board.universe().clone();
        around.clear_outside(Cells::new(x, y, 1, 1).widened(REACH));
        let is_near_cells = around.copy(Cells::new(x, y, 1, 1).widened(3)).population() > 0;
        let is_worth_it = is_near_cells && around.population() <= MAX_CELLS;
        pointed.job = Some(if is_worth_it {
            jobs.start_with_progress(async move |progress| {
                let census = around.census(&progress.engine).await.ok()?;
                let near = (census.objects()).filter(|(_, area)| area.widened(1).contains(x, y));
                let nearest =
                    near.min_by_key(|(_, area)| (!area.contains(x, y), area.width * area.height));
                nearest.map(|(code, area)| (code.to_string(), area))
            })
        } else {
            Job::at_once(async |_| None)
        });
    }
    if let Some(outcome) = pointed.job.as_mut().and_then(Job::poll) {
        (pointed.object, pointed.job) = (outcome, None);
    }
}
