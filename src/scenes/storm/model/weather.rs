//! The weather that the player sets, and the air that follows it.

use bevy::prelude::*;

pub(crate) const MAX_WIND_M_PER_S: f32 = 30.0;
/// The time in which the air takes up a new wind: quick, but no jolt.
const WIND_RESPONSE_S: f32 = 0.25;

#[derive(Resource, Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Weather {
    /// In m/s, positive to the right. The others are from 0 to 1.
    pub wind: f32,
    pub rain: f32,
    /// How often the storm throws its own bolts.
    pub strength: f32,
    pub branching: f32,
    /// From sunset through dusk to night.
    pub time_of_day: f32,
}

impl Default for Weather {
    fn default() -> Self {
        Self {
            wind: 5.0,
            rain: 0.45,
            strength: 0.5,
            branching: 0.5,
            time_of_day: 0.5,
        }
    }
}

#[derive(Resource, Default)]
pub(crate) struct Air {
    /// Since this landscape was made, without the pauses.
    pub elapsed_s: f64,
    /// In m/s, with its gusts.
    pub wind: f32,
    /// How far the wind has carried the air.
    pub drift_m: f64,
}

impl Air {
    pub fn new(weather: &Weather) -> Self {
        Self {
            wind: weather.wind,
            ..default()
        }
    }

    pub fn blow(&mut self, weather: &Weather, step_s: f32) {
        self.elapsed_s += f64::from(step_s);
        // Two waves whose periods never line up.
        let gust = 0.16 * (self.elapsed_s * 0.53).sin() + 0.1 * (self.elapsed_s * 1.37).sin();
        self.wind += (weather.wind * (1.0 + gust as f32) - self.wind) * step_s / WIND_RESPONSE_S;
        self.drift_m += f64::from(self.wind * step_s);
    }
}
