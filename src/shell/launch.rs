//! Puts the Bevy app together, with a window, with an off-screen picture, or with no picture.

use std::time::Duration;

use bevy::app::{ScheduleRunnerPlugin, TerminalCtrlCHandlerPlugin};
use bevy::audio::AudioPlugin;
use bevy::input::InputPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::state::app::StatesPlugin;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;

use super::options::Options;
use super::playthrough::{self, Outcome};
use super::scene::{Scene, SceneEntry, Scenes};
use super::seed::Seed;
use super::{output, picture, sound, startup_failure};

/// Errors only. A missing clipboard is no error here, nor a desktop that is slow to name its theme.
const LOG_FILTER: &str = "bevy_egui=off,sctk_adwaita=off,wgpu_hal=off";

/// Plays until the player quits or the script ends.
///
/// `set_up` inserts what the command line says about `first`, the scene to start in. It runs before
/// the engine starts, and finds only the options and the seed.
pub(crate) fn run(
    options: Options,
    scenes: &'static [SceneEntry],
    first: Scene,
    set_up: impl FnOnce(&mut App),
) -> anyhow::Result<()> {
    output::check_paths(&options)?;
    startup_failure::quiet_mesa();
    startup_failure::explain_instead_of_panicking();
    playthrough::quit_on_ctrl_c()?;
    let mut app = build(options, scenes, first, set_up);
    let outcome = app.world().resource::<Outcome>().clone();
    let exit = app.run();
    outcome.take()?;
    anyhow::ensure!(exit.is_success(), "the graphics device stopped working");
    Ok(())
}

pub(super) fn build(
    options: Options,
    scenes: &'static [SceneEntry],
    first: Scene,
    set_up: impl FnOnce(&mut App),
) -> App {
    let mut app = App::new();
    let has_picture = options.has_picture();
    app.insert_resource(options.seed.map_or_else(Seed::random, Seed))
        .insert_resource(options.clone())
        .insert_resource(Scenes(scenes));
    set_up(&mut app);

    if has_picture {
        add_rendering_engine(&mut app, &options);
    } else {
        add_minimal_engine(&mut app, &options);
    }
    app.insert_state(first).add_plugins(super::plugin);
    if has_picture {
        app.add_plugins(picture::plugin);
    }
    for entry in scenes {
        (entry.plugin)(&mut app);
        if has_picture {
            (entry.picture_plugin)(&mut app);
        }
    }
    app
}

/// Headless runs keep a `Window` entity too, so that scripts and panels find what they expect.
fn window_plugin(options: &Options) -> WindowPlugin {
    WindowPlugin {
        primary_window: Some(Window {
            title: "Thunderhead".into(),
            name: Some("thunderhead".into()),
            resolution: options.size.into(),
            ..default()
        }),
        // Closing the window is a `Quit`, which first saves what there is to save.
        close_when_requested: false,
        exit_condition: ExitCondition::DontExit,
        ..default()
    }
}

/// One thread more than Bevy would take, so that shaders compile two at a time on any machine.
fn task_pools() -> TaskPoolPlugin {
    let mut task_pool_options = TaskPoolOptions {
        min_total_threads: bevy::tasks::available_parallelism() + 1,
        ..default()
    };
    task_pool_options.async_compute.min_threads = 2;
    TaskPoolPlugin { task_pool_options }
}

fn add_minimal_engine(app: &mut App, options: &Options) {
    app.add_plugins((
        MinimalPlugins,
        InputPlugin,
        StatesPlugin,
        window_plugin(options),
        // The panels run here too, and egui keeps its fonts and shader as assets.
        AssetPlugin::default(),
    ))
    .init_asset::<Image>()
    .init_asset::<Shader>();
}

fn add_rendering_engine(app: &mut App, options: &Options) {
    let plugins = DefaultPlugins
        .set(window_plugin(options))
        .set(task_pools())
        .set(LogPlugin {
            level: Level::ERROR,
            filter: LOG_FILTER.into(),
            ..default()
        })
        .set(RenderPlugin {
            // A recording must not miss a shape whose shader is still being compiled.
            synchronous_pipeline_compilation: options.ends_with_script(),
            ..default()
        })
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<AudioPlugin>();
    if options.headless {
        app.add_plugins((
            plugins
                .disable::<WinitPlugin>()
                .disable::<PipelinedRenderingPlugin>(),
            ScheduleRunnerPlugin::run_loop(Duration::ZERO),
        ));
    } else {
        app.add_plugins(plugins);
        if !options.mute {
            app.add_plugins(sound::speaker::plugin);
        }
    }
}
