//! Writes the report, the screenshot and the recordings once the run is over.

use bevy::prelude::*;

use super::plan::Plan;
use super::report::{self, FinalReport};
use super::{recording, sound_recording};
use crate::shell::picture::readiness::Readiness;
use crate::shell::quit::Failure;
use crate::shell::screenshot;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Step>();
}

#[derive(Resource, Default, Clone, Copy)]
enum Step {
    #[default]
    NotStarted,
    /// The renderer is catching up with the last tick.
    Drawing,
    Capturing,
}

/// Takes the next step toward writing everything. Call it once a frame until it returns `true`.
pub(super) fn finish(world: &mut World) -> anyhow::Result<bool> {
    let plan = world.resource::<Plan>().clone();
    match *world.resource::<Step>() {
        Step::NotStarted => {
            if plan.report {
                let report = report::gather(world)?;
                _ = world.resource::<FinalReport>().set(report);
            }
            world.resource::<Readiness>().start_over();
            if plan.screenshot.is_none() {
                world.insert_resource(Step::Capturing);
                return finish(world);
            }
            world.insert_resource(Step::Drawing);
        }
        Step::Drawing => {
            if let Some(path) = plan.screenshot
                && world.resource::<Readiness>().is_complete()
            {
                screenshot::capture(world, move |world, frame| {
                    let saved = screenshot::save(&frame, &path);
                    world.resource::<Failure>().check(saved);
                });
                world.insert_resource(Step::Capturing);
            }
        }
        Step::Capturing if screenshot::all_arrived(world) => {
            sound_recording::finish(world)?;
            return recording::finish(world).map(|()| true);
        }
        Step::Capturing => {}
    }
    Ok(false)
}
