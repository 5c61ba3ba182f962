//! The Life workbench's options.

use clap::Args;

#[derive(Args)]
pub(super) struct LifeArgs {}
