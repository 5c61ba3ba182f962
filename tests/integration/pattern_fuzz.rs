//! Feeds each reader damaged files. Set `FUZZ_ROUNDS` for a longer run than the quick default.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use thunderhead::automaton::{ErrorKind, Format, Rect, Universe};

use crate::pattern_files::{GLIDERS, gzipped};

/// Fragments that reach further into the readers than random bytes do, separated by `|`.
const PIECES: &str = "\n|\r| |$|!|#|b|o|O|*|.|F|y|z|_|-|,|=|0|1|63|64|65|4097|é|\u{feff}|4611686018427387903|-4611686018427387904|\
    9223372036854775807|-9223372036854775808|18446744073709551615|99999999999999999999999|\n#CXRLE Pos=|,0 Gen=|\n#P |\n#R |\n#r |\n#G |\n#N |\n#C |\
    \nx = 1, y = 1, rule = |LifeHistory|B0/S8|:T5,5|:P0,3|\n!Rule: |\n[M2]\n|\n#Life 1.05\n|\n4 1 1 1 1|\n5 3 3 0 3|\n70 0 0 0 0|\n2 1 0 0 1|xp2_|\
    pA|yO|X|/256|History|Super|:K9*,9|:S9|\n#L |\n#BOARD 9x9|\n1 255 0 0 1|\n@TABLE\n|\nvar a={0,1}";

const IN_MANY_STATES: [&str; 4] = [
    "x = 3, y = 2, rule = 345/2/200\nA2.pB$3C!\n",
    "#MCell 4.20\n#GAME Generations\n#RULE 345/2/40\n#BOARD 30x20\n#WRAP 1\n#D A comment\n#L A..aB$\n#L 3C\n",
    "x = 3, y = 2, rule = LifeSuper\nAFI$2.M!\n",
    "x = 1, y = 1, rule = WireWorld\nB!\n@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0202\n",
];

fn damage(bytes: &mut Vec<u8>, pieces: &[&str], rng: &mut Xoshiro256PlusPlus) {
    let start = rng.random_range(0..=bytes.len());
    let end = rng.random_range(start..=bytes.len().min(start + 12));
    match rng.random_range(0..8) {
        0 => drop(bytes.drain(start..end)),
        1 => bytes.insert(start, rng.random()),
        2 => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
        3 => drop(bytes.splice(
            start..end.min(start + 1),
            pieces.choose(rng).unwrap().bytes(),
        )),
        _ => drop(bytes.splice(start..start, pieces.choose(rng).unwrap().bytes())),
    }
}

/// A small pattern that opens must be written and read back the same. Returns whether it was one.
fn check(bytes: &[u8]) -> bool {
    let states = |universe: &Universe| universe.states_in(Rect::EVERYTHING, 10_000);
    let is_small = |universe: &Universe| states(universe).is_some();
    let Some(universe) = Universe::from_bytes(bytes).ok().filter(is_small) else {
        return false;
    };
    for format in [Format::Rle, Format::Macrocell] {
        let mut saved = Vec::new();
        // Macrocell's coordinates are a row off ours, so it cannot hold the very top row.
        if let Err(error) = universe.write(format, &mut saved) {
            assert_eq!(
                (format, error.kind()),
                (Format::Macrocell, ErrorKind::OutOfRange)
            );
            continue;
        }
        let copy = Universe::from_bytes(&saved).unwrap();
        assert_eq!(
            (states(&copy), copy.rule(), copy.generation()),
            (states(&universe), universe.rule(), universe.generation())
        );
    }
    true
}

#[test]
fn damaged_files_open_or_are_refused_but_never_panic() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(400, |rounds| rounds.parse().unwrap());
    let pieces: Vec<_> = PIECES.split('|').collect();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(rounds);
    for seed in GLIDERS
        .map(Vec::from)
        .into_iter()
        .chain(IN_MANY_STATES.map(Vec::from))
        .chain([gzipped(GLIDERS[0].as_bytes())])
    {
        // Files that still open are damaged further, which leads deeper than starting afresh.
        let mut parent = seed.clone();
        for round in 0..rounds {
            let mut bytes = if round % 32 == 0 {
                seed.clone()
            } else {
                parent.clone()
            };
            (0..rng.random_range(1..4)).for_each(|_| damage(&mut bytes, &pieces, &mut rng));
            let opened = std::panic::catch_unwind(|| check(&bytes));
            if opened.unwrap_or_else(|_| panic!("on {:?}", String::from_utf8_lossy(&bytes))) {
                parent = bytes;
            }
        }
    }
}
