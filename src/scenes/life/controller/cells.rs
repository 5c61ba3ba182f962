//! Keeps a `Cell` entity for each live cell in view, in step with the engine.

use bevy::prelude::*;

use super::Settle;
use crate::automaton::Rect;
use crate::scenes::life::model::Place;
use crate::scenes::life::model::board::{Board, OnShow, Stamp};
use crate::scenes::life::model::cell::{Cell, Fading, SETTLED_AGE, Trails};
use crate::scenes::life::model::lens::Lens;
use crate::scenes::life::model::pace::Pace;
use crate::shell::clock::Ticks;

/// With smaller cells, or more of them, there are no entities, and the picture is of density.
const MIN_CELL_PX: f64 = 2.5;
const MAX_CELLS: usize = 50_000;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<OnShow, Roll>()
        .register_required_components::<OnShow, Trails>()
        .add_observer(dismiss_all)
        .add_systems(
            FixedUpdate,
            (finish_fading, call_the_roll).chain().in_set(Settle::Cells),
        );
}

/// The `Cell` entities, and the board that they were last matched with.
#[derive(Component, Default)]
struct Roll {
    /// In reading order.
    cells: Vec<(Place, Entity)>,
    /// What they cover. `None` if the view is too wide for entities.
    area: Option<Rect>,
    asked: Option<Rect>,
    stamp: Stamp,
    generation: u64,
}

fn call_the_roll(
    board: Single<(&Board, &Lens, &mut Roll, &mut Trails), With<OnShow>>,
    mut cells: Query<&mut Cell>,
    (ticks, pace): (Res<Ticks>, Res<Pace>),
    mut commands: Commands,
) {
    let (board, lens, mut roll, mut trails) = board.into_inner();
    let asked = (lens.cell_px() >= MIN_CELL_PX).then(|| lens.visible());
    if (asked, board.stamp()) == (roll.asked, roll.stamp) {
        return;
    }
    let alive = asked.and_then(|area| board.universe().cells_in(area, MAX_CELLS));
    let area = asked.filter(|_| alive.is_some());
    let next = Roll {
        cells: Vec::new(),
        area,
        asked,
        stamp: board.stamp(),
        generation: board.generation(),
    };
    let last = std::mem::replace(&mut *roll, next);

    let follows = last.stamp.lineage == roll.stamp.lineage;
    let elapsed = if follows || last.stamp.edition == roll.stamp.edition {
        roll.generation.saturating_sub(last.generation)
    } else {
        0
    };
    if !follows || area.is_none() {
        *trails = Trails::default();
    }
    area.into_iter().for_each(|area| trails.cover(area));
    if elapsed > 0 {
        trails.cool();
        cells
            .iter_mut()
            .for_each(|mut cell| cell.age = cell.age.saturating_add(elapsed));
    }

    let within = |area: Option<Rect>, (x, y): Place| area.is_some_and(|area| area.contains(x, y));
    let mut dead = Vec::new();
    let mut known = last.cells.into_iter().peekable();
    for place @ (x, y) in alive.unwrap_or_default() {
        dead.extend(std::iter::from_fn(|| {
            known.next_if(|&((left, top), _)| (top, left) < (y, x))
        }));
        let entity = known
            .next_if(|known| known.0 == place)
            .map(|known| known.1)
            .unwrap_or_else(|| {
                let born = within(last.area, place).then_some(ticks.0);
                let is_new =
                    born.is_some() || !board.a_step_ago().is_some_and(|before| before.get(x, y));
                commands
                    .spawn(Cell {
                        place,
                        age: if is_new { 0 } else { SETTLED_AGE },
                        born,
                    })
                    .id()
            });
        roll.cells.push((place, entity));
    }
    for (place, entity) in dead.into_iter().chain(known) {
        let was_seen = within(area, place);
        if was_seen && follows && elapsed > 0 {
            trails.mark(place);
        }
        match cells.get(entity) {
            Ok(&cell) if was_seen && pace.change_ticks() > 0 => {
                commands.entity(entity).remove::<Cell>().insert(Fading {
                    cell,
                    died: ticks.0,
                });
            }
            _ => commands.entity(entity).despawn(),
        }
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

fn dismiss_all(
    _: On<Remove, OnShow>,
    board: Single<(&mut Roll, &mut Trails)>,
    cells: Query<Entity, Or<(With<Cell>, With<Fading>)>>,
    mut commands: Commands,
) {
    let (mut roll, mut trails) = board.into_inner();
    (*roll, *trails) = Default::default();
    cells
        .iter()
        .for_each(|cell| commands.entity(cell).despawn());
}
