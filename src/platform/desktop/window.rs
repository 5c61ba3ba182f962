//! What only the window system knows.

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WINIT_WINDOWS, WinitUserEvent};

/// The key of shortcuts such as copy and paste: its name, its position and its meaning.
pub(crate) const COMMAND_KEY: (&str, KeyCode, Key) = if cfg!(target_os = "macos") {
    ("Cmd", KeyCode::SuperLeft, Key::Super)
} else {
    ("Ctrl", KeyCode::ControlLeft, Key::Control)
};

/// Windows shrinks a minimised window to nothing. X11 sends no event at all, and has to be asked.
/// For the main thread only.
pub(crate) fn is_minimised(entity: Entity, window: &Window) -> bool {
    let ask = || WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.is_minimized());
    window.physical_size().min_element() == 0 || (!window.focused && ask() == Some(true))
}

/// Gives a function that makes a resting window run a frame, from any thread.
pub(crate) fn waker(world: &World) -> impl Fn() + Send + use<> {
    let proxy = world.get_resource::<EventLoopProxyWrapper>();
    let proxy = proxy.map(|proxy| (**proxy).clone());
    move || {
        _ = proxy
            .as_ref()
            .map(|proxy| proxy.send_event(WinitUserEvent::WakeUp));
    }
}
