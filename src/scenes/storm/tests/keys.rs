//! The storm's keys, clicks and panel.

use super::*;
use crate::geometry::landscape::tree::Species;
use crate::scenes::storm::lands;
use crate::scenes::storm::model::WORLD;
use crate::scenes::storm::model::cloud::Cloud;
use crate::scenes::storm::model::terrain::Relief;
use crate::shell::notice::Notices;
use crate::shell::seed::Seed;

#[test]
fn a_adds_a_tree_that_grows_in_about_a_second() {
    let mut game = storm(0, STILL);
    assert!(game.play("a").trees()[0].growth < 0.1);
    assert_eq!(game.play("wait:70").trees()[0].growth, 1.0);
    assert_eq!(game.play("a*4").trees().len(), 5);
}

#[test]
fn space_throws_one_bolt_that_lands_within_a_quarter_of_a_second() {
    let report = storm(10, STILL).play("space wait:20").report();
    let bolt = &report["storm"]["last_bolt"];
    assert_eq!(report["storm"]["bolts_thrown"], 1);
    assert_eq!(bolt["tick"], 1);
    assert!(bolt["strike_tick"].as_u64().unwrap() <= 1 + 15);
}

#[test]
fn m_throws_from_two_to_ten() {
    let mut game = start(
        Options {
            classic: true,
            ..default()
        },
        0,
        STILL,
    );
    let volley = |_| {
        let before = game.bolts_thrown();
        game.play("m").bolts_thrown() - before
    };
    let sizes: std::collections::BTreeSet<u64> = (0..80).map(volley).collect();
    assert!(sizes.into_iter().eq(2..=10));
}

#[test]
fn q_quits_and_what_follows_is_not_played() {
    let mut game = storm(0, STILL);
    assert!(game.play("a q a").has_quit());
    assert_eq!(game.trees().len(), 1);
}

#[test]
fn a_right_click_plants_there_after_a_resize_and_at_scale_two() {
    let mut game = storm(0, STILL);
    game.play("right-click:300,600 resize:640x360 right-click:250,300 scale:2 right-click:450,300");
    let places: Vec<_> = game.trees().iter().map(|tree| tree.root.x).collect();
    assert_eq!(places, [300.0, 500.0, 900.0]);
}

#[test]
fn the_forest_stops_at_10_000_trees_with_a_notice() {
    let mut game = storm(9999, STILL);
    assert_eq!(game.play("a*3").trees().len(), 10_000);
    assert!(
        game.report()["notices"][0]
            .as_str()
            .unwrap()
            .contains("10,000")
    );
}

#[test]
fn the_first_ten_trees_show_every_species() {
    let species: std::collections::HashSet<Species> = storm(10, STILL)
        .trees()
        .iter()
        .map(|tree| tree.species)
        .collect();
    assert_eq!(species.len(), 7);
}

#[test]
fn v_gives_the_landscape_of_the_seed_that_it_shows() {
    let mut game = storm(10, STILL);
    let before = game.report();
    let after = game.play("v").report();
    assert_ne!(before["storm"]["ridges"], after["storm"]["ridges"]);
    let fresh = start(
        Options {
            seed: after["seed"].as_u64(),
            ..default()
        },
        10,
        STILL,
    )
    .report();
    assert_eq!(fresh["storm"]["ridges"], after["storm"]["ridges"]);
    assert_eq!(fresh["storm"]["trees"], after["storm"]["trees"]);
}

#[test]
fn clouds_drift_with_the_wind_and_stand_still_in_a_pause() {
    let mut game = storm(0, STILL);
    let mut middle_cloud_after = |script| {
        let clouds = game.play(script).all::<Cloud>();
        clouds
            .iter()
            .map(|cloud| cloud.centre.x)
            .filter(|x| (0.0..WORLD.x).contains(x))
            .collect::<Vec<_>>()[0]
    };
    let [start, right, paused] =
        ["wait:1", "right*4 wait:30 p", "wait:30"].map(&mut middle_cloud_after);
    assert!(right > start && paused == right);
    assert!(middle_cloud_after("left*12 p wait:60") < right);
}

#[test]
fn a_paused_storm_asks_for_no_more_frames() {
    let mut game = storm(0, STILL);
    let egui = game
        .play("tab p wait:30")
        .world()
        .resource::<crate::shell::ui::Egui>();
    assert!(!egui.has_requested_repaint());
}

#[test]
fn trees_can_be_planted_in_a_pause() {
    assert_eq!(storm(0, STILL).play("p a a").trees().len(), 2);
}

#[test]
fn a_click_on_the_panel_moves_a_slider_and_throws_no_bolt() {
    let mut game = storm(10, STILL);
    let before = game.report();
    let after = game.play("tab").click_along("Roughness", 0.8).report();
    assert!(game.world().resource::<Relief>().roughness > 2.0);
    assert_ne!(before["storm"]["ridges"], after["storm"]["ridges"]);
    assert_eq!(game.bolts_thrown(), 0);
    assert_eq!(game.play("space").bolts_thrown(), 1);
}

#[test]
fn a_player_who_comes_from_another_scene_is_warned_of_the_flashes_once() {
    let mut game = crate::scenes::start(crate::scenes::life::SCENE);
    // Nobody watches a headless run, so it has no warning.
    game.world().resource_mut::<Options>().headless = false;
    let mut is_warned_after = |script| {
        let notices = game.play(script).world().resource::<Notices>();
        notices.texts().concat().contains("flashing light")
    };
    assert!(!is_warned_after("wait:2"));
    assert!(is_warned_after("1"));
    assert!(!is_warned_after("2 wait:300 1"));
}

#[test]
fn resizing_changes_no_part_of_the_model() {
    let model = |script| {
        let mut report = storm(10, default()).play(script).report();
        report["storm"]["visible"].take();
        report["storm"].take()
    };
    assert_eq!(model("a m wait:22"), model("a m resize:500x900 wait:20"));
}

proptest::proptest! {
    #![proptest_config(crate::seeded_cases(192))]

    #[test]
    fn any_terrain_flags_give_finite_heights_across_the_world(
        seed: u64, land in 0..=lands::ALL.len(), roughness in 0.0..20.0_f32, ground in 0.0..720.0_f32,
        spacing in proptest::prop_oneof![0.5..8.0_f32, 8.0..640.0_f32],
        range_width in proptest::prop_oneof![1.0..20.0_f32, 20.0..5120.0_f32],
    ) {
        let land = lands::ALL.get(land).copied().unwrap_or(&lands::CLASSIC);
        for terrain in Landscape::new(land, Seed(seed)).terrain(&Relief { roughness, ground, spacing, range_width }) {
            assert!((terrain.heights.len() - 1) as f32 * spacing >= WORLD.x);
            assert!(terrain.heights.iter().all(|height| height.is_finite()));
            assert!([-400.0, 0.0, 1280.0, 1700.0].iter().all(|&x| terrain.height_at(x).is_finite()));
        }
    }
}

#[test]
fn a_narrow_hint_bar_keeps_the_mouse_life_and_the_panel() {
    let mut game = storm(0, STILL);
    game.play("resize:960x540 wait:2");
    for words in ["strike", "sow", "Life", "panel"] {
        assert!(game.widget(words).is_some(), "{words}");
    }
    game.play("l wait:2");
    for words in ["draw on the lake", "run or pause Life"] {
        assert!(game.widget(words).is_some(), "{words}");
    }
}
