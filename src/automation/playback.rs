//! Takes a run from start to end: warming up, playing, and writing its outputs.

use std::time::Duration;

use bevy::ecs::message::MessageUpdateSystems;
use bevy::prelude::*;
use bevy::time::{TimeSystems, TimeUpdateStrategy};

use super::outputs;
use super::phase::Phase;
use super::plan::Plan;
use super::script::{self, Script};
use crate::platform::exit::ExitTasks;
use crate::platform::time::Metronome;
use crate::shell::clock::{TICK_S, TICKS_PER_S};
use crate::shell::input::InputQueue;
use crate::shell::job::Jobs;
use crate::shell::options::Options;
use crate::shell::picture::readiness::Readiness;
use crate::shell::power::StayAwake;
use crate::shell::quit::{Failure, HasQuit, LastFrame};
use crate::shell::unattended::frame_limit::FrameLimit;

/// egui needs a few frames to measure its panels before a script can click on them.
const WARM_UP_FRAMES: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    let options = app.world().resource::<Options>();
    let plan = app.world().resource::<Plan>();
    let script = (plan.script.clone()).or(options.headless.then(Script::one_tick));
    let warms_up = script.is_some() || plan.record.is_some();
    let waits = script.is_some() && !options.realtime;
    app.world_mut().resource_mut::<Jobs>().wait = waits;
    app.insert_resource(if warms_up {
        Phase::WarmingUp(0)
    } else {
        Phase::Playing
    })
    .add_systems(
        First,
        run_frame.after(MessageUpdateSystems).before(TimeSystems),
    );
    if let Some(script) = script {
        app.insert_resource(script).insert_resource(StayAwake);
    }
}

/// Decides whether this frame has a tick, and gives the tick its scripted input.
fn run_frame(world: &mut World, mut metronome: Local<Metronome>) {
    let failure = world.resource::<Failure>().clone();
    world.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    match *world.resource::<Phase>() {
        _ if failure.has_happened() => exit(world),
        Phase::WarmingUp(frames) => {
            let drawn = !world.resource::<Options>().draws_every_frame()
                || world.resource::<Readiness>().is_complete();
            let warm = frames >= WARM_UP_FRAMES && drawn;
            world.insert_resource(if warm {
                Phase::Playing
            } else {
                Phase::WarmingUp(frames + 1)
            });
        }
        Phase::Playing => failure.check(play(world, &mut metronome)),
        Phase::WritingOutputs => match outputs::finish(world) {
            Ok(false) => {}
            Ok(true) => exit(world),
            Err(error) => failure.check(Err(error)),
        },
    }
}

fn play(world: &mut World, metronome: &mut Metronome) -> anyhow::Result<()> {
    let headless = world.resource::<Options>().headless;
    let plan = world.resource::<Plan>();
    let ends_with_script = headless || plan.has_outputs();
    let records = plan.record.is_some();
    let script_ended = world.get_resource().is_some_and(Script::is_finished);
    if world.resource::<HasQuit>().get() || (script_ended && ends_with_script) {
        world.insert_resource(Phase::WritingOutputs);
        world.insert_resource(StayAwake);
        return Ok(());
    }
    if script_ended {
        world.remove_resource::<Script>();
        world.remove_resource::<StayAwake>();
        world.resource_mut::<Jobs>().wait = false;
    }
    let scripted = world.contains_resource::<Script>();
    if !scripted && !records {
        world.insert_resource(TimeUpdateStrategy::Automatic);
        return Ok(());
    }
    let fps = world.resource::<FrameLimit>().fps;
    let due = (fps.filter(|_| !headless && !records)).map_or(1, |fps| TICKS_PER_S.div_ceil(fps));
    // The script pauses while earlier input is still waiting for its tick.
    let ticks = match scripted && world.resource::<InputQueue>().is_empty() {
        true => script::play_frame(world, due)?,
        false => 1,
    };
    if ticks < due {
        world.resource_mut::<FrameLimit>().skip_once();
    }
    // The flash limits count ticks, so on a fast screen ticks must not outrun the clock.
    if !headless {
        metronome.wait(Duration::from_secs_f32(TICK_S) * ticks);
    }
    world.insert_resource(TimeUpdateStrategy::FixedTimesteps(ticks));
    Ok(())
}

fn exit(world: &mut World) {
    world.trigger(LastFrame);
    world.flush();
    world.resource::<ExitTasks>().run();
    world.write_message(AppExit::Success);
}
