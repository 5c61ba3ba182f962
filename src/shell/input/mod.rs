//! Turns what the window sends into action messages, by the table of bindings.

pub(crate) mod bindings;
pub(super) mod buttons;
pub(crate) mod clipboard;
mod dispatch;
pub(crate) mod focus;
pub(crate) mod keys;
pub(crate) mod pointer;
mod swipe;
pub(crate) mod touch;

use bevy::prelude::*;

use super::options::Options;
use super::schedule::InputSystems;

pub(super) fn plugin(app: &mut App) {
    let is_handheld = app.world().resource::<Options>().is_handheld;
    app.insert_resource(touch::UsesTouch(is_handheld))
        .init_resource::<touch::Fingers>()
        .init_resource::<bindings::Bindings>()
        .init_resource::<focus::UiFocus>()
        .init_resource::<pointer::Pointer>()
        .init_resource::<dispatch::Dispatcher>()
        .init_resource::<clipboard::PrivateClipboard>()
        .add_systems(
            RunFixedMainLoop,
            dispatch::dispatch.in_set(InputSystems::Read),
        );
}
