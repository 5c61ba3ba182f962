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
/// A later storm's wind, rain and lightning, as multiples of the first one's.
const VIGOUR: Range<f32> = 0.75..1.45;
/// The time in which the sky takes up a phase that the player has called.
const RESPONSE_S: f32 = 2.5;
/// The time from one squall or burst of bolts to the next, roughly.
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

    /// How far into it the sky looks most like its name.
    fn prime(self) -> f32 {
        [0.68, 0.35, 0.42, 0.3][self as usize]
    }
}

/// The state of the sky. All run from 0 to about 1, where 1 is the height of a storm.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Atmosphere {
    /// Of the clouds overhead.
    pub cover: f32,
    pub rain: f32,
    /// Negative to the left, as is `travel`.
    pub wind: f32,
    pub lightning: f32,
    pub mist: f32,
    /// How much there is of the thunderhead, how tall it stands, and how far its anvil has spread.
    pub presence: f32,
    pub growth: f32,
    pub anvil: f32,
    /// How far it is from its place in the composition, in widths of the world.
    pub travel: f32,
    /// The way that it moves, and spreads its anvil: 1 to the right.
    pub way: f32,
}

/// A whole cycle, by the number of the phase and the share of it that has passed.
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
        // It turns round only while it is too small to show a side.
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

    /// Where the thunderhead is now, from its base to its top.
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
    /// How many storms have gone by. It decides this one's length, vigour and way.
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

    /// For the player, who wants to see the change.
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

    /// The sky that belongs to this moment, `elapsed_s` after the landscape was first seen.
    pub fn atmosphere(&self, seed: Seed, composition: &Composition, elapsed_s: f64) -> Atmosphere {
        let at = f32::from(self.phase as u8) + self.progress;
        let next = COURSE.partition_point(|key| key.0 <= at);
        let (from, before) = COURSE[next.max(1) - 1];
        let (to, after) = COURSE.get(next).copied().unwrap_or((4.0, COURSE[0].1));
        let [before, after] = [before, after].map(Atmosphere::from_array);
        let mut sky = before.blend(after, (at - from) / (to - from));

        // The first moments are the land's own weather exactly.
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

/// Smooth noise over time, from −1 to 1, of its own for each subject.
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
