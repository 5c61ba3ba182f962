//! The report's `maze` object.

use bevy::prelude::*;

use crate::automation::report::{AddReport, Object, object};
use crate::geometry::maze::Cell;
use crate::scenes::maze::SCENE;
use crate::scenes::maze::model::camera::MazeCamera;
use crate::scenes::maze::model::making::{Carving, Finished};
use crate::scenes::maze::model::walker::Walker;
use crate::scenes::maze::model::{Overlays, Setup};

pub(super) fn plugin(app: &mut App) {
    app.report(SCENE, "maze", report);
}

fn report(
    maze: Single<(
        &Walker,
        &Overlays,
        &MazeCamera,
        Option<&Finished>,
        Option<&Carving>,
    )>,
    setup: Res<Setup>,
) -> Object {
    let (walker, overlays, camera, finished, carving) = *maze;
    let place = |Cell { x, y }| [x, y];
    let statistics = finished.map(|finished| finished.statistics);
    object! {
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
        "view": object! {"x": camera.centre().x, "y": camera.centre().y, "cell_px": camera.cell_px()},
    }
}
