//! The report's `life` object.

use bevy::prelude::*;
use serde_json::{Number, Value, json};

use crate::automaton::Rect as Cells;
use crate::scenes::life::controller::errands::Errands;
use crate::scenes::life::model::cell::Cell;
use crate::scenes::life::model::hand::{Ghost, Hand};
use crate::scenes::life::{Board, Lens, OnShow, Pace};
use crate::shell::viewport::Viewport;

const MAX_CELLS_LISTED: usize = 10_000;

/// Null while the board is not on show.
pub(crate) fn report(world: &mut World) -> Value {
    let cell_entities = world.query::<&Cell>().iter(world).count();
    let Ok((board, lens)) = world
        .query_filtered::<(&Board, &Lens), With<OnShow>>()
        .single(world)
    else {
        return Value::Null;
    };
    let centre = lens.position_at(world.resource::<Viewport>().window() / 2.0);
    let [x, y] = centre.map(|along| along.to_string().parse::<Number>().ok());
    let area =
        |area: Cells| json!({"x": area.x, "y": area.y, "width": area.width, "height": area.height});
    let pace = world.resource::<Pace>();

    let mut report = json!(board.universe().summary());
    if let Some(cells) = board
        .universe()
        .cells_in(Cells::EVERYTHING, MAX_CELLS_LISTED)
    {
        report["cells"] = json!(cells);
    }
    report["cell_entities"] = json!(cell_entities);
    report["view"] = json!({"x": x, "y": y, "cell_px": lens.cell_px()});
    report["running"] = json!(pace.is_running());
    report["speed"] = json!({"steps_per_second": pace.speed.steps_per_s(), "step": pace.speed.generations_per_step()});
    report["selection"] = json!(board.selection().map(area));
    report["ghost"] = json!(
        world
            .resource::<Hand>()
            .ghost
            .as_ref()
            .and_then(Ghost::footprint)
            .map(area)
    );
    report["identity"] = json!(world.resource::<Errands>().identity_of(board));
    report
}
