//! Keeps a `Cell` entity for each live cell in view, in step with the engine.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::schedule::Settle;
use crate::automaton::{Rect, Universe};
use crate::scenes::life::model::CellPosition;
use crate::scenes::life::model::board::{LifeBoard, Shown};
use crate::scenes::life::model::camera::BoardCamera;
use crate::scenes::life::model::cell::{Cell, Fading, SETTLED_AGE, Trails};
use crate::scenes::life::model::changes::ChangeCounts;
use crate::scenes::life::model::pace::Pace;
use crate::shell::clock::Ticks;

/// With more live cells than this in view, none gets an entity, and all are drawn alike.
const MAX_CELLS: usize = 50_000;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Shown, CellIndex>()
        .register_required_components::<Shown, Trails>()
        .add_observer(despawn_all)
        .add_systems(
            FixedUpdate,
            (finish_fading, sync_cells).chain().in_set(Settle::Cells),
        );
}

/// The `Cell` entities, and the state of the board that they were last synchronised with.
#[derive(Component, Default)]
struct CellIndex {
    /// Each live cell's position and entity, sorted by row and then by column.
    cells: Vec<(CellPosition, Entity)>,
    /// The area that the entities cover, or `None` if the view is too wide or too full for them.
    area: Option<Rect>,
    /// The area in view, or `None` if cells are too small to be entities.
    in_view: Option<Rect>,
    changes: ChangeCounts,
    generation: u64,
}

impl CellIndex {
    /// Returns the generations that have passed since `last`. An undo or a new pattern counts as 0.
    fn generations_since(&self, last: &Self) -> u64 {
        if self.follows(last) || self.changes.edits == last.changes.edits {
            self.generation.saturating_sub(last.generation)
        } else {
            0
        }
    }

    fn follows(&self, last: &Self) -> bool {
        self.changes.breaks == last.changes.breaks
    }

    fn covers(&self, (x, y): CellPosition) -> bool {
        self.area.is_some_and(|area| area.contains(x, y))
    }

    /// Gives each position in `alive` the entity that it had in `last`, or a new one. Returns the
    /// entities that are left over, whose cells have died or left the view.
    fn match_entities(
        &mut self,
        alive: Vec<CellPosition>,
        last: &Self,
        mut spawn: impl FnMut(CellPosition) -> Entity,
    ) -> Vec<(CellPosition, Entity)> {
        let mut gone = Vec::new();
        let mut known = last.cells.iter().copied().peekable();
        // Both lists are in reading order, so one pass matches them.
        for place @ (x, y) in alive {
            gone.extend(std::iter::from_fn(|| {
                known.next_if(|&((left, top), _)| (top, left) < (y, x))
            }));
            let same = known.next_if(|&(known, _)| known == place);
            self.cells
                .push(same.unwrap_or_else(|| (place, spawn(place))));
        }
        gone.extend(known);
        gone
    }
}

#[derive(SystemParam)]
struct CellEntities<'w, 's> {
    living: Query<'w, 's, &'static mut Cell>,
    ticks: Res<'w, Ticks>,
    pace: Res<'w, Pace>,
    commands: Commands<'w, 's>,
}

impl CellEntities<'_, '_> {
    fn age(&mut self, generations: u64) {
        for mut cell in &mut self.living {
            cell.age_generations = cell.age_generations.saturating_add(generations);
        }
    }

    /// Spawns a cell. One that has only come into view counts as settled if it lived a step ago.
    fn spawn(&mut self, place: CellPosition, was_in_view: bool, board: &LifeBoard) -> Entity {
        let was_alive = |before: &Universe| before.get(place.0, place.1);
        let is_old = !was_in_view && board.a_step_ago().is_some_and(was_alive);
        let cell = Cell {
            place,
            age_generations: if is_old { SETTLED_AGE } else { 0 },
            birth_tick: was_in_view.then_some(self.ticks.0),
        };
        self.commands.spawn(cell).id()
    }

    /// Removes a cell. One that dies in view fades out first, if there is time before the next step.
    fn despawn(&mut self, entity: Entity, is_in_view: bool) {
        let mut commands = self.commands.entity(entity);
        match self.living.get(entity) {
            Ok(&cell) if is_in_view && self.pace.change_ticks() > 0 => {
                let death_tick = self.ticks.0;
                commands
                    .remove::<Cell>()
                    .insert(Fading { cell, death_tick });
            }
            _ => commands.despawn(),
        }
    }
}

fn sync_cells(
    board: Single<(&LifeBoard, &BoardCamera, &mut CellIndex, &mut Trails), With<Shown>>,
    mut cells: CellEntities,
) {
    let (board, camera, mut index, mut trails) = board.into_inner();
    let in_view = camera.is_close().then(|| camera.visible());
    if (in_view, board.changes()) == (index.in_view, index.changes) {
        return;
    }
    let alive = in_view.and_then(|area| board.universe().cells_in(area, MAX_CELLS));
    let next = CellIndex {
        cells: Vec::new(),
        area: in_view.filter(|_| alive.is_some()),
        in_view,
        changes: board.changes(),
        generation: board.generation(),
    };
    let last = std::mem::replace(&mut *index, next);

    let (follows, elapsed) = (index.follows(&last), index.generations_since(&last));
    if !follows || index.area.is_none() {
        *trails = Trails::default();
    }
    if let Some(area) = index.area {
        trails.cover(area);
    }
    if elapsed > 0 {
        trails.fade();
        cells.age(elapsed);
    }
    let spawn = |place| cells.spawn(place, last.covers(place), board);
    for (place, entity) in index.match_entities(alive.unwrap_or_default(), &last, spawn) {
        if follows && elapsed > 0 {
            trails.mark(place);
        }
        cells.despawn(entity, index.covers(place));
    }
}

fn finish_fading(
    fading: Query<(Entity, &Fading)>,
    ticks: Res<Ticks>,
    pace: Res<Pace>,
    mut commands: Commands,
) {
    for (entity, fading) in &fading {
        if ticks.0 - fading.death_tick >= pace.change_ticks().into() {
            commands.entity(entity).try_despawn();
        }
    }
}

fn despawn_all(
    _: On<Remove, Shown>,
    board: Single<(&mut CellIndex, &mut Trails)>,
    cells: Query<Entity, Or<(With<Cell>, With<Fading>)>>,
    mut commands: Commands,
) {
    let (mut index, mut trails) = board.into_inner();
    (*index, *trails) = Default::default();
    for cell in &cells {
        commands.entity(cell).despawn();
    }
}
