//! The storm's options.

use std::path::PathBuf;

use clap::Args;

use super::ranges::number;

pub(super) const EXAMPLES: &str = "\
Examples:
  thunderhead storm --trees 200 --wind -20   a forest in a gale
  thunderhead storm --life gosper-gun        Life on the lake
  thunderhead storm --classic                the original look";

/// Lengths are in world units: the landscape is 1280 wide and 720 high.
#[derive(Args, Default, PartialEq)]
#[command(about = None, long_about = None)]
pub(super) struct StormArgs {
    /// Trees at the start, up to 2000 [default: 10]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(u16).range(..=2000))]
    pub trees: Option<u16>,

    /// Wind in m/s, from -30 to 30, positive to the right [default: 5]
    #[arg(long, value_name = "W", allow_negative_numbers = true, value_parser = number(-30.0..=30.0))]
    pub wind: Option<f32>,

    /// Rain, from 0 to 1 [default: 0.45]
    #[arg(long, value_name = "R", allow_negative_numbers = true, value_parser = number(0.0..=1.0))]
    pub rain: Option<f32>,

    /// How often the storm throws its own bolts, from 0 (never) to 1 [default: 0.5]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = number(0.0..=1.0))]
    pub strength: Option<f32>,

    /// How much bolts branch, from 0 to 1 [default: 0.5]
    #[arg(long, value_name = "B", allow_negative_numbers = true, value_parser = number(0.0..=1.0))]
    pub branching: Option<f32>,

    /// From 0 (sunset) through 0.5 (dusk) to 1 (night) [default: 0.5]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = number(0.0..=1.0))]
    pub time_of_day: Option<f32>,

    /// Start with this pattern on the lake: a file, a bundled name, an apgcode, or -
    #[arg(long, value_name = "PATTERN")]
    pub life: Option<PathBuf>,

    /// The s of the terrain's midpoint displacement, from 0 to 20 [default: 1]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = number(0.0..=20.0))]
    pub roughness: Option<f32>,

    /// The height of the ground around the mountains, from 0 to 720; water stands at 240 [default: 180]
    #[arg(long, value_name = "H", allow_negative_numbers = true, value_parser = number(0.0..=720.0))]
    pub ground: Option<f32>,

    /// The distance between the terrain's points, from 0.5 to 640 [default: 5]
    #[arg(long, value_name = "D", allow_negative_numbers = true, value_parser = number(0.5..=640.0))]
    pub spacing: Option<f32>,

    /// The width of the mountain range from foot to foot, from 1 to 5120; the landscape is 1280 wide [default: 900]
    #[arg(long, value_name = "W", allow_negative_numbers = true, value_parser = number(1.0..=5120.0))]
    pub range_width: Option<f32>,
}
