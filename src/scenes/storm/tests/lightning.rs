//! Where bolts go, and what they look like.

use super::*;
use crate::geometry::landscape::lightning::tests::box_counting_dimension;
use crate::scenes::storm::model::bolt::Hit;
use crate::scenes::storm::model::cloud::Cloud;

/// Thrown in a pause, so that they are all there at once, and the clouds where they were.
fn fifty_bolts(game: &mut TestPlayer) -> Vec<Bolt> {
    game.play("p space*50").all().into_iter().cloned().collect()
}

#[test]
fn flashes_have_the_dimension_of_real_ones() {
    let bolts = fifty_bolts(&mut storm(10, STILL));
    let dimensions: Vec<_> = bolts
        .iter()
        .map(|bolt| box_counting_dimension(&bolt.discharge))
        .collect();
    assert_eq!(dimensions.len(), 50);
    assert!(
        dimensions
            .iter()
            .all(|dimension| (1.1..=1.5).contains(dimension)),
        "{dimensions:?}"
    );
}

#[test]
fn every_bolt_starts_in_a_cloud_and_ends_on_what_it_hits() {
    let mut game = storm(4, STILL);
    let bolts = fifty_bolts(&mut game);
    let clouds: Vec<_> = game
        .all::<Cloud>()
        .iter()
        .map(|cloud| Rect::from_center_size(cloud.centre, cloud.size))
        .collect();
    let shore = game
        .all::<Terrain>()
        .into_iter()
        .max_by_key(|terrain| terrain.rank)
        .unwrap()
        .clone();
    let (trees, horizon) = (game.trees(), game.world().resource::<Landscape>().horizon());
    for bolt in bolts {
        assert!(clouds.iter().any(|cloud| cloud.contains(bolt.origin())));
        let end = *bolt.discharge.main_channel().last().unwrap();
        assert!(match bolt.target.hit {
            Hit::Tree => trees.iter().any(|tree| tree.bounds().contains(end)),
            Hit::Ground => (end.y - shore.height_at(end.x)).abs() < 0.1,
            Hit::Water => (shore.height_at(end.x)..=horizon).contains(&end.y),
            Hit::Cloud => false,
        });
    }
}

#[test]
fn a_tall_tree_is_struck_more_often_than_a_short_one() {
    let mut game = storm(10, STILL);
    let bolts = fifty_bolts(&mut game);
    let mut trees = game.trees();
    trees.sort_by(|a, b| a.height.total_cmp(&b.height));
    let strikes = |trees: &[Tree]| {
        bolts
            .iter()
            .filter(|bolt| trees.iter().any(|tree| tree.top() == bolt.target.at))
            .count()
    };
    assert!(strikes(&trees[7..]) > 2 * strikes(&trees[..3]));
}

#[test]
fn a_bolt_meets_a_sapling_where_it_has_grown_to() {
    let mut game = storm(0, STILL);
    let sapling = game.play("a wait:10 p").trees().remove(0);
    let target = game.strike(&sapling).last_bolt().target;
    assert_eq!(target.hit, Hit::Tree);
    assert!(target.at.y < sapling.root.y + sapling.height / 4.0);
}

#[test]
fn a_click_strikes_where_it_points() {
    let mut game = storm(0, STILL);
    for (x, y, hit) in [
        (500.0, 540.0, Hit::Water),
        (200.0, 705.0, Hit::Ground),
        (900.0, 450.0, Hit::Ground),
    ] {
        let bolt = game.play(&format!("click:{x},{y}")).last_bolt();
        assert_eq!(bolt.target.hit, hit);
        assert!(
            bolt.discharge
                .main_channel()
                .last()
                .unwrap()
                .distance(vec2(x, 720.0 - y))
                < 0.1
        );
    }
    let from_the_sky = game.play("click:640,100").last_bolt().target;
    assert_eq!((from_the_sky.at.x, from_the_sky.hit), (640.0, Hit::Water));
}

#[test]
fn the_storms_own_bolts_do_not_change_where_the_players_land() {
    let play = |strength| {
        let mut game = storm(
            10,
            Held {
                strength: Some(strength),
                ..STILL
            },
        );
        // In a pause, so that none of the player's has felled a tree.
        let mut throw = |script| game.play(script).last_bolt();
        let bolts = ["wait:200 p space", "space", "space", "space"].map(&mut throw);
        assert!(bolts.iter().any(|bolt| bolt.target.hit == Hit::Tree));
        let channels = bolts.map(|bolt| bolt.discharge.main_channel().to_vec());
        (game.world().resource::<BoltCounts>().natural, channels)
    };
    let (quiet, wild) = (play(0.0), play(1.0));
    assert!(quiet.0 == 0 && wild.0 > 0);
    assert_eq!(quiet.1, wild.1);
}

#[test]
fn the_layers_keep_their_order_in_both_styles() {
    for classic in [false, true] {
        let report = start(
            Options {
                classic,
                ..default()
            },
            10,
            STILL,
        )
        .play("space")
        .report();
        let z = |name: &str, end: usize| report["storm"]["layers"][name][end].as_f64().unwrap();
        for pair in ["sky", "mountains", "lake", "trees", "lightning", "clouds"].windows(2) {
            assert!(z(pair[0], 1) < z(pair[1], 0), "{pair:?}");
        }
    }
}
