//! Chooses different mazes of like difficulty, each of which has a short seed of its own.

use std::io;
use std::sync::Arc;

use rand::Rng;
use rustc_hash::FxHashSet;

use crate::geometry::maze::{Algorithm, AnyCarver, AnyMaze, Layout, seeded_rng};
use crate::support::slices;

/// Seeds stay below this, so that they are easy to read off the page and type.
pub(crate) const SHORT_SEEDS: u64 = 1_000_000;
pub(crate) const MAX_CLASS_SET: u32 = 1000;
/// A solution's length may differ from that of the first maze by this much.
const TOLERANCE_PER_MILLE: u64 = 50;
/// The tolerance doubles after this many misses in a row, since the first maze may be a rare one.
const MISSES_BEFORE_WIDENING: u32 = 1000;
/// The search gives up after this many mazes in a row that are in the set already.
const REPEATS_BEFORE_GIVING_UP: u32 = 2000;

#[derive(Debug, thiserror::Error)]
#[error("no more than {0} different mazes of this size were found; ask for fewer, or larger ones")]
pub(crate) struct TooFewMazes(usize);

/// A series of different mazes whose solutions are about as long as that of the first.
pub(crate) struct ClassSet {
    algorithm: Algorithm,
    layout: Arc<Layout>,
    next_seed: u64,
    seeds: rand::rngs::Xoshiro256PlusPlus,
    /// The length of the first maze's solution, once that is carved.
    target: Option<u32>,
    tolerance: u64,
    fingerprints: FxHashSet<u64>,
}

impl ClassSet {
    pub(crate) fn new(algorithm: Algorithm, layout: &Arc<Layout>, seed: u64) -> Self {
        Self {
            algorithm,
            layout: layout.clone(),
            next_seed: seed,
            seeds: seeded_rng(seed, u32::MAX),
            target: None,
            tolerance: TOLERANCE_PER_MILLE,
            fingerprints: FxHashSet::default(),
        }
    }

    /// Finds the next maze and its seed. It fails only with [`TooFewMazes`].
    pub(crate) async fn next(&mut self) -> io::Result<(u64, AnyMaze)> {
        let (mut misses, mut repeats) = (0, 0);
        // A single row or column has only one maze, which is slow to carve, so no second is sought.
        let is_corridor = self.layout.columns() == 1 || self.layout.rows() == 1;
        while repeats < REPEATS_BEFORE_GIVING_UP && !(is_corridor && self.target.is_some()) {
            slices::pause().await;
            let seed = std::mem::replace(&mut self.next_seed, self.seeds.next_u64() % SHORT_SEEDS);
            let carver = AnyCarver::new(self.algorithm, &self.layout, seed, 1);
            let maze = carver.finish(&mut |_| Ok(())).await?;
            let steps = maze.statistics().solution_length;
            let target = *self.target.get_or_insert(steps);
            let allowed = (u64::from(target).saturating_mul(self.tolerance) / 1000).max(1);
            let fingerprint = self.fingerprint(&maze);
            if self.fingerprints.contains(&fingerprint) {
                repeats += 1;
            } else if u64::from(steps.abs_diff(target)) <= allowed {
                self.fingerprints.insert(fingerprint);
                return Ok((seed, maze));
            } else {
                repeats = 0;
            }
            misses += 1;
            if misses % MISSES_BEFORE_WIDENING == 0 {
                self.tolerance = self.tolerance.saturating_mul(2);
            }
        }
        Err(io::Error::other(TooFewMazes(self.fingerprints.len())))
    }

    /// Hashes the openings with FNV-1a, which is the same on every platform.
    fn fingerprint(&self, maze: &AnyMaze) -> u64 {
        let openings = self.layout.cells().map(|cell| maze.cells().openings(cell));
        openings.fold(0xcbf2_9ce4_8422_2325, |hash, sides| {
            (hash ^ u64::from(sides)).wrapping_mul(0x0100_0000_01b3)
        })
    }
}
