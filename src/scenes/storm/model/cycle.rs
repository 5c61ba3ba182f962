//! The life of a storm: it builds, rages and passes, and after a clear spell the next one builds.

use std::ops::Range;

use bevy::prelude::*;
use rand::RngExt;
use serde::Serialize;

use super::land::{Climate, Composition};
use super::weather::{MAX_WIND_M_PER_S, Weather};
use crate::shell::seed::Seed;
use crate::support::curves::smoothstep;

const CYCLE_S: Range<f32> = 600.0..1200.0;
/// A later storm's wind, rain and lightning are scaled by a factor from this range.
const VIGOUR: Range<f32> = 0.75..1.45;
/// The sky takes about this long to adjust when the player skips to another phase.
const RESPONSE_S: f32 = 2.5;
/// Squalls and bursts of bolts come roughly this far apart.
const SWELL_S: f64 = 23.0;
const WETTING_S: f32 = 25.0;
const DRYING_S: f32 = 200.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Phase {
    Building,
    #[default]
    Storm,
    Passing,
    Clear,
}

impl Phase {
    pub const ALL: [Self; 4] = [Self::Building, Self::Storm, Self::Passing, Self::Clear];

    pub fn name(self) -> &'static str {
        ["building", "storm", "passing", "clear"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        (Self::ALL.into_iter()).find(|phase| phase.name().eq_ignore_ascii_case(name))
    }

    fn share_of_cycle(self) -> f32 {
        [0.18, 0.5, 0.14, 0.18][self as usize]
    }

    /// Returns the progress at which the sky is most typical of this phase.
    fn prime(self) -> f32 {
        [0.68, 0.35, 0.42, 0.3][self as usize]
    }
}

/// The state of the sky. Its values run from 0 to about 1, the height of a storm.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Atmosphere {
    /// The share of the sky overhead that clouds cover.
    pub cover: f32,
    pub rain: f32,
    /// The wind is negative when it blows to the left, and so is `travel`.
    pub wind: f32,
    pub lightning: f32,
    pub mist: f32,
    /// This is the thunderhead's opacity. `growth` is its height, and `anvil` its anvil's spread.
    pub presence: f32,
    pub growth: f32,
    pub anvil: f32,
    /// The thunderhead's offset from its place in the composition, in widths of the world.
    pub travel: f32,
    /// The thunderhead moves and spreads its anvil in this direction: 1 is to the right.
    pub way: f32,
}

/// The keyframes of a whole cycle. Each one's time is the phase's number plus its progress.
#[rustfmt::skip]
const COURSE: [(f32, [f32; 9]); 12] = [
    //     cover rain  wind  light mist  there grown anvil travel
    (0.00, [0.05, 0.0, 0.3, 0.0, 0.45, 0.0, 0.1, 0.0, -0.2]),
    (0.12, [0.08, 0.0, 0.3, 0.0, 0.4, 1.0, 0.25, 0.0, -0.17]),
    (0.45, [0.15, 0.0, 0.4, 0.1, 0.3, 1.0, 0.95, 0.05, -0.1]),
    (0.72, [0.25, 0.0, 0.6, 0.5, 0.3, 1.0, 1.0, 0.9, -0.05]),
    // The gust front comes before the rain.
    (1.00, [0.8, 0.1, 2.0, 0.7, 0.5, 1.0, 1.0, 1.0, -0.03]),
    (1.08, [1.0, 1.3, 1.6, 1.0, 0.8, 1.0, 1.0, 1.0, -0.02]),
    (1.30, [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0]),
    (1.85, [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0]),
    (2.00, [0.85, 0.7, 0.8, 0.8, 1.0, 1.0, 1.0, 1.0, 0.02]),
    (2.40, [0.25, 0.12, 0.5, 0.6, 1.15, 1.0, 0.92, 1.0, 0.09]),
    (3.00, [0.1, 0.0, 0.35, 0.0, 1.25, 0.0, 0.7, 1.0, 0.26]),
    (3.60, [0.0, 0.0, 0.3, 0.0, 0.9, 0.0, 0.1, 0.0, -0.2]),
];

impl Atmosphere {
    fn from_array(values: [f32; 9]) -> Self {
        let [
            cover,
            rain,
            wind,
            lightning,
            mist,
            presence,
            growth,
            anvil,
            travel,
        ] = values;
        Self {
            cover,
            rain,
            wind,
            lightning,
            mist,
            presence,
            growth,
            anvil,
            travel,
            way: 1.0,
        }
    }

    fn to_array(self) -> [f32; 9] {
        let Self {
            cover,
            rain,
            wind,
            lightning,
            mist,
            presence,
            growth,
            anvil,
            travel,
            ..
        } = self;
        [
            cover, rain, wind, lightning, mist, presence, growth, anvil, travel,
        ]
    }

    fn blend(self, other: Self, share: f32) -> Self {
        let (from, to) = (self.to_array(), other.to_array());
        Self::from_array(std::array::from_fn(|at| {
            from[at] + (to[at] - from[at]) * share
        }))
    }

