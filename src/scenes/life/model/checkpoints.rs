//! Snapshots of the generations since the last edit. Stepping back runs on from the nearest one.

use crate::automaton::Universe;

const MAX_BYTES: usize = 128 << 20;
const MAX_COUNT: usize = 256;

/// The snapshots, oldest first, each with its size in bytes.
#[derive(Default)]
pub(super) struct Checkpoints(Vec<(Universe, usize)>);

impl Checkpoints {
    /// Keeps `universe`, and forgets the snapshots of its own and later generations.
    pub fn add(&mut self, universe: Universe, bytes: usize) {
        self.0
            .retain(|(kept, _)| kept.generation() < universe.generation());
        self.0.push((universe, bytes));
        while self.0.len() > MAX_COUNT || self.bytes() > MAX_BYTES {
            self.thin_out();
        }
    }

    /// Returns the latest snapshot that is not after `generation`.
    pub fn latest_until(&self, generation: u64) -> Option<&Universe> {
        self.0
            .iter()
            .rev()
            .map(|(kept, _)| kept)
            .find(|kept| kept.generation() <= generation)
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|(_, bytes)| bytes).sum()
    }

    /// Drops every second snapshot of the older half, so that the gaps widen with age.
    fn thin_out(&mut self) {
        let older_half = self.0.len().div_ceil(2);
        let mut indices = 0..;
        self.0.retain(|_| {
            indices
                .next()
                .is_some_and(|index| index >= older_half || index % 2 == 1)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checkpoints_stay_under_their_cap_and_keep_the_latest() {
        let mut checkpoints = Checkpoints::default();
        for generation in 1..=1000 {
            let mut universe = Universe::default();
            universe.set_generation(generation);
            checkpoints.add(universe, MAX_BYTES / 20);
            assert!(checkpoints.bytes() <= MAX_BYTES);
        }
        assert_eq!(
            checkpoints.latest_until(999).map(Universe::generation),
            Some(999)
        );
    }
}
