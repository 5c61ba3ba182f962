//! What the default game adds: the start screen, waves, more enemies and power-ups.

use bevy::prelude::*;

use super::{Arena, start};
use crate::app::test_player::TestPlayer;
use crate::scenes::arcade::dumbfire::SCENE;
use crate::scenes::arcade::dumbfire::model::{
    Bolt, Drops, Enemy, EnemyShot, EnemyState, Kind, Mode, Power, Waves,
};
use crate::shell::seed::Seed;
use crate::shell::session::Session;

/// Starts a game with no enemies but those that the test puts there, for as long as one of them lives.
fn quiet_game() -> TestPlayer {
    let mut game = start(false, 1);
    let mut waves = Waves::new(Mode::Waves, Seed(1).stream("enemies"));
    // Skips past the first wave's last enemy, since the longest lull follows it.
    (0..600).for_each(|_| _ = waves.advance(Vec2::ZERO, false));
    game.world().insert_resource(waves);
    game
}

#[test]
fn nothing_happens_until_enter() {
    let mut game = crate::scenes::start(SCENE);
    game.play("hold:w:10 space wait:130");
    assert_eq!(
        (
            game.reported("enemies"),
            game.reported("shots"),
            game.player_at()
        ),
        (0.into(), 0.into(), Vec2::ZERO)
    );
    assert_eq!(game.play("enter wait:130").reported("enemies"), 2);
}

#[test]
fn a_click_on_the_current_mode_keeps_a_paused_run_and_one_on_the_other_starts_anew() {
    for (classic, current, other) in [(false, "Waves", "Classic"), (true, "Classic", "Waves")] {
        let mut game = start(classic, 1);
        let paused = game.play("wait:130 p tab wait:30").report()["dumbfire"].take();
        assert_eq!(paused["enemies"], 2);
        assert_eq!(
            game.click_on(current).play("wait:9").report()["dumbfire"],
            paused
        );
        assert_eq!(game.click_on(other).reported("mode"), other.to_lowercase());
        assert_eq!(game.reported("enemies"), 0);
    }
}

#[test]
fn a_reload_keeps_the_mode() {
    let folder = tempfile::tempdir().unwrap();
    let open_tab = |is_reload| {
        TestPlayer::start(crate::scenes::ALL, SCENE, default(), |app| {
            app.insert_resource(Session::new(Some(folder.path().into()), is_reload));
        })
    };
    open_tab(false)
        .play("tab wait:3")
        .click_on("Classic")
        .play("p")
        .quit();
    assert_eq!(open_tab(true).reported("mode"), "classic");
}

#[test]
fn a_held_trigger_keeps_firing() {
    let mut game = quiet_game();
    assert_eq!(game.play("hold:space:20").reported("shots"), 3);
    assert_eq!(game.play("wait:40").reported("shots"), 0);
}

#[test]
fn each_wave_is_larger_and_denser_and_the_second_to_fifth_bring_a_new_kind() {
    let mut waves = Waves::new(Mode::Waves, Seed(1).stream("enemies"));
    let mut entries = Vec::new();
    while waves.number <= 10 {
        let enemy = waves.advance(Vec2::ZERO, true);
        entries.extend(enemy.map(|(enemy, _)| (waves.number, waves.ticks, enemy.kind)));
    }
    let by_wave = Vec::from_iter(entries.chunk_by(|a, b| a.0 == b.0));
    for pair in by_wave.windows(2) {
        assert!(pair[1].len() > pair[0].len());
        assert!(pair[1][1].1 - pair[1][0].1 < pair[0][1].1 - pair[0][0].1);
    }
    let first_wave = |kind| entries.iter().find(|entry| entry.2 == kind).unwrap().0;
    assert_eq!(
        [Kind::Splitter, Kind::Lancer, Kind::Warden, Kind::Sniper].map(first_wave),
        [2, 3, 4, 5]
    );
}

#[test]
fn a_splitter_shot_at_arms_length_leaves_three_shards_clear_of_the_player() {
    let mut game = quiet_game();
    game.put(Kind::Splitter, vec2(34.0, 0.0));
    game.shoot_at(Vec2::X * 200.0).shoot_at(Vec2::X * 200.0);
    assert_eq!(
        Vec::from_iter(game.all::<Enemy>().iter().map(|enemy| enemy.kind)),
        [Kind::Shard; 3]
    );
    assert_eq!(game.reported("health"), 100);
}

