//! The clouds, and how they drift.

use bevy::prelude::*;
use rand::RngExt;

use super::{SIDE_MARGIN, WORLD};
use crate::geometry::displacement::displace;
use crate::shell::seed::SeededRng;
use crate::support::curves::smoothstep;

/// The smallest fair-weather clouds, which are the farthest, float at this height.
const FAIR_HEIGHT: f32 = 505.0;
const DISCS_PER_CLOUD: usize = 9;
const DISC_ROUGHNESS: f32 = 1.6;
/// A cloud leaves by one side and comes back by the other, out of any window's sight.
const LOOP_WIDTH: f32 = WORLD.x + 2.0 * SIDE_MARGIN + 1100.0;

#[derive(Component, Clone)]
pub(crate) struct Cloud {
    pub centre: Vec2,
    pub size: Vec2,
    /// The index of the cloud's deck. Deck 0 is at the back.
    pub deck: usize,
    /// This number picks the cloud's shape.
    pub looks: u32,
    /// The velocity is in world units a second.
    pub velocity: f32,
    pub opacity: f32,
    drift: Drift,
    /// The cloud has this size, and the height below, in a full storm.
    full_size: Vec2,
    full_height: f32,
}

#[derive(Clone, Copy)]
enum Drift {
    /// The cloud moves this many world units a second for each m/s of wind.
    Wind(f32),
    /// The cloud keeps its own speed, and turns at the edges of the world.
    ToAndFro,
}

struct Deck {
    height: f32,
    size: Vec2,
    clouds: usize,
    speed: f32,
}

/// The decks of cloud, from back to front. The highest are seen only in a tall window.
#[rustfmt::skip]
const DECKS: [Deck; 5] = [
    Deck { height: 1010.0, size: vec2(1000.0, 460.0), clouds: 5, speed: 0.5 },
    Deck { height: 900.0, size: vec2(900.0, 400.0), clouds: 5, speed: 0.6 },
    Deck { height: 735.0, size: vec2(900.0, 390.0), clouds: 6, speed: 0.8 },
    Deck { height: 648.0, size: vec2(720.0, 310.0), clouds: 6, speed: 1.2 },
    Deck { height: 578.0, size: vec2(500.0, 210.0), clouds: 6, speed: 1.7 },
];
pub(crate) const DECK_COUNT: usize = DECKS.len();
/// Bolts come from this deck and those in front of it.
const FIRST_CHARGED_DECK: usize = 3;

/// Makes the clouds of all five decks, which drift with the wind.
pub(crate) fn decks(lift: f32, rng: &mut SeededRng) -> Vec<Cloud> {
    let places = DECKS
        .iter()
        .enumerate()
        .flat_map(|(deck, plan)| (0..plan.clouds).map(move |place| (deck, place)));
    let first_looks = rng.random::<u16>();
    let clouds = places.zip(u32::from(first_looks)..);
    clouds
        .map(|((deck, place), looks)| Cloud::in_deck(deck, place, looks, lift, rng))
        .collect()
}

impl Cloud {
    /// Makes a cloud that keeps its own speed, and turns at the edges of the world.
    pub fn to_and_fro(centre: Vec2, size: Vec2, looks: u32, velocity: f32) -> Self {
        Self {
            centre,
            size,
            deck: FIRST_CHARGED_DECK,
            looks,
            velocity,
            opacity: 1.0,
            drift: Drift::ToAndFro,
            full_size: size,
            full_height: centre.y,
        }
    }

    fn in_deck(deck: usize, place: usize, looks: u32, lift: f32, rng: &mut SeededRng) -> Self {
        let plan = &DECKS[deck];
        let across = (place as f32 + 0.5 * (deck % 2) as f32 + rng.random_range(0.0..0.4))
            / plan.clouds as f32;
        let rise = plan.size.y * rng.random_range(-0.09..0.09);
        let centre = vec2(wrap(across * LOOP_WIDTH), plan.height + rise + lift);
        let size = plan.size * rng.random_range(0.88..1.1);
        Self {
            deck,
            drift: Drift::Wind(plan.speed),
            ..Self::to_and_fro(centre, size, looks, 0.0)
        }
    }

    /// Sizes the cloud for a sky of which the share `cover` is covered. In fair weather the low
    /// clouds are small cumulus, and those above them are gone.
    pub fn swell_to(&mut self, cover: f32) {
        let own = (self.looks * 7 % 5) as f32 / 5.0;
        if self.is_charged() {
            let fullness = smoothstep(0.1, 0.8 + 0.2 * own, cover);
            self.size = self.full_size * (0.15 + 0.42 * own).lerp(1.0, fullness);
            self.centre.y = (FAIR_HEIGHT + 215.0 * own).lerp(self.full_height, fullness);
        } else {
            self.opacity = smoothstep(0.3 + 0.1 * own, 0.55 + 0.1 * own, cover);
            self.centre.y = self.full_height + 150.0 * (1.0 - smoothstep(0.3, 1.0, cover));
        }
    }

    pub fn drift(&mut self, wind_m_per_s: f32, step_s: f32) {
        match self.drift {
            Drift::Wind(speed) => self.velocity = wind_m_per_s * speed,
            Drift::ToAndFro if self.centre.x < self.size.x / 2.0 => {
                self.velocity = self.velocity.abs()
            }
            Drift::ToAndFro if self.centre.x > WORLD.x - self.size.x / 2.0 => {
                self.velocity = -self.velocity.abs()
            }
            Drift::ToAndFro => {}
        }
        self.centre.x = wrap(self.centre.x + self.velocity * step_s);
    }

    pub fn is_charged(&self) -> bool {
        self.deck >= FIRST_CHARGED_DECK
    }

    /// Returns the point in the cloud's thick middle that is nearest to `x`.
    pub fn heart_near(&self, x: f32) -> Vec2 {
        let reach = 0.28 * self.size.x;
        vec2(
            x.clamp(self.centre.x - reach, self.centre.x + reach),
            self.centre.y - 0.12 * self.size.y,
        )
    }

    /// Returns the cloud's flat shape: a row of discs at uneven heights, as centres and radii.
    pub fn discs(&self, rng: &mut SeededRng) -> Vec<(Vec2, f32)> {
        let mut heights = [0.0; DISCS_PER_CLOUD];
        displace(&mut heights, DISC_ROUGHNESS, rng);
        let disc = |(place, height): (usize, f32)| {
            let across = 2.0 * place as f32 / (DISCS_PER_CLOUD - 1) as f32 - 1.0;
            let radius =
                self.size.y * (0.48 - 0.24 * across * across) * rng.random_range(0.85..1.05);
            // The clamp keeps each disc low enough to hide the top of a bolt.
            (
                vec2(across * 0.41 * self.size.x, height.clamp(-12.0, 12.0)),
                radius,
            )
        };
        heights.into_iter().enumerate().map(disc).collect()
    }
}

fn wrap(x: f32) -> f32 {
    x - LOOP_WIDTH * ((x - WORLD.x / 2.0) / LOOP_WIDTH).round()
}
