//! Moves everything by a tick, lets enemies in, and takes away what has had its time.

use bevy::prelude::*;

use super::input::Controls;
use crate::scenes::arcade::dumbfire::model::{
    ARENA, Body, Enemy, EventKind, Flight, GameEvent, Lifetime, Pellet, Player, Stance, Waves,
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
        let Some(deed) = enemy.advance(&mut body, &player) else {
            continue;
        };
        events.write(GameEvent(deed, body.at));
        if deed == EventKind::EnemyFired {
            commands.spawn(Pellet::fired(body.at, enemy.heading));
        }
    }
}

/// Chasers of one trail would end up hidden under one another, as they do in the original.
pub(super) fn keep_enemies_apart(mut enemies: Query<(&Enemy, &mut Body)>) {
    let mut pairs = enemies.iter_combinations_mut();
    while let Some([(first, mut body), (second, mut other)]) = pairs.fetch_next() {
        if [first.stance, second.stance] == [Stance::Chasing; 2] {
            body.jostle(&mut other);
        }
    }
}

pub(super) fn fly(mut flying: Query<(Entity, &Flight, &mut Body)>, mut commands: Commands) {
    for (entity, flight, mut body) in &mut flying {
        if ARENA.contains(body.at) {
            body.step(flight.0);
        } else {
            commands.entity(entity).despawn();
        }
    }
}

pub(super) fn let_enemies_in(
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

pub(super) fn expire(mut mortals: Query<(Entity, &mut Lifetime)>, mut commands: Commands) {
    for (entity, mut lifetime) in &mut mortals {
        lifetime.0 -= 1;
        if lifetime.0 == 0 {
            commands.entity(entity).despawn();
        }
    }
}
