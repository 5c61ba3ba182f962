//! The seed, from which all random numbers come.

use bevy::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// A generator that gives the same numbers on every platform and in every release.
pub(crate) type SeededRng = Xoshiro256PlusPlus;

/// A seed that the game picks is below this, so that it is easy to read off the screen and type.
const PICKED_SEEDS: u64 = 1_000_000;

#[derive(Resource, Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Seed(pub u64);

impl Seed {
    pub fn random() -> Self {
        Self(rand::random_range(0..PICKED_SEEDS))
    }

    /// Returns a generator for one subject. Drawing from it never changes another subject's
    /// numbers.
    pub fn stream(self, subject: &str) -> SeededRng {
        // The hash is FNV-1a, since the standard hashers may change between releases.
        let subject = subject
            .bytes()
            .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
            });
        SeededRng::seed_from_u64(self.0 ^ subject)
    }

    /// Returns the seed that follows this one when the player asks for something new.
    pub fn next(self) -> Self {
        let stride = self.stream("next seed").random_range(1..PICKED_SEEDS);
        Self((self.0 % PICKED_SEEDS + stride) % PICKED_SEEDS)
    }
}
