//! Starts the game in a scene, with what the command line says about it.

use bevy::prelude::*;

use super::options::{self, SceneOptions};
use crate::automaton::{Rule, Universe};
use crate::scenes;
use crate::shell::launch;
use crate::shell::options::Options;
use crate::shell::scene::Scene;
use crate::shell::settings::Quality;

pub(super) fn storm(args: super::storm::StormArgs, options: SceneOptions) -> anyhow::Result<()> {
    use scenes::storm::model::{FirstTrees, terrain::Relief, weather::Weather};
    let (relief, weather) = (Relief::default(), Weather::default());
    let relief = Relief {
        roughness: args.roughness.unwrap_or(relief.roughness),
        ground: args.ground.unwrap_or(relief.ground),
        spacing: args.spacing.unwrap_or(relief.spacing),
        range_width: args.range_width.unwrap_or(relief.range_width),
    };
    let weather = Weather {
        wind: args.wind.unwrap_or(weather.wind),
        rain: args.rain.unwrap_or(weather.rain),
        strength: args.strength.unwrap_or(weather.strength),
        branching: args.branching.unwrap_or(weather.branching),
        time_of_day: args.time_of_day.unwrap_or(weather.time_of_day),
    };
    let trees = args
        .trees
        .map_or_else(default, |trees| FirstTrees(trees.into()));
    let pattern = args
        .life
        .map(|pattern| Universe::from_argument(pattern, None))
        .transpose()?;
    start(scenes::storm::SCENE, options, |app| {
        if let Some(pattern) = pattern {
            app.insert_resource(scenes::life::FirstPattern(pattern))
                .insert_resource(scenes::storm::LakeBoard::ON);
        }
        app.insert_resource(relief)
            .insert_resource(weather)
            .insert_resource(trees);
        scenes::storm::bake_clouds_ahead(app);
    })
}

pub(super) fn life(args: super::life::LifeArgs, options: SceneOptions) -> anyhow::Result<()> {
    let pattern = match args.pattern {
        Some(pattern) => Universe::from_argument(pattern, args.rule)?,
        None => scenes::life::original_start(args.rule.unwrap_or(Rule::LIFE))?,
    };
    start(scenes::life::SCENE, options, |app| {
        app.insert_resource(scenes::life::FirstPattern(pattern));
    })
}

pub(super) fn fractal(
    args: super::fractal::FractalArgs,
    options: SceneOptions,
) -> anyhow::Result<()> {
    let first = scenes::fractals::FirstExhibit(args.exhibit()?);
    start(scenes::fractals::SCENE, options, |app| {
        app.insert_resource(first);
    })
}

pub(super) fn maze(args: super::maze::MazeArgs, options: SceneOptions) -> anyhow::Result<()> {
    let setup = scenes::maze::Setup(args.settings()?);
    start(scenes::maze::SCENE, options, |app| {
        app.insert_resource(setup);
    })
}

pub(super) fn dumbfire(
    _: super::dumbfire::DumbFireArgs,
    options: SceneOptions,
) -> anyhow::Result<()> {
    start(scenes::dumbfire::SCENE, options, |_| {})
}

pub(super) fn memory(args: super::memory::MemoryArgs, options: SceneOptions) -> anyhow::Result<()> {
    use scenes::memory::Rules;
    let mut rules = match &args.config {
        Some(path) => Rules::read(path, args.width, args.height)?,
        None => Rules::sized(args.width, args.height).map_err(super::usage_error)?,
    };
    rules.timed = !args.untimed;
    start(scenes::memory::SCENE, options, |app| {
        app.insert_resource(rules);
    })
}

fn start(scene: Scene, flags: SceneOptions, set_up: impl FnOnce(&mut App)) -> anyhow::Result<()> {
    let script = flags
        .play
        .map(|text| text.parse())
        .transpose()
        .map_err(super::usage_error)?;
    let options = Options {
        seed: flags.seed,
        size: flags.size.into(),
        quality: flags.quality.map(|quality| match quality {
            options::Quality::Low => Quality::Low,
            options::Quality::High => Quality::High,
        }),
        classic: flags.classic,
        mute: flags.mute,
        calm: flags.calm,
        limit_flashes: !flags.no_flash_limiter,
        show_ui: !flags.no_ui,
        script,
        realtime: flags.realtime,
        headless: flags.headless,
        draw: flags.draw,
        screenshot: flags.screenshot,
        record: flags.record,
        record_sound: flags.record_sound,
        report: flags.report,
    };
    launch::run(options, scenes::ALL, scene, set_up)
}
