//! A simple bot shows that doing nothing loses soon, and that playing pays.

use bevy::prelude::*;

use super::{Arena, set_key, start};
use crate::app::test_player::TestPlayer;
use crate::scenes::arcade::dumbfire::model::{ARENA, Body, Enemy, EnemyShot, Pickup, Round};
use crate::shell::clock::TICKS_PER_S;

/// The bot looks at the arena five times a second, and aims where an enemy is, not where it will be.
const REACTION_TICKS: u32 = 12;

fn places<C: Component>(game: &mut TestPlayer) -> Vec<Vec2> {
    let mut bodies = game.world().query_filtered::<&Body, With<C>>();
    bodies.iter(game.world()).map(|body| body.at).collect()
}

/// Holds fire at the nearest enemy, backs away from danger and the walls, and heads for power-ups.
fn move_and_aim(game: &mut TestPlayer) {
    let (me, enemies) = (game.player_at(), places::<Enemy>(game));
    let dangers = enemies.iter().copied().chain(places::<EnemyShot>(game));
    let fear: Vec2 = dangers
        .map(|at| (me - at).normalize_or_zero() * (120.0 / me.distance(at)).powi(2))
        .sum();
    let greed = places::<Pickup>(game)
        .first()
        .map_or(Vec2::ZERO, |at| (*at - me).normalize_or_zero());
    let wish =
        fear + 0.5 * fear.perp() + 1.5 * greed - 2.0 * (me / ARENA.max).powf(2.0) * me.signum();
    let keys = [
        (KeyCode::KeyW, wish.y),
        (KeyCode::KeyA, -wish.x),
        (KeyCode::KeyS, -wish.y),
        (KeyCode::KeyD, wish.x),
    ];
    keys.into_iter()
        .for_each(|(key, wish)| set_key(game, key, wish > 0.5));

    let nearest = enemies
        .into_iter()
        .min_by(|a, b| a.distance(me).total_cmp(&b.distance(me)));
    set_key(game, KeyCode::Space, nearest.is_some());
    let position = game.pixel(nearest.unwrap_or_default());
    let moved = CursorMoved {
        window: Entity::PLACEHOLDER,
        position,
        delta: None,
    };
    game.world()
        .write_message(bevy::window::WindowEvent::from(moved));
}

fn seconds_survived(classic: bool, seed: u64, limit_s: u32, bot: fn(&mut TestPlayer)) -> u32 {
    let mut game = start(classic, seed);
    loop {
        let round = game.world().resource::<Round>();
        if round.is_over() || round.ticks >= limit_s * TICKS_PER_S {
            return round.ticks / TICKS_PER_S;
        }
        bot(&mut game);
        // Running several ticks in one frame saves the time of laying out the panels.
        let frame = game.world().resource::<Time<Fixed>>().timestep() * REACTION_TICKS;
        game.world()
            .resource_mut::<Time<Virtual>>()
            .advance_by(frame);
        game.world().run_schedule(RunFixedMainLoop);
    }
}

#[test]
fn an_idle_player_loses_within_a_minute_and_a_busy_one_lasts_several_times_longer_but_not_for_ever()
{
    const LIMIT_S: u32 = 900;
    for seed in 1..=2 {
        let idle = seconds_survived(false, seed, LIMIT_S, |_| {});
        let busy = seconds_survived(false, seed, LIMIT_S, move_and_aim);
        println!("seed {seed}: idle {idle} s, moving and aiming {busy} s");
        assert!((15..=60).contains(&idle), "{idle} s");
        assert!(
            (3 * idle..LIMIT_S).contains(&busy),
            "{busy} s against {idle} s"
        );
    }
}

#[test]
fn the_same_holds_for_the_classic_game_which_never_gets_harder() {
    let idle = seconds_survived(true, 1, 60, |_| {});
    assert!(idle < 60);
    assert_eq!(seconds_survived(true, 1, 4 * idle, move_and_aim), 4 * idle);
}
