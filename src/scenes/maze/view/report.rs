//! The report's `maze` object.

use bevy::prelude::*;

use crate::automation::report::{AddReport, Object, object};
use crate::export::maze::Shape;
use crate::geometry::maze::Cell;
use crate::scenes::maze::SCENE;
use crate::scenes::maze::model::camera::MazeCamera;
use crate::scenes::maze::model::finish::{BestTime, Finish};
use crate::scenes::maze::model::making::{Carving, Finished};
use crate::scenes::maze::model::walker::Walker;
use crate::scenes::maze::model::{MazeLayout, Overlays, Setup};

pub(super) fn plugin(app: &mut App) {
    app.report(SCENE, "maze", report);
}

fn report(
    maze: Single<(
        &Walker,
        &Overlays,
        &MazeCamera,
        &MazeLayout,
        &BestTime,
        Option<&Finish>,
        Option<&Finished>,
        Option<&Carving>,
    )>,
    setup: Res<Setup>,
) -> Object {
    let (walker, overlays, camera, layout, best, finish, finished, carving) = *maze;
    let place = |Cell { x, y }| [x, y];
    let statistics = finished.map(|finished| finished.statistics);
    object! {
        "width": setup.size.width(),
        "height": setup.size.height(),
        "grid": setup.tiling.name(),
        "mask": setup.shape.as_ref().map(Shape::name),
        "cells": layout.cell_count(),
        "start": place(layout.start()),
        "player": place(walker.cell()),
        "exit": finished.map(|finished| place(finished.maze.exit())),
        "solved": walker.has_solved(),
        "algorithm": setup.algorithm.name(),
        "carved": carving.map_or(f64::from(finished.is_some()), |carving| carving.carver.progress()),
        "steps": walker.steps(),
        "seconds": walker.seconds(),
        "best_seconds": best.seconds,
        "new_best": finish.is_some_and(|finish| finish.is_new_best),
        "celebrating": finish.is_some_and(Finish::is_celebrated),
        "flood": overlays.flood.is_on,
        "solution": overlays.solution.is_on,
        "dead_ends": statistics.map(|statistics| statistics.dead_ends),
        "junctions": statistics.map(|statistics| statistics.junctions),
        "solution_length": statistics.map(|statistics| statistics.solution_length),
        "view": object! {"x": camera.centre().x, "y": camera.centre().y, "cell_px": camera.cell_px()},
    }
}
