//! Fires the player's shots, and resolves collisions.

use bevy::prelude::*;

use super::input::Controls;
use crate::scenes::arcade::dumbfire::model::{
    Body, Bolt, Drops, Enemy, EnemyShot, EventKind, GameEvent, Mode, Pickup, Player, Power, Round,
    Shot, Velocity, chain,
};
use crate::shell::seed::SeededRng;

/// The interval between shots while fire is held.
const RELOAD_TICKS: u32 = 9;
const HEALTH_PER_KILL: u32 = 1;

#[derive(Resource)]
pub(super) struct BoltRng(pub SeededRng);

pub(super) fn fire(
    controls: Res<Controls>,
    round: Res<Round>,
    player: Single<(&Player, &Body)>,
    mut ticks_since_shot: Local<u32>,
    mut events: MessageWriter<GameEvent>,
    mut commands: Commands,
) {
    let (player, body) = *player;
    *ticks_since_shot = ticks_since_shot.saturating_add(1);
    let repeats =
        round.mode == Mode::Waves && controls.holds_fire() && *ticks_since_shot >= RELOAD_TICKS;
    if controls.fire_pressed || repeats {
        *ticks_since_shot = 0;
        for direction in player.volley() {
            commands.spawn(Shot::fired(body.at, direction));
        }
        events.write(GameEvent(EventKind::Fired, body.at));
    }
}

pub(super) fn land_shots(
    shots: Query<(Entity, &Body, &Velocity), (With<Shot>, Without<Enemy>)>,
    player: Single<&Player>,
    mut enemies: Query<(Entity, &mut Enemy, &mut Body)>,
    mut rng: ResMut<BoltRng>,
    mut events: MessageWriter<GameEvent>,
    mut commands: Commands,
) -> Result {
    for (shot, path, velocity) in &shots {
        let living = || enemies.iter().filter(|(_, enemy, _)| enemy.is_alive());
        let contacts = living().filter_map(|target| Some((path.contact_time(target.2)?, target)));
        let Some((time, (first, enemy, body))) = contacts.min_by(|a, b| a.0.total_cmp(&b.0)) else {
            continue;
        };
        commands.entity(shot).despawn();

        let mut struck = vec![(first, body.at)];
        if player.has(Power::Lightning) {
            let others = living()
                .filter(|other| other.0 != first)
                .map(|(other, _, body)| (other, body.at));
            struck.extend(chain(body.at, others.collect()));
            let mut from = player.past_position(0);
            for &(_, to) in &struck {
                commands.spawn(Bolt::between(from, to, &mut rng.0));
                from = to;
            }
            events.write(GameEvent(EventKind::Lightning, body.at));
        } else if enemy.blocks(velocity.0) {
            events.write(GameEvent(EventKind::Blocked, path.was.lerp(path.at, time)));
            continue;
        }
        for (target, at) in struck {
            let (_, mut enemy, mut body) = enemies.get_mut(target)?;
            enemy.take_hit(&mut body);
            events.write(GameEvent(EventKind::Hit(enemy.kind), at));
        }
    }
    Ok(())
}

pub(super) fn touch_player(
    player: Single<(&mut Player, &Body)>,
    mut dangers: Query<(Entity, &Body, Option<&mut Enemy>), Or<(With<Enemy>, With<EnemyShot>)>>,
    mut round: ResMut<Round>,
    mut events: MessageWriter<GameEvent>,
    mut commands: Commands,
) {
    let (mut player, player_body) = player.into_inner();
    for (entity, body, enemy) in &mut dangers {
        if body.contact_time(player_body).is_none()
            || enemy.as_ref().is_some_and(|enemy| !enemy.is_alive())
        {
            continue;
        }
        let what = match (player.has(Power::Shield), enemy) {
            (true, Some(mut enemy)) => {
                enemy.hits_left = 0;
                continue;
            }
            (true, None) => EventKind::Blocked,
            (false, _) => {
                player.hurt();
                round.count_touch();
                EventKind::Hurt
            }
        };
        events.write(GameEvent(what, body.at));
        commands.entity(entity).despawn();
    }
}

pub(super) fn remove_dead_enemies(
    enemies: Query<(Entity, &Enemy, &Body)>,
    mut player: Single<&mut Player>,
    mut round: ResMut<Round>,
    mut drops: ResMut<Drops>,
    mut events: MessageWriter<GameEvent>,
    mut commands: Commands,
) {
    for (entity, enemy, body) in enemies.iter().filter(|(_, enemy, _)| !enemy.is_alive()) {
        commands.entity(entity).despawn();
        player.heal(HEALTH_PER_KILL);
        events.write(GameEvent(
            EventKind::Killed {
                kind: enemy.kind,
                points: round.count_kill(),
            },
            body.at,
        ));
        for shard in enemy.shards(body.at, player.past_position(0)) {
            commands.spawn(shard);
        }
        if round.mode == Mode::Waves
            && let Some((power, at)) = drops.after_kill(body.at, player.past_position(0))
        {
            commands.spawn(Pickup::lying(power, at));
        }
    }
}

pub(super) fn collect_pickups(
    player: Single<(&mut Player, &Body)>,
    pickups: Query<(Entity, &Pickup, &Body)>,
    mut events: MessageWriter<GameEvent>,
    mut commands: Commands,
) {
    let (mut player, player_body) = player.into_inner();
    for (entity, pickup, body) in pickups
        .iter()
        .filter(|(.., body)| body.contact_time(player_body).is_some())
    {
        player.collect(pickup.0);
        events.write(GameEvent(EventKind::Collected(pickup.0), body.at));
        commands.entity(entity).despawn();
    }
}