    pub fn approach(&mut self, goal: Self, step_s: f32) {
        let blended = self.blend(goal, step_s / RESPONSE_S);
        // The thunderhead turns round only while it has too little anvil for the flip to show.
        let way = if self.anvil * self.presence < 0.1 {
            goal.way
        } else {
            self.way
        };
        *self = Self { way, ..blended };
    }

    pub fn weather(&self, climate: &Climate) -> Weather {
        Weather {
            wind: (climate.wind * self.wind).clamp(-MAX_WIND_M_PER_S, MAX_WIND_M_PER_S),
            rain: (climate.rain * self.rain).min(1.0),
            strength: (climate.strength * self.lightning).min(1.0),
            ..default()
        }
    }

    /// Returns the thunderhead's present bounds, from its base to its top.
    pub fn thunderhead(&self, composition: &Composition) -> Rect {
        let full = composition.thunderhead;
        let foot = vec2(full.center().x + self.travel * super::WORLD.x, full.min.y);
        let size = full.size() * vec2(0.55.lerp(1.0, self.growth), 0.2.lerp(1.0, self.growth));
        Rect::from_center_size(foot + Vec2::Y * size.y / 2.0, size)
    }
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cycle {
    pub phase: Phase,
    /// The share of the phase that has passed.
    pub progress: f32,
    /// The number of storms gone by, which seeds this storm's length, vigour and direction.
    pub storms: u32,
    /// How wet the ground is, from 0 to 1.
    pub wetness: f32,
}

impl Cycle {
    pub fn at(phase: Phase) -> Self {
        Self {
            phase,
            progress: phase.prime(),
            storms: 0,
            wetness: [0.0, 0.75, 1.0, 0.55][phase as usize],
        }
    }

    pub fn pass(&mut self, seed: Seed, rain: f32, step_s: f32) {
        self.progress += step_s / (self.storm(seed).length_s * self.phase.share_of_cycle());
        if self.progress >= 1.0 {
            self.begin_next_phase();
        }
        let soaking = (4.0 * rain).min(1.0) / WETTING_S - 1.0 / DRYING_S;
        self.wetness = (self.wetness + soaking * step_s).clamp(0.0, 1.0);
    }

    /// Jumps well into the next phase, so that the player sees the change at once.
    pub fn skip_to_next_phase(&mut self) {
        self.begin_next_phase();
        self.progress = 0.6 * self.phase.prime();
    }

    fn begin_next_phase(&mut self) {
        self.storms = self
            .storms
            .wrapping_add(u32::from(self.phase == Phase::Clear));
        self.phase = Phase::ALL[(self.phase as usize + 1) % Phase::ALL.len()];
        self.progress = 0.0;
    }

    /// Returns the sky of this moment, `elapsed_s` after the landscape was first seen.
    pub fn atmosphere(&self, seed: Seed, composition: &Composition, elapsed_s: f64) -> Atmosphere {
        let at = f32::from(self.phase as u8) + self.progress;
        let next = COURSE.partition_point(|key| key.0 <= at);
        let (from, before) = COURSE[next.max(1) - 1];
        let (to, after) = COURSE.get(next).copied().unwrap_or((4.0, COURSE[0].1));
        let [before, after] = [before, after].map(Atmosphere::from_array);
        let mut sky = before.blend(after, (at - from) / (to - from));

        // Squalls fade in, so that the first moments have exactly the land's own weather.
        let unrest = smoothstep(15.0, 60.0, elapsed_s as f32);
        let swell = |subject, depth: f32| 1.0 + depth * unrest * wander(seed, subject, elapsed_s);
        let Storm { vigour, way, .. } = self.storm(seed);
        let way = way * composition.wind_way;
        sky.wind *= way * vigour * swell(0, 0.45);
        sky.rain *= vigour * swell(1, 0.45);
        sky.lightning *= vigour.sqrt() * swell(2, 0.6);
        sky.travel *= way;
        Atmosphere { way, ..sky }
    }

    fn storm(&self, seed: Seed) -> Storm {
        let rng = &mut Seed(seed.0.wrapping_add(u64::from(self.storms) << 32)).stream("storms");
        let length_s = rng.random_range(CYCLE_S);
        let (vigour, way) = match self.storms {
            0 => (1.0, 1.0),
            _ => (
                rng.random_range(VIGOUR),
                if rng.random() { 1.0 } else { -1.0 },
            ),
        };
        Storm {
            length_s,
            vigour,
            way,
        }
    }
}

struct Storm {
    length_s: f32,
    vigour: f32,
    way: f32,
}

/// Returns smooth noise over time, from −1 to 1. Each `subject` has independent noise.
fn wander(seed: Seed, subject: u64, elapsed_s: f64) -> f32 {
    let place = elapsed_s / SWELL_S + subject as f64 / 3.0;
    let value = |step: u64| {
        let mut rng = Seed(seed.0 ^ (step << 34 | subject << 32)).stream("swells");
        rng.random_range(-1.0..1.0_f32)
    };
    value(place as u64).lerp(
        value(place as u64 + 1),
        smoothstep(0.0, 1.0, place.fract() as f32),
    )
}
