//! `thunderhead evolve`: runs a Life pattern without a window.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::anyhow;
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::pattern::RuleArgs;
use super::standard_output::print;
use super::{files, progress};
use crate::automaton::{
    Bundled, Engine, Error, ErrorKind, Format, Identity, IdentityFields, Progress, Summary,
    Universe, parse_generations,
};
use crate::platform::console;

const MAX_THREADS: u64 = 1024;

#[derive(Args)]
pub(super) struct EvolveArgs {
    /// A pattern file, a bundled pattern's name, an apgcode, or - for standard input
    #[arg(required_unless_present = "list")]
    pattern: Option<PathBuf>,

    /// How many generations to run from the file's own, such as 1000, 2^30 or 1e9
    #[arg(long, short, value_name = "N", value_parser = parse_generations, allow_negative_numbers = true)]
    #[arg(required_unless_present_any = ["identify", "list"])]
    generations: Option<u64>,

    #[command(flatten)]
    rule: RuleArgs,

    /// All give the same cells. Rule tables and Larger than Life have only one
    #[arg(long, value_enum, ignore_case = true, default_value_t = EngineName::Auto)]
    engine: EngineName,

    /// Threads for the tile engine [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_THREADS))]
    threads: Option<u64>,

    /// The most memory that the engines may use
    #[arg(long, value_name = "MIB", default_value = "2048")]
    max_memory: NonZeroUsize,

    /// Saves the result as .rle, .cells, .lif or .mc, gzipped if .gz follows
    #[arg(long, short, value_name = "FILE", value_parser = parse_output)]
    output: Option<PathBuf>,

    /// Tells whether the result is a still life, an oscillator or a spaceship
    #[arg(long)]
    identify: bool,

    /// Prints the result as JSON
    #[arg(long)]
    json: bool,

    /// Lists the bundled patterns
    #[arg(long, conflicts_with_all = ["pattern", "json"])]
    list: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    /// Measures the other two as it goes, and switches
    Auto,
    /// Best for chaos
    Tiles,
    /// Best for regular patterns and long runs
    Hashlife,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    identity: Option<IdentityFields<'a>>,
}

impl EvolveArgs {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let Some(pattern) = &self.pattern else {
            return print(list_bundled);
        };
        let mut universe = super::pattern::open(pattern, &self.rule.finder(Some(pattern), None)?)?;
        self.configure(&mut universe);
        if let Some(path) = &self.output {
            // It may be the pattern's own file, which has been read by now.
            files::check(&[], &[path])?;
        }

        let work = Progress::default();
        let generations = self.generations.unwrap_or(0);
        let done = || work.generations_done();
        progress::with_bar("generations", Some(generations), done, || {
            universe.advance_with(generations, &work)
        })
        .map_err(with_advice)?;
        if let Some(path) = &self.output {
            files::clean_up_on_signal();
            universe.save(path)?;
            if let Some(warning) = universe.warning_for(Format::from_path(path)?) {
                console::complain("warning", format_args!("{}: {warning}", path.display()));
            }
        }
        let identify = || {
            progress::with_bar("generations searched", None, done, || {
                universe.identify_with(&work)
            })
        };
        let identity = self
            .identify
            .then(identify)
            .transpose()
            .map_err(with_advice)?;

        print(|out| {
            if !self.json {
                return describe(&universe, identity.as_ref(), out);
            }
            serde_json::to_writer(
                &mut *out,
                &Report {
                    summary: universe.summary(),
                    identity: identity.as_ref().map(IdentityFields::from),
                },
            )?;
            writeln!(out)
        })
    }

    fn configure(&self, universe: &mut Universe) {
        universe.set_engine(match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Tiles => Engine::Tiles,
            EngineName::Hashlife => Engine::HashLife,
        });
        universe.set_max_memory(self.max_memory.get().saturating_mul(1 << 20));
        if let Some(threads) = self
            .threads
            .and_then(|threads| NonZeroUsize::new(threads as usize))
        {
            universe.set_threads(threads);
        }
    }
}

fn with_advice(error: Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::OutOfMemory => {
            anyhow!("{error}. --max-memory sets the cap, and --engine the engine")
        }
        _ => error.into(),
    }
}

fn describe(
    universe: &Universe,
    identity: Option<&Identity>,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "rule        {}", universe.rule())?;
    writeln!(out, "generation  {}", universe.generation())?;
    writeln!(out, "population  {}", universe.population())?;
    if let Some(bounds) = universe.bounds() {
        writeln!(
            out,
            "bounds      {} x {} at ({}, {})",
            bounds.width, bounds.height, bounds.x, bounds.y
        )?;
    }
    if let Some(identity) = identity {
        writeln!(out, "identity    {identity}")?;
    }
    identity
        .and_then(Identity::apgcode)
        .map_or(Ok(()), |code| writeln!(out, "apgcode     {code}"))
}

fn list_bundled(out: &mut dyn Write) -> io::Result<()> {
    Bundled::all().iter().try_for_each(|bundled| {
        let credit = bundled
            .credit()
            .map(|credit| format!(" ({credit})"))
            .unwrap_or_default();
        writeln!(
            out,
            "{:<19}{:<16}{}{credit}",
            bundled.name,
            bundled.category.label(),
            bundled.title()
        )
    })
}

fn parse_output(text: &str) -> Result<PathBuf, Error> {
    Format::from_path(text).map(|_| text.into())
}
