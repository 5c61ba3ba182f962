//! The window, and the one camera that looks into it.

use bevy::camera::RenderTargetInfo;
use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy::window::WindowMode;
use bevy_egui::PrimaryEguiContext;
use bevy_egui::input::WindowToEguiContextMap;

use super::input::bindings::{AddBindings, Binding, Scope};
use super::options::Options;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ToggleFullScreen>()
        .bind(
            Scope::Everywhere,
            [Binding::key(Key::F11, "full screen", ToggleFullScreen)],
        )
        .add_systems(PreStartup, spawn_camera)
        .add_systems(Update, toggle_full_screen);
    if !app.world().resource::<Options>().has_picture() {
        app.add_systems(
            PreUpdate,
            measure_window.before(bevy_egui::EguiPreUpdateSet::InitContexts),
        );
    }
}

#[derive(Message, Clone)]
struct ToggleFullScreen;

fn spawn_camera(
    window: Single<Entity, With<Window>>,
    mut routes: ResMut<WindowToEguiContextMap>,
    mut commands: Commands,
) {
    let camera = commands
        .spawn((Name::new("Camera"), Camera2d, PrimaryEguiContext))
        .id();
    // egui finds this route by itself only when the camera draws to the window.
    routes
        .window_to_contexts
        .entry(*window)
        .or_default()
        .insert(camera);
    routes.context_to_window.insert(camera, *window);
}

/// egui lays out by the camera's size, which the renderer would otherwise fill in.
fn measure_window(window: Single<&Window>, mut camera: Single<&mut Camera>) {
    camera.computed.target_info = Some(RenderTargetInfo {
        physical_size: window.physical_size(),
        scale_factor: window.scale_factor(),
    });
}

fn toggle_full_screen(
    mut requests: MessageReader<ToggleFullScreen>,
    mut window: Single<&mut Window>,
) {
    for _ in requests.read() {
        window.mode = match window.mode {
            WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            _ => WindowMode::Windowed,
        };
    }
}
