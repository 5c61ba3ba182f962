//! The commands.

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
}

/// Runs the command named on the command line.
pub fn run() -> anyhow::Result<()> {
    let cli = Cli::parse();
    match cli.command {
        Some(Command::Storm) | None => anyhow::bail!("this build has no scenes"),
    }
}
