//! Turns what the window sends into action messages, by the table of bindings.

pub(crate) mod bindings;
pub(crate) mod clipboard;
mod dispatch;
pub(super) mod focus;
pub(crate) mod keys;
pub(crate) mod pointer;

use bevy::prelude::*;

use super::schedule::InputSystems;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<bindings::Bindings>()
        .init_resource::<focus::UiFocus>()
        .init_resource::<pointer::Pointer>()
        .init_resource::<dispatch::Dispatcher>()
        .init_resource::<clipboard::PrivateClipboard>()
        .add_systems(
            RunFixedMainLoop,
            dispatch::dispatch.in_set(InputSystems::Read),
        );
}
