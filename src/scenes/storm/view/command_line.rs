//! The command line that brings the present landscape and weather back.

use bevy::prelude::default;

use crate::scenes::storm::model::terrain::Relief;
use crate::scenes::storm::model::weather::Weather;
use crate::scenes::storm::model::{FirstTrees, Style};
use crate::shell::seed::Seed;

/// The seed, and every flag that is not at its default.
pub(super) fn command_line(
    style: Style,
    seed: Seed,
    trees: FirstTrees,
    relief: &Relief,
    weather: &Weather,
) -> String {
    let flags = |trees: FirstTrees, relief: &Relief, weather: &Weather| {
        [
            ("trees", trees.0 as f32),
            ("roughness", relief.roughness),
            ("ground", relief.ground),
            ("spacing", relief.spacing),
            ("range-width", relief.range_width),
            ("wind", weather.wind),
            ("rain", weather.rain),
            ("strength", weather.strength),
            ("branching", weather.branching),
            ("time-of-day", weather.time_of_day),
        ]
    };
    let defaults = flags(default(), &default(), &default());
    let changed = flags(trees, relief, weather)
        .into_iter()
        .filter(|flag| !defaults.contains(flag));
    let changed: String = changed
        .map(|(name, value)| format!(" --{name} {value}"))
        .collect();
    let classic = if style == Style::Classic {
        " --classic"
    } else {
        ""
    };
    format!("thunderhead --seed {}{classic}{changed}", seed.0)
}