#[test]
fn a_lancer_hits_a_player_who_stays_and_misses_one_who_steps_aside() {
    for (dodge, health) in [("wait:12", 95), ("hold:w:12", 100)] {
        let mut game = quiet_game();
        game.put(Kind::Lancer, vec2(300.0, 0.0));
        assert_eq!(
            game.play("wait:60").all::<Enemy>()[0].state,
            EnemyState::Aiming
        );
        assert_eq!(game.play(dodge).play("wait:65").reported("health"), health);
    }
}

#[test]
fn a_warden_stops_shots_from_the_front_and_falls_to_one_from_the_side() {
    let mut game = quiet_game();
    let warden = game.put(Kind::Warden, vec2(110.0, 0.0));
    game.shoot_at(Vec2::X * 200.0)
        .play("wait:12 hold:w:12 hold:d:24");
    let at = game.body(warden).expect("its plate held").at;
    assert_eq!(game.shoot_at(at).play("wait:12").reported("kills"), 1);
}

#[test]
fn a_sniper_keeps_its_distance_and_its_fire_hurts() {
    let mut game = quiet_game();
    let sniper = game.put(Kind::Sniper, vec2(300.0, 0.0));
    assert_eq!(game.play("wait:125").all::<EnemyShot>().len(), 1);
    assert_eq!(game.play("wait:80").reported("health"), 95);
    assert!(game.body(sniper).unwrap().at.length() > 200.0);
}

#[test]
fn chain_lightning_leaps_to_four_more_along_jagged_bolts_and_through_plate() {
    let mut game = quiet_game();
    game.give(Power::Lightning);
    game.put(Kind::Warden, vec2(80.0, 0.0));
    (1..=5).for_each(|step| _ = game.put(Kind::Drifter, vec2(80.0 - 90.0 * step as f32, 150.0)));
    assert_eq!(
        game.shoot_at(Vec2::X * 200.0)
            .play("wait:8")
            .reported("kills"),
        5
    );
    let bolts = game.all::<Bolt>();
    assert_eq!(bolts.len(), 5);
    for path in bolts.iter().map(|bolt| bolt.0.main_channel()) {
        let length: f32 = path.windows(2).map(|step| step[0].distance(step[1])).sum();
        assert!(length > 1.02 * path[0].distance(path[path.len() - 1]));
    }
    assert!(game.play("wait:30").all::<Bolt>().is_empty());
}

#[test]
fn spread_frost_shield_and_repair_each_do_what_they_say() {
    let mut game = quiet_game();
    (0..6).for_each(|_| _ = game.put(Kind::Dart, Vec2::X));
    let dart = game.put(Kind::Dart, vec2(-300.0, 0.0));
    game.play("wait:1").give(Power::Repair);
    assert_eq!(game.reported("health"), 100 - 30 + 25);

    game.give(Power::Spread);
    assert_eq!(game.play("space").reported("shots"), 3);

    game.give(Power::Frost);
    let body = game.play("wait:1").body(dart).unwrap();
    assert!((body.at.distance(body.was) - 1.0).abs() < 1e-3);

    game.give(Power::Shield);
    game.put(Kind::Brute, Vec2::X);
    assert_eq!(
        (
            game.play("wait:1").reported("kills"),
            game.reported("health")
        ),
        (1.into(), 96.into())
    );
    assert_eq!(
        game.play("wait:420").reported("powers"),
        serde_json::json!(["spread"])
    );
}

#[test]
fn every_power_drops_in_turn_and_never_on_the_player() {
    let mut drops = Drops::new(Seed(1).stream("drops"));
    assert!((0..50).all(|_| drops.after_kill(Vec2::X * 25.0, Vec2::ZERO).is_none()));
    let dropped = Vec::from_iter(
        (0..100)
            .filter_map(|_| drops.after_kill(Vec2::X * 200.0, Vec2::ZERO))
            .map(|drop| drop.0),
    );
    assert_eq!(dropped[0], Power::Lightning);
    assert!(Power::ALL.iter().all(|power| dropped[1..6].contains(power)));
}
