//! The keys that pause, change the scene and quit.

use bevy::prelude::*;

use super::clock::TogglePause;
use super::input::bindings::{AddBindings, Binding, Scope};
use super::quit::Quit;
use super::scene::{GoTo, Scenes};
use crate::platform::window::CAN_QUIT;

pub(super) fn plugin(app: &mut App) {
    let scenes = app.world().resource::<Scenes>().0;
    let number_keys = ('1'..='9').zip(scenes).map(|(digit, entry)| {
        Binding::key(digit, "go to a scene", GoTo(entry.scene)).without_button()
    });
    app.bind(Scope::Everywhere, [Binding::key('p', "pause", TogglePause)])
        .bind(Scope::Everywhere, number_keys);
}

/// Bound after the panels' keys, so that it comes last among the hints.
pub(super) fn bind_quit(app: &mut App) {
    let quit = Binding::key('q', "quit", Quit).hint();
    app.bind(Scope::Everywhere, CAN_QUIT.then_some(quit));
}
