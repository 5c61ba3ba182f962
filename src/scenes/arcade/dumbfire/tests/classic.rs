//! Checks the rules of the original Python game, which both modes keep.

use std::time::Duration;

use bevy::prelude::*;
use proptest::prelude::*;

use super::{Arena, set_key, start};
use crate::scenes::arcade::dumbfire::model::{
    ARENA, Body, ENTRY_CLEARANCE, Enemy, Kind, Mode, Pickup, Player, Round, Velocity, Waves,
};
use crate::shell::seed::Seed;
use crate::shell::storage::Storage;

#[test]
fn the_player_moves_5_a_tick_in_any_direction_and_stays_in_the_arena() {
    let mut game = start(true, 1);
    assert_eq!(
        game.play("hold:d:10 hold:s:4").player_at(),
        vec2(50.0, -20.0)
    );
    set_key(&mut game, KeyCode::KeyW, true);
    set_key(&mut game, KeyCode::KeyA, true);
    let diagonal = game.play("wait:10").player_at() - vec2(50.0, -20.0);
    assert!(diagonal.abs_diff_eq(vec2(-50.0, 50.0) / 2_f32.sqrt(), 0.01));
    assert_eq!(game.play("wait:120").player_at(), vec2(-390.0, 240.0));
}

#[test]
fn a_second_of_play_is_the_same_at_any_frame_rate() {
    for frames_per_s in [10, 25, 200] {
        let mut game = start(true, 1);
        set_key(&mut game, KeyCode::KeyD, true);
        game.play("wait:1");
        for _ in 0..frames_per_s {
            let frame = Duration::from_micros(1_001_000) / frames_per_s;
            game.world()
                .resource_mut::<Time<Virtual>>()
                .advance_by(frame);
            game.world().run_schedule(RunFixedMainLoop);
        }
        assert_eq!(game.player_at(), Vec2::X * 61.0 * 5.0);
    }
}

#[test]
fn space_and_a_click_each_fire_one_shot_at_the_pointer_at_10_a_tick() {
    let mut game = start(true, 1);
    game.shoot_at(vec2(240.0, 180.0)).play("hold:space:20");
    let flights = game.all::<Velocity>();
    assert_eq!(flights.len(), 2);
    assert!(
        flights
            .iter()
            .all(|velocity| velocity.0.abs_diff_eq(vec2(8.0, 6.0), 0.05))
    );
}

#[test]
fn each_ball_has_its_speed_and_chases_where_the_player_was() {
    for (kind, speed, lag) in [
        (Kind::Drifter, 1.0, 10.0),
        (Kind::Brute, 2.0, 20.0),
        (Kind::Dart, 3.0, 0.0),
    ] {
        let mut game = start(true, 1);
        set_key(&mut game, KeyCode::KeyD, true);
        let ball = game.play("wait:29").put(kind, vec2(0.0, 100.0));
        let body = game.play("wait:1").body(ball).unwrap();
        let towards = (vec2(5.0 * (30.0 - lag), 0.0) - body.was).normalize();
        assert!(
            (body.at - body.was).abs_diff_eq(towards * speed, 1e-4),
            "{kind:?}"
        );
    }
}

#[test]
fn a_red_ball_shrinks_with_each_hit_and_falls_at_the_third() {
    let mut game = start(true, 1);
    let ball = game.put(Kind::Brute, vec2(120.0, 0.0));
    for radius in [Some(11.0), Some(10.0), None] {
        let body = game.shoot_at(Vec2::X * 200.0).play("wait:9").body(ball);
        assert_eq!(body.map(|body| body.radius), radius);
    }
}

#[test]
fn kills_raise_the_multiplier_and_a_touch_resets_it() {
    let mut game = start(true, 1);
    let mut meet = |shoots| {
        game.put(Kind::Drifter, vec2(24.0, 0.0));
        if shoots {
            game.shoot_at(Vec2::X * 200.0)
        } else {
            game.play("wait:5")
        };
        ["health", "score", "multiplier", "enemies"]
            .map(|name| game.reported(name).as_i64().unwrap())
    };
    let expected = [
        [100, 1, 2, 0],
        [100, 3, 3, 0],
        [100, 6, 4, 0],
        [95, 6, 1, 0],
        [96, 7, 2, 0],
    ];
    assert_eq!([true, true, true, false, true].map(&mut meet), expected);
}

