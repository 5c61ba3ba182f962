//! Checks every bundled pattern against its published period, speed, apgcode or lifespan.

use super::{Bundled, Category};
use crate::automaton::{ErrorKind, Identity, Progress, Rect, Universe};

/// Each row has a name, the start of its identity, and its published apgcode or "".
const PERIODIC: &[(&str, &str, &str)] = &[
    ("block", "still life", "xs4_33"),
    ("beehive", "still life", "xs6_696"),
    ("loaf", "still life", "xs7_2596"),
    ("boat", "still life", "xs5_253"),
    ("tub", "still life", "xs4_252"),
    ("pond", "still life", "xs8_6996"),
    ("eater", "still life", "xs7_178c"),
    ("blinker", "oscillator, period 2", "xp2_7"),
    ("toad", "oscillator, period 2", "xp2_7e"),
    ("beacon", "oscillator, period 2", "xp2_318c"),
    ("clock", "oscillator, period 2", "xp2_2a54"),
    (
        "pulsar",
        "oscillator, period 3",
        "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
    ),
    ("octagon", "oscillator, period 5", "xp5_idiidiz01w1"),
    ("figure-eight", "oscillator, period 8", "xp8_gk2gb3z11"),
    ("galaxy", "oscillator, period 8", ""),
    ("tumbler", "oscillator, period 14", "xp14_j9d0d9j"),
    ("pentadecathlon", "oscillator, period 15", "xp15_4r4z4r4"),
    ("queen-bee-shuttle", "oscillator, period 30", ""),
    ("twin-bees-shuttle", "oscillator, period 46", ""),
    (
        "glider",
        "spaceship, period 4, speed c/4 diagonal",
        "xq4_153",
    ),
    (
        "lwss",
        "spaceship, period 4, speed c/2 orthogonal",
        "xq4_6frc",
    ),
    (
        "mwss",
        "spaceship, period 4, speed c/2 orthogonal",
        "xq4_27dee6",
    ),
    (
        "hwss",
        "spaceship, period 4, speed c/2 orthogonal",
        "xq4_27deee6",
    ),
    (
        "schick-engine",
        "spaceship, period 12, speed c/2 orthogonal",
        "",
    ),
    (
        "loafer",
        "spaceship, period 7, speed c/7 orthogonal",
        "xq7_3nw17862z6952",
    ),
    (
        "copperhead",
        "spaceship, period 10, speed c/10 orthogonal",
        "",
    ),
    (
        "weekender",
        "spaceship, period 7, speed 2c/7 orthogonal",
        "",
    ),
];

/// Each row has a name, a lifespan and a final population.
const METHUSELAHS: &[(&str, u64, u128)] = &[
    ("r-pentomino", 1103, 116),
    ("b-heptomino", 148, 28),
    ("herschel", 128, 24),
    ("pi-heptomino", 173, 55),
    ("thunderbird", 243, 46),
    ("diehard", 130, 0),
    ("acorn", 5206, 633),
    ("rabbits", 17_331, 1744),
];

/// Each row has a name, a period, and the cells that a period adds, if that is published.
const GROWING: &[(&str, u64, Option<u128>)] = &[
    ("gosper-gun", 30, Some(5)),
    ("simkin-gun", 120, Some(5)),
    ("block-layer", 288, Some(32)),
    // Its period is 140, and oscillators of period 3 in its trail triple that of the population.
    ("puffer-train", 3 * 140, None),
];

/// Each of these also runs against Golly, in `pattern_rules.rs`.
const OTHER_RULES: [&str; 8] = [
    "brians-brain",
    "star-wars",
    "wireworld",
    "bugs",
    "tlife",
    "rule-30",
    "langtons-ant",
    "hex-life",
];

fn at(name: &str, generation: u64) -> Universe {
    let mut universe = Bundled::named(name).unwrap().universe.clone();
    universe.advance(generation).unwrap();
    universe
}

fn identity(universe: &Universe) -> Identity {
    universe.identify_with(&Progress::default()).unwrap()
}

#[test]
fn every_pattern_is_described_and_checked() {
    let checked = (PERIODIC.iter().map(|row| row.0))
        .chain(METHUSELAHS.iter().map(|row| row.0))
        .chain(GROWING.iter().map(|row| row.0));
    let checked: Vec<_> = checked.chain(["replicator"]).chain(OTHER_RULES).collect();
    assert!(Bundled::all().len() >= 30);
    for bundled in Bundled::all() {
        assert!(
            checked.contains(&bundled.name) && bundled.about().ends_with('.'),
            "{}",
            bundled.name
        );
        assert_eq!(Bundled::named(bundled.title()).unwrap().name, bundled.name);
        assert!(
            bundled.credit().is_some()
                || [Category::StillLife, Category::OtherRule].contains(&bundled.category)
                || bundled.name == "diehard"
        );
    }
}

