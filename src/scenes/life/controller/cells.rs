//! Keeps a `Cell` entity for each live cell in view, in step with the engine.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Settle;
use crate::automaton::{Rect, Universe};
use crate::scenes::life::model::Place;
use crate::scenes::life::model::board::{LifeBoard, Shown, Stamp};
use crate::scenes::life::model::camera::BoardCamera;
use crate::scenes::life::model::cell::{Cell, Fading, SETTLED_AGE, Trails};
use crate::scenes::life::model::pace::Pace;
use crate::shell::clock::Ticks;

/// With more cells in view there are no entities, and all are drawn alike.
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

/// The `Cell` entities, and the board that they were last matched with.
#[derive(Component, Default)]
struct CellIndex {
    /// In reading order.
    cells: Vec<(Place, Entity)>,
    /// What they cover. `None` if the view is too wide for entities.
    area: Option<Rect>,
    /// What they would cover, however many they were.
    asked: Option<Rect>,
    stamp: Stamp,
    generation: u64,
}

impl CellIndex {
    /// The generations from `last` to this one. None pass in an undo, or when a file is opened.
    fn generations_since(&self, last: &Self) -> u64 {
        if self.follows(last) || self.stamp.edition == last.stamp.edition {
            self.generation.saturating_sub(last.generation)
        } else {
            0
        }
    }

    fn follows(&self, last: &Self) -> bool {
        self.stamp.lineage == last.stamp.lineage
    }

    fn covers(&self, (x, y): Place) -> bool {
        self.area.is_some_and(|area| area.contains(x, y))
    }

    /// Lists `alive` with the entities that `last` had for them, or new ones. Gives those left over.
    fn match_entities(
        &mut self,
        alive: Vec<Place>,
        last: &Self,
        mut spawn: impl FnMut(Place) -> Entity,
    ) -> Vec<(Place, Entity)> {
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
struct Cells<'w, 's> {
    living: Query<'w, 's, &'static mut Cell>,
    ticks: Res<'w, Ticks>,
    pace: Res<'w, Pace>,
    commands: Commands<'w, 's>,
}

impl Cells<'_, '_> {
    fn age(&mut self, generations: u64) {
        for mut cell in &mut self.living {
            cell.age = cell.age.saturating_add(generations);
        }
    }

    /// A cell whose place was not in view may have been there for long.
    fn spawn(&mut self, place: Place, was_in_view: bool, board: &LifeBoard) -> Entity {
        let was_alive = |before: &Universe| before.get(place.0, place.1);
        let is_old = !was_in_view && board.a_step_ago().is_some_and(was_alive);
        let cell = Cell {
            place,
            age: if is_old { SETTLED_AGE } else { 0 },
            born: was_in_view.then_some(self.ticks.0),
        };
        self.commands.spawn(cell).id()
    }

    /// One that dies in view fades, if there is time before the next step.
    fn despawn(&mut self, entity: Entity, is_in_view: bool) {
        let mut commands = self.commands.entity(entity);
        match self.living.get(entity) {
            Ok(&cell) if is_in_view && self.pace.change_ticks() > 0 => {
                let died = self.ticks.0;
                commands.remove::<Cell>().insert(Fading { cell, died });
            }
            _ => commands.despawn(),
        }
    }
}

fn sync_cells(
    board: Single<(&LifeBoard, &BoardCamera, &mut CellIndex, &mut Trails), With<Shown>>,
    mut cells: Cells,
) {
    let (board, camera, mut index, mut trails) = board.into_inner();
    let asked = camera.is_close().then(|| camera.visible());
    if (asked, board.stamp()) == (index.asked, index.stamp) {
        return;
    }
    let alive = asked.and_then(|area| board.universe().cells_in(area, MAX_CELLS));
    let next = CellIndex {
        cells: Vec::new(),
        area: asked.filter(|_| alive.is_some()),
        asked,
        stamp: board.stamp(),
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
        trails.cool();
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
        if ticks.0 - fading.died >= pace.change_ticks().into() {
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
    cells
        .iter()
        .for_each(|cell| commands.entity(cell).despawn());
}
