//! The pattern that the lake shows when the player has brought none.

use rand::RngExt;

use crate::automaton::Universe;
use crate::shell::seed::Seed;

/// The pattern reaches this many cells from its middle, which is as far as any land shows.
const REACH: (i64, i64) = (104, 30);
const DENSITY: f64 = 0.3;

/// Makes a soup that is mirrored both ways. Life keeps a symmetry, so it turns like a kaleidoscope.
pub(crate) fn kaleidoscope(seed: Seed) -> Universe {
    let rng = &mut seed.stream("lake pattern");
    let mut pattern = Universe::default();
    pattern.notes.name = Some("Kaleidoscope".into());
    let quarter = (0..REACH.1).flat_map(|y| (0..REACH.0).map(move |x| (x, y)));
    for (x, y) in quarter.filter(|_| rng.random_bool(DENSITY)) {
        for (x, y) in [(x, y), (-x, y), (x, -y), (-x, -y)] {
            pattern
                .set(x, y, true)
                .expect("an unbounded grid has room for any cell");
        }
    }
    pattern
}
