//! Ends the run, when the player asks or something fails.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy::window::{WindowCloseRequested, WindowDestroyed};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HasQuit>()
        .init_resource::<Failure>()
        .add_message::<Quit>()
        // This runs in a tick, so that the keys pressed just before quitting have acted.
        .add_systems(FixedLast, quit_on_request);
}

/// Asks to end the run.
#[derive(Message, Clone)]
pub(crate) struct Quit;

/// Triggered once a run that ends in good order has had its last tick, before the exit tasks.
#[derive(Event)]
pub(crate) struct LastFrame;

/// Whether the run has been asked to end. Clones share it, so another thread can set it too.
#[derive(Resource, Clone, Default)]
pub(crate) struct HasQuit(Arc<AtomicBool>);

impl HasQuit {
    pub fn get(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub fn set(&self) {
        self.0.store(true, Relaxed);
    }
}

/// Holds the error that ends the run, if there is one. It is shared, since `App::run` consumes the
/// world.
#[derive(Resource, Clone, Default)]
pub(crate) struct Failure(Arc<Mutex<Option<anyhow::Error>>>);

impl Failure {
    /// Ends the run if `result` is an error.
    pub fn check(&self, result: anyhow::Result<()>) {
        if let (Err(error), Ok(mut failure)) = (result, self.0.lock()) {
            failure.get_or_insert(error);
        }
    }

    pub fn has_happened(&self) -> bool {
        self.0.lock().is_ok_and(|failure| failure.is_some())
    }

    /// Returns the error, if there is one, and forgets it.
    pub fn take(&self) -> anyhow::Result<()> {
        self.0
            .lock()
            .ok()
            .and_then(|mut failure| failure.take())
            .map_or(Ok(()), Err)
    }
}

fn quit_on_request(
    mut quits: MessageReader<Quit>,
    mut closes: MessageReader<WindowCloseRequested>,
    mut destroyed: MessageReader<WindowDestroyed>,
    has_quit: Res<HasQuit>,
) {
    if quits.read().count() + closes.read().count() + destroyed.read().count() > 0 {
        has_quit.set();
    }
}