#[test]
fn a_ball_enters_each_second_in_the_shares_45_45_10() {
    const BALLS: usize = 4000;
    let mut waves = Waves::new(Mode::Classic, Seed(1).stream("enemies"));
    let mut kinds = Vec::new();
    for tick in 1..=60 * BALLS {
        let ball = waves.advance(Vec2::ZERO, true);
        assert_eq!(ball.is_some(), tick % 60 == 0);
        kinds.extend(ball.map(|(enemy, _)| enemy.kind));
    }
    let shares = [
        (Kind::Drifter, 0.45),
        (Kind::Brute, 0.45),
        (Kind::Dart, 0.1),
    ];
    assert!(
        kinds
            .iter()
            .all(|kind| shares.iter().any(|share| share.0 == *kind))
    );
    for (kind, share) in shares {
        let seen = kinds.iter().filter(|&&seen| seen == kind).count() as f32 / BALLS as f32;
        // The margin is three standard errors.
        assert!((seen - share).abs() < 0.024, "{kind:?}: {seen}");
    }
}

#[test]
fn the_classic_game_drops_no_power_ups() {
    let mut game = start(true, 1);
    for _ in 0..8 {
        game.put(Kind::Drifter, vec2(80.0, 0.0));
        game.shoot_at(Vec2::X * 200.0).play("wait:6");
    }
    assert_eq!(game.reported("kills"), 8);
    assert!(game.all::<Pickup>().is_empty());
}

#[test]
fn twenty_touches_end_the_game_which_stores_the_score_and_restarts_on_enter() {
    let mut game = start(true, 1);
    game.put(Kind::Drifter, vec2(24.0, 0.0));
    game.shoot_at(Vec2::X * 200.0);
    for touches in 1..=20 {
        game.put(Kind::Dart, Vec2::X);
        assert_eq!(game.play("wait:1").reported("over"), touches == 20);
    }
    assert_eq!(
        game.play("wait:100")
            .world()
            .resource::<Storage>()
            .best_scores("dumbfire-classic"),
        [1]
    );
    game.play("enter");
    assert_eq!(
        (
            game.all::<Player>()[0].health,
            game.world().resource::<Round>().score
        ),
        (100, 0)
    );
    assert!(game.all::<Enemy>().is_empty());
}

#[test]
fn q_quits_only_while_paused_or_over() {
    assert!(!start(true, 1).play("q wait:2").has_quit());
    assert!(start(true, 1).play("p q wait:2").has_quit());
    let mut game = start(true, 1);
    (0..20).for_each(|_| _ = game.put(Kind::Dart, Vec2::X));
    assert!(game.play("wait:1 q wait:2").has_quit());
}

proptest! {
    #![proptest_config(crate::seeded_cases(300))]

    #[test]
    fn a_shot_of_any_speed_hits_the_ball_on_its_path_and_no_other(
        speed in 1.0..5000.0_f32,
        angle in 0.0..6.3_f32,
        along in 0.0..1.0_f32,
        aside in -40.0..40.0_f32,
    ) {
        let direction = Vec2::from_angle(angle);
        let mut shot = Body::new(Vec2::ZERO, 3.0);
        shot.step(direction * speed);
        let ball = Body::new(shot.at * along + direction.perp() * aside, 10.0);
        prop_assume!((aside.abs() - 13.0).abs() > 0.3);
        prop_assert_eq!(shot.contact_time(&ball).is_some(), aside.abs() < 13.0);
    }

    #[test]
    fn enemies_enter_on_an_edge_and_far_from_the_player(x in -390.0..390.0_f32, y in -240.0..240.0_f32, seed: u64) {
        let mut waves = Waves::new(Mode::Waves, Seed(seed).stream("enemies"));
        for (_, body) in (0..2000).filter_map(|_| waves.advance(vec2(x, y), true)) {
            prop_assert_eq!((body.at.abs() / ARENA.max).max_element(), 1.0);
            prop_assert!(body.at.distance(vec2(x, y)) >= ENTRY_CLEARANCE);
        }
    }
}
