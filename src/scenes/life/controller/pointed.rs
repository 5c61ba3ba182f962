//! Names the object under the pointer.

use bevy::prelude::*;

use super::Settle;
use crate::automaton::Rect as Cells;
use crate::scenes::life::model::Place;
use crate::scenes::life::model::board::Stamp;
use crate::scenes::life::model::tool::Tool;
use crate::scenes::life::{BoardCamera, LifeBoard, SCENE};
use crate::shell::input::pointer::Pointer;
use crate::shell::job::{Job, Jobs};

/// The cells so far around the pointer are taken apart, unless there are more than so many.
const REACH: u64 = 32;
const MAX_CELLS: u128 = 500;
/// A running board is looked at again after so long.
const TICKS_BETWEEN_LOOKS: u32 = 20;
const STEPS_A_SHIP_STAYS: u64 = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PointedObject>().add_systems(
        FixedUpdate,
        look.in_set(Settle::Cells).run_if(in_state(SCENE)),
    );
}

/// An apgcode and a box.
type Object = (String, Cells);

#[derive(Resource, Default)]
pub(crate) struct PointedObject {
    pub object: Option<Object>,
    /// What the last look was at.
    asked: Option<(Place, Stamp)>,
    job: Option<Job<Option<Object>>>,
    ticks_since_look: u32,
}

impl PointedObject {
    pub fn is_under_way(&self) -> bool {
        self.job.is_some()
    }
}

fn look(
    board: Single<(&LifeBoard, &BoardCamera)>,
    (pointer, tool, jobs): (Res<Pointer>, Res<Tool>, Res<Jobs>),
    mut pointed: ResMut<PointedObject>,
) {
    let (board, camera) = *board;
    let is_free = !pointer.over_panel && tool.ghost.is_none() && tool.gesture.is_none();
    let Some(pixel) = pointer.pixel.filter(|_| is_free && camera.is_close()) else {
        *pointed = default();
        return;
    };
    let (place @ (x, y), stamp) = (camera.cell_at(pixel), board.stamp());
    pointed.ticks_since_look += 1;
    let has_flown = |(_, then): (_, Stamp)| stamp.revision > then.revision + STEPS_A_SHIP_STAYS;
    if pointed.asked.is_some_and(has_flown) {
        pointed.object.take_if(|(code, _)| code.starts_with("xq"));
    }
    let is_due = match pointed.asked {
        Some((last, then)) if last == place && stamp.has_run_on_from(then) => {
            pointed.ticks_since_look >= TICKS_BETWEEN_LOOKS
        }
        asked => asked != Some((place, stamp)),
    };
    if is_due && !pointed.is_under_way() {
        (pointed.asked, pointed.ticks_since_look) = (Some((place, stamp)), 0);
        let mut around = board.universe().clone();
        around.clear_outside(Cells::new(x, y, 1, 1).widened(REACH));
        let is_near_cells = around
            .cells_in(Cells::new(x, y, 1, 1).widened(3), 0)
            .is_none();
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
