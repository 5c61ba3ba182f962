//! DumbFire's options, which are only those of every scene.

use clap::Args;

#[derive(Args)]
#[command(after_help = "Examples:
  thunderhead dumbfire             waves, power-ups and seven kinds of enemy
  thunderhead dumbfire --classic   the original: three kinds of ball, one a second")]
pub(super) struct DumbFireArgs {}
