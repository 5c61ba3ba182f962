//! A run from start to end: warming up, playing, and writing what was asked for.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::ecs::message::MessageUpdateSystems;
use bevy::prelude::*;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy::window::WindowCloseRequested;

use super::input::bindings::{AddBindings, Binding, Scope};
use super::job::Jobs;
use super::options::Options;
use super::output;
use super::picture::readiness::Readiness;
use super::script::{self, Script};

/// egui needs a few frames to measure its panels before a script can click on them.
const WARM_UP_FRAMES: u32 = 3;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) fn plugin(app: &mut App) {
    let options = app.world().resource::<Options>();
    let script = options
        .script
        .clone()
        .or(options.headless.then(Script::one_tick));
    let warms_up = script.is_some() || options.record.is_some();
    app.insert_resource(if warms_up {
        Phase::WarmingUp(0)
    } else {
        Phase::Playing
    })
    .init_resource::<Outcome>()
    .init_resource::<HasQuit>()
    .init_resource::<Readiness>()
    .add_message::<Quit>()
    .bind(Scope::Everywhere, [Binding::key('q', "quit", Quit).hint()])
    .add_systems(
        First,
        direct.after(MessageUpdateSystems).before(TimeSystems),
    )
    // In a tick, so that keys pressed just before Q have acted.
    .add_systems(FixedLast, notice_quit);
    if let Some(script) = script {
        app.insert_resource(script);
    }
}

/// Asks to end the run.
#[derive(Message, Clone)]
pub(crate) struct Quit;

/// Triggered once as the run ends: the last chance to save.
#[derive(Event)]
pub(crate) struct Closing;

#[derive(Resource, Default)]
pub(super) struct HasQuit(pub bool);

/// Time stands still in every phase but `Playing`.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// With the number of frames so far.
    WarmingUp(u32),
    Playing,
    WritingOutputs,
}

/// Why the run failed, if it did. It is shared, since `App::run` consumes the world.
#[derive(Resource, Clone, Default)]
pub(super) struct Outcome(Arc<Mutex<Option<anyhow::Error>>>);

impl Outcome {
    /// Ends the run if `result` is an error.
    pub fn check(&self, result: anyhow::Result<()>) {
        if let (Err(error), Ok(mut failure)) = (result, self.0.lock()) {
            failure.get_or_insert(error);
        }
    }

    fn has_failed(&self) -> bool {
        self.0.lock().is_ok_and(|failure| failure.is_some())
    }

    pub fn take(&self) -> anyhow::Result<()> {
        self.0
            .lock()
            .ok()
            .and_then(|mut failure| failure.take())
            .map_or(Ok(()), Err)
    }
}

/// The first Ctrl-C quits as Q does. The second does not wait.
pub(super) fn quit_on_ctrl_c() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
    })
}

fn notice_quit(
    mut quits: MessageReader<Quit>,
    mut closes: MessageReader<WindowCloseRequested>,
    mut has_quit: ResMut<HasQuit>,
) {
    let requests = quits.read().count() + closes.read().count();
    has_quit.0 |= requests > 0 || INTERRUPTED.load(Ordering::Relaxed);
}

/// Decides whether this frame has a tick, and gives the tick its scripted input.
fn direct(world: &mut World) {
    let outcome = world.resource::<Outcome>().clone();
    world.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    match *world.resource::<Phase>() {
        _ if outcome.has_failed() => exit(world),
        Phase::WarmingUp(frames) => {
            let drawn = !world.resource::<Options>().draws_every_tick()
                || world.resource::<Readiness>().is_complete();
            let warm = frames >= WARM_UP_FRAMES && drawn;
            world.insert_resource(if warm {
                Phase::Playing
            } else {
                Phase::WarmingUp(frames + 1)
            });
        }
        Phase::Playing => outcome.check(play(world)),
        Phase::WritingOutputs => match output::finish(world) {
            Ok(false) => {}
            Ok(true) => exit(world),
            Err(error) => outcome.check(Err(error)),
        },
    }
}

fn play(world: &mut World) -> anyhow::Result<()> {
    let options = world.resource::<Options>();
    let (ends_with_script, records) = (options.ends_with_script(), options.record.is_some());
    let script_ended = world
        .get_resource::<Script>()
        .is_some_and(Script::is_finished);
    if world.resource::<HasQuit>().0 || (script_ended && ends_with_script) {
        world.insert_resource(Phase::WritingOutputs);
        return Ok(());
    }
    if script_ended {
        world.remove_resource::<Script>();
        world.resource_mut::<Jobs>().wait = false;
    }
    let scripted = world.contains_resource::<Script>();
    world.insert_resource(if scripted || records {
        TimeUpdateStrategy::FixedTimesteps(1)
    } else {
        TimeUpdateStrategy::Automatic
    });
    if scripted {
        script::play_tick(world)?;
    }
    Ok(())
}

fn exit(world: &mut World) {
    world.trigger(Closing);
    world.flush();
    world.write_message(AppExit::Success);
}
