//! What holds in every land.

use std::collections::HashSet;

use super::*;
use crate::scenes::storm::lands;
use crate::scenes::storm::model::bolt::Hit;
use crate::scenes::storm::model::fire::GrassFire;
use crate::scenes::storm::model::scars::Scars;
use crate::scenes::storm::model::terrain::Relief;
use crate::shell::seed::Seed;

#[test]
fn r_always_brings_another_land_and_v_never() {
    let mut game = storm(3, STILL);
    let mut land_after = |key| game.play(key).world().resource::<Landscape>().name;
    let visited = Vec::from_iter((0..30).map(|_| land_after("r")));
    assert!(visited.windows(2).all(|pair| pair[0] != pair[1]));
    assert_eq!(HashSet::<_>::from_iter(&visited).len(), lands::ALL.len());
    assert_eq!(land_after("v"), visited[29]);
}

#[test]
fn every_key_works_in_every_land() {
    for land in lands::ALL {
        let mut game = storm_in(land, STILL);
        let planted = game.play("a right-click:640,700").trees().len();
        let report = game.play("space m l t w right wait:20").report();
        let storm = &report["storm"];
        assert_eq!(storm["land"], land.name);
        assert_eq!(planted, 12, "{}", land.name);
        assert!(game.bolts_thrown() >= 3);
        assert_eq!(storm["weather"]["phase"], "passing");
        assert_eq!(storm["weather"]["wind"], 2.5);
        assert_eq!(storm["weather"]["hour"].as_f64().unwrap().round(), 23.0);
        assert!(report["life"]["generation"].as_u64().unwrap() > 0);
    }
}

#[test]
fn seeds_move_the_highest_peak_from_side_to_side() {
    for land in lands::ALL {
        let is_left = |seed| {
            let ridges = Landscape::new(land, Seed(seed)).terrain(&Relief::default());
            let height = |x: &u16| {
                (ridges.iter())
                    .map(|it| it.height_at(f32::from(*x)) as i32)
                    .max()
            };
            (0..1280).max_by_key(height) < Some(640)
        };
        let on_the_left = (0..40).filter(|&seed| is_left(seed)).count();
        // Three standard errors of a fair coin.
        assert!(
            (10..=30).contains(&on_the_left),
            "{}: {on_the_left}",
            land.name
        );
    }
}

#[test]
fn a_bolt_seeds_life_on_the_ground_of_a_dry_land() {
    for name in ["desert", "prairie"] {
        let mut game = storm_in(lands::named(name).unwrap(), STILL);
        let population = |game: &mut TestPlayer| game.report()["life"]["population"].as_u64();
        let before = population(game.play("l k wait:2"));
        let trees = game.trees();
        let is_open = |x: &f32| trees.iter().all(|tree| (tree.root.x - x).abs() > 70.0);
        let x = (2..62)
            .map(|step| step as f32 * 20.0)
            .find(is_open)
            .unwrap();
        game.play(&format!("click:{x},618 wait:30"));
        assert_ne!(game.last_bolt().target.hit, Hit::Tree);
        assert!(population(&mut game) > before, "{name}");
    }
}

#[test]
fn prairie_grass_burns_and_leaves_char() {
    let held = Held {
        wind: Some(10.0),
        ..STILL
    };
    let land = lands::named("prairie");
    let mut game = start_with(
        default(),
        StartOptions {
            land,
            held,
            trees: Some(0),
            ..default()
        },
    );
    game.play("click:200,710 wait:9 click:400,710 wait:9 click:600,710 wait:20");
    assert!(!game.all::<GrassFire>().is_empty());
    let char = game.play("wait:400").world().resource::<Scars>();
    assert!(
        [260.0, 460.0, 660.0]
            .into_iter()
            .any(|downwind| char.at(vec2(downwind, 10.0)) > 0.3)
    );
    assert_eq!(char.at(vec2(20.0, 10.0)), 0.0);
}
