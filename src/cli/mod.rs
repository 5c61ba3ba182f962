//! The commands.

mod evolve;
mod fractal;
mod maze;
mod progress;

use clap::{Args, Parser, Subcommand};

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    options: SceneOptions,
}

#[derive(Args)]
struct SceneOptions {
    /// Decides everything random [default: a random one]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Subcommand)]
enum Command {
    /// Watch the thunderstorm
    Storm,
    /// Explore a fractal with endless zoom, or export it
    Fractal(fractal::FractalArgs),
    /// Watch a maze being carved and walk it, or export it
    Maze(maze::MazeArgs),
    /// Run a Life pattern without a window
    Evolve(evolve::EvolveArgs),
}

/// Runs the command named on the command line.
pub fn run() -> anyhow::Result<()> {
    let cli = Cli::parse();
    let seed = cli.options.seed.unwrap_or_else(rand::random);
    match &cli.command {
        Some(Command::Fractal(args)) if let Some(path) = &args.export => args.export(path, seed),
        Some(Command::Maze(args)) if let Some(export) = &args.export => args.export(export, seed),
        Some(Command::Evolve(args)) => args.run(),
        _ => anyhow::bail!("this build has no scenes"),
    }
}

/// A mistake in the arguments that clap can't see by itself.
fn usage_error(message: impl std::fmt::Display) -> anyhow::Error {
    clap::Error::raw(
        clap::error::ErrorKind::ValueValidation,
        format!("{message}\n"),
    )
    .into()
}
