//! Starts the game in a scene, with what the command line says about it.

use std::io::Write;
use std::path::Path;

use anyhow::Context;
use bevy::prelude::*;

use super::files::{self, STANDARD, cannot_write};
use super::options::{self, SceneOptions};
use super::{pattern, standard_output, usage_error};
use crate::automation::plan::{Plan, is_gif};
use crate::automaton::Rule;
use crate::shell::options::{Drawing, Options, Quality};
use crate::shell::scene::Scene;
use crate::{app, atomic_file, scenes};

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
        .as_deref()
        .map(|path| pattern::open(path, None))
        .transpose()?;
    start(scenes::storm::SCENE, options, args.life.as_deref(), |app| {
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
    let pattern = match &args.pattern {
        Some(pattern) => pattern::open(pattern, args.rule)?,
        None => scenes::life::original_start(args.rule.unwrap_or(Rule::LIFE))?,
    };
    start(
        scenes::life::SCENE,
        options,
        args.pattern.as_deref(),
        |app| {
            app.insert_resource(scenes::life::FirstPattern(pattern));
        },
    )
}

pub(super) fn fractal(
    args: super::fractal::FractalArgs,
    options: SceneOptions,
) -> anyhow::Result<()> {
    let first = scenes::fractals::FirstExhibit(args.exhibit()?);
    start(scenes::fractals::SCENE, options, None, |app| {
        app.insert_resource(first);
    })
}

pub(super) fn maze(args: super::maze::MazeArgs, options: SceneOptions) -> anyhow::Result<()> {
    let setup = scenes::maze::Setup(args.maze()?);
    start(
        scenes::maze::SCENE,
        options,
        args.config.as_deref(),
        |app| {
            app.insert_resource(setup);
        },
    )
}

pub(super) fn dumbfire(
    _: super::dumbfire::DumbFireArgs,
    options: SceneOptions,
) -> anyhow::Result<()> {
    start(scenes::arcade::dumbfire::SCENE, options, None, |_| {})
}

pub(super) fn memory(args: super::memory::MemoryArgs, options: SceneOptions) -> anyhow::Result<()> {
    use scenes::arcade::memory::Rules;
    let mut rules = match &args.config {
        Some(path) => super::memory_config::read(path, args.width, args.height)?,
        None => Rules::sized(args.width, args.height).map_err(usage_error)?,
    };
    rules.timed = !args.untimed;
    start(
        scenes::arcade::memory::SCENE,
        options,
        args.config.as_deref(),
        |app| {
            app.insert_resource(rules);
        },
    )
}

/// `input` is the file that the scene was read from.
fn start(
    scene: Scene,
    flags: SceneOptions,
    input: Option<&Path>,
    set_up: impl FnOnce(&mut App),
) -> anyhow::Result<()> {
    let script = flags.play.as_deref().map(str::parse).transpose();
    let plan = Plan {
        script: script.map_err(usage_error)?,
        draw: flags.draw,
        screenshot: flags.screenshot,
        record: flags.record,
        record_sound: flags.record_sound,
        report: flags.report.is_some(),
    };
    check_files(&plan, input, flags.report.as_deref())?;
    let options = Options {
        seed: flags.seed,
        size: flags.size.map(UVec2::from),
        quality: flags.quality.map(|quality| match quality {
            options::Quality::Low => Quality::Low,
            options::Quality::High => Quality::High,
        }),
        classic: flags.classic,
        mute: flags.mute,
        calm: flags.calm,
        limit_flashes: !flags.no_flash_limiter,
        show_ui: !flags.no_ui,
        realtime: flags.realtime,
        headless: flags.headless,
        drawing: if flags.headless {
            plan.drawing()
        } else {
            Drawing::EveryFrame
        },
    };
    match app::run(options, plan, scene, set_up)?.zip(flags.report) {
        Some((report, path)) if path == Path::new(STANDARD) => {
            standard_output::print(|out| writeln!(out, "{report}"))
        }
        Some((report, path)) => atomic_file::write(&path, |file| writeln!(file, "{report}"))
            .with_context(cannot_write(&path)),
        None => Ok(()),
    }
}

fn check_files(plan: &Plan, input: Option<&Path>, report: Option<&Path>) -> anyhow::Result<()> {
    let scripted = plan.script.iter().flat_map(|script| script.files());
    let inputs = Vec::from_iter(input.into_iter().chain(scripted));
    let (gif, folder) = match plan.record.as_deref() {
        Some(path) if is_gif(path) => (Some(path), None),
        folder => (None, folder),
    };
    if let Some(folder) = folder {
        std::fs::create_dir_all(folder).with_context(cannot_write(folder))?;
    }
    let pictures = [plan.screenshot.as_deref(), gif];
    let outputs = [pictures, [plan.record_sound.as_deref(), report]];
    files::check(
        &inputs,
        &Vec::from_iter(outputs.into_iter().flatten().flatten()),
    )
}
