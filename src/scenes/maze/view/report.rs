//! The report's `maze` object.

use bevy::prelude::*;
use serde_json::{Value, json};

use crate::geometry::maze::Cell;
use crate::scenes::maze::SCENE;
use crate::scenes::maze::model::lens::Lens;
use crate::scenes::maze::model::making::{Carving, Finished};
use crate::scenes::maze::model::walker::Walker;
use crate::scenes::maze::model::{Overlays, Setup};
use crate::shell::output::report::AddReport;

pub(super) fn plugin(app: &mut App) {
    app.report(SCENE, "maze", report);
}

fn report(
    maze: Single<(
        &Walker,
        &Overlays,
        &Lens,
        Option<&Finished>,
        Option<&Carving>,
    )>,
    setup: Res<Setup>,
) -> Value {
    let (walker, overlays, lens, finished, carving) = *maze;
    let place = |Cell { x, y }| [x, y];
    let statistics = finished.map(|finished| finished.statistics);
    json!({
        "width": setup.size.width(),
        "height": setup.size.height(),
        "player": place(walker.cell()),
        "exit": finished.map(|finished| place(finished.maze.exit())),
        "solved": walker.has_solved(),
        "algorithm": setup.algorithm.name(),
        "carved": carving.map_or(f64::from(finished.is_some()), |carving| carving.carver.progress()),
        "steps": walker.steps(),
        "seconds": walker.seconds(),
        "flood": overlays.flood.is_on,
        "solution": overlays.solution.is_on,
        "dead_ends": statistics.map(|statistics| statistics.dead_ends),
        "junctions": statistics.map(|statistics| statistics.junctions),
        "solution_length": statistics.map(|statistics| statistics.solution_length),
        "view": {"x": lens.centre().x, "y": lens.centre().y, "cell_px": lens.cell_px()},
    })
}
