//! Moves everything by a tick, spawns enemies, and despawns what has expired.

use bevy::prelude::*;

use super::input::Controls;
use crate::scenes::arcade::dumbfire::model::{
    ARENA, Body, Enemy, EnemyShot, EnemyState, EventKind, GameEvent, Lifetime, Player, Velocity,
    Waves,
};

pub(super) fn move_player(controls: Res<Controls>, player: Single<(&mut Player, &mut Body)>) {
    let (mut player, mut body) = player.into_inner();
    player.advance(&mut body, controls.direction);
    if let Some(target) = controls.target {
        player.aim = (target - body.at).normalize_or(player.aim);
    }
}

pub(super) fn move_enemies(
    player: Single<&Player>,
    mut enemies: Query<(&mut Enemy, &mut Body)>,
    mut events: MessageWriter<GameEvent>,
    mut commands: Commands,
) {
    for (mut enemy, mut body) in &mut enemies {
        let Some(event) = enemy.advance(&mut body, &player) else {
            continue;
        };
        events.write(GameEvent(event, body.at));
        if event == EventKind::EnemyFired {
            commands.spawn(EnemyShot::fired(body.at, enemy.heading));
        }
    }
}

/// Pushes overlapping enemies apart. They chase one trail, and would hide under one another.
pub(super) fn keep_enemies_apart(mut enemies: Query<(&Enemy, &mut Body)>) {
    let mut pairs = enemies.iter_combinations_mut();
    while let Some([(first, mut body), (second, mut other)]) = pairs.fetch_next() {
        if [first.state, second.state] == [EnemyState::Chasing; 2] {
            body.push_apart(&mut other);
        }
    }
}

pub(super) fn fly(mut flying: Query<(Entity, &Velocity, &mut Body)>, mut commands: Commands) {
    for (entity, velocity, mut body) in &mut flying {
        if ARENA.contains(body.at) {
            body.step(velocity.0);
        } else {
            commands.entity(entity).despawn();
        }
    }
}

pub(super) fn spawn_enemies(
    player: Single<&Body, With<Player>>,
    enemies: Query<(), With<Enemy>>,
    mut waves: ResMut<Waves>,
    mut events: MessageWriter<GameEvent>,
    mut commands: Commands,
) {
    if let Some(enemy) = waves.advance(player.at, enemies.is_empty()) {
        commands.spawn(enemy);
    }
    if waves.ticks == 0 {
        events.write(GameEvent(EventKind::WaveBegan, Vec2::ZERO));
    }
}

pub(super) fn expire(mut lifetimes: Query<(Entity, &mut Lifetime)>, mut commands: Commands) {
    for (entity, mut lifetime) in &mut lifetimes {
        lifetime.0 -= 1;
        if lifetime.0 == 0 {
            commands.entity(entity).despawn();
        }
    }
}
