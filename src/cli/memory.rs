//! Memory's options.

use std::path::PathBuf;

use clap::Args;

use crate::support::numbers::whole_in;

#[derive(Args)]
#[command(after_help = "Examples:
  thunderhead memory
  thunderhead memory --width 4 --height 3 --untimed
  thunderhead memory --config cardconfig.ini")]
pub(super) struct MemoryArgs {
    /// Columns of cards, from 2 to 10 [default: 6]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole_in(2..=10u32))]
    pub width: Option<u32>,

    /// Rows of cards, from 2 to 10 [default: 4]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole_in(2..=10u32))]
    pub height: Option<u32>,

    /// Take the size, the bonus and the penalty from a cardconfig.ini
    #[arg(long, value_name = "FILE.ini")]
    pub config: Option<PathBuf>,

    /// Play without the clock
    #[arg(long)]
    pub untimed: bool,
}