#[test]
fn periodic_patterns_have_their_published_identity_in_any_phase() {
    for &(name, description, code) in PERIODIC {
        let (first, later) = (identity(&at(name, 0)), identity(&at(name, 5)));
        assert_eq!(
            first.to_string().split(", moving").next(),
            Some(description),
            "{name}"
        );
        assert_eq!(first, later, "{name}");
        let own_code = first.apgcode().unwrap();
        assert!(code.is_empty() || own_code == code, "{name} is {own_code}");
        assert_eq!(
            identity(&own_code.parse().unwrap()).apgcode(),
            Some(own_code)
        );
    }
}

#[test]
fn methuselahs_settle_at_their_published_generation() {
    for &(name, lifespan, population) in METHUSELAHS {
        let around = [
            lifespan - 1,
            lifespan,
            lifespan + 1,
            lifespan + 12,
            lifespan + 1200,
        ];
        let [before, settled @ ..] = around.map(|generation| at(name, generation).population());
        assert_eq!(settled, [population; 4], "{name}");
        let is_already_periodic = at(name, lifespan - 1).has_same_cells(&at(name, lifespan + 1));
        assert!(before != population || !is_already_periodic, "{name}");
    }
}

#[test]
fn guns_and_puffers_grow_with_their_published_period() {
    for &(name, period, added) in GROWING {
        let mut universe = at(name, 6000);
        let populations: Vec<_> = (0..3 * period)
            .map(|_| {
                universe
                    .advance(1)
                    .map(|()| universe.population() as i128)
                    .unwrap()
            })
            .collect();
        let growth = |step: u64| {
            populations
                .iter()
                .zip(&populations[step as usize..])
                .map(|(a, b)| b - a)
                .collect::<Vec<_>>()
        };
        let is_steady = |step: u64| growth(step).windows(2).all(|pair| pair[0] == pair[1]);
        // Where a period is two mirrored halves, the population repeats after one.
        let shortest = (1..=period).find(|&step| is_steady(step));
        assert!(
            [Some(period), Some(period / 2)].contains(&shortest),
            "{name}"
        );
        assert!(
            growth(period)[0] > 0 && added.is_none_or(|added| added as i128 == growth(period)[0]),
            "{name}"
        );
    }
}

#[test]
fn the_replicator_is_two_copies_after_twelve_generations() {
    let (single, mut pair) = (at("replicator", 0), Universe::default());
    pair.paste(&single, -2, -2)
        .and_then(|()| pair.paste(&single, 2, 2))
        .unwrap();
    assert!(at("replicator", 12).has_same_cells(&pair));
}

#[test]
fn the_patterns_of_other_rules_do_what_is_said_of_them() {
    for (name, description) in [
        ("tlife", "spaceship, period 5, speed c/5 orthogonal"),
        ("bugs", "spaceship, period 6"),
        ("hex-life", "oscillator, period 48"),
    ] {
        let identity = identity(&at(name, 0)).to_string();
        assert!(identity.starts_with(description), "{name}: {identity}");
    }
    let clock = identity(&at("wireworld", 48)).to_string();
    assert!(clock.starts_with("oscillator, period 12"), "{clock}");

    // OEIS A051023.
    let triangle = at("rule-30", 15);
    let top = at("rule-30", 0).bounds().unwrap();
    let middle = (0..16).map(|row| triangle.state(top.x, top.y + row).to_string());
    assert_eq!(String::from_iter(middle), "1101110011000101");

    // The road has period 104, and each period paints 12 more cells.
    let painted = |generation| at("langtons-ant", generation).population();
    assert_eq!(painted(11_000 + 10 * 104) - painted(11_000), 10 * 12);
}

#[test]
fn identify_tells_what_does_not_repeat_and_can_be_cancelled() {
    assert_eq!(identity(&Universe::default()), Identity::Empty);
    assert_eq!(identity(&at("diehard", 0)), Identity::Dies { after: 130 });
    let mut doomed = at("glider", 0).copy(Rect::EVERYTHING);
    doomed.set_rule("Life:P20,20".parse().unwrap()).unwrap();
    assert!(
        matches!(identity(&doomed), Identity::Settles { census, .. } if census["xs4_33"] == 1),
        "a wall turns a glider into a block"
    );
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(
        at("acorn", 0).identify_with(&progress).unwrap_err().kind(),
        ErrorKind::Cancelled
    );
}
