//! The Life workbench's options.

use std::path::PathBuf;

use clap::Args;

use super::pattern::RuleArgs;

const EXAMPLES: &str = "\
Examples:
  thunderhead life                         the 29 cells that it all began with
  thunderhead life gosper-gun              a bundled pattern; L in the game shows them all
  thunderhead life breeder.mc.gz           any pattern file
  thunderhead life xq4_153                 an apgcode
  thunderhead life replicator --classic    black on white
  thunderhead life wireworld               another rule, with states to draw in
  thunderhead life --rule B3/S23:T60,40    on a torus; R fills it with a soup";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct LifeArgs {
    /// A pattern file, a bundled pattern's name, an apgcode, a soup's code, or - for standard input
    pub pattern: Option<PathBuf>,

    #[command(flatten)]
    pub rule: RuleArgs,
}
