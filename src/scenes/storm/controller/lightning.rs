//! Throws bolts, the player's and the storm's own, and takes each from leader to afterglow.

use std::ops::Range;

use bevy::prelude::*;
use rand::RngExt;

use super::StormSystems;
use super::aim::Aim;
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::bolt::{self, Bolt, BoltCounts, Sparks, Struck, Target};
use crate::scenes::storm::model::weather::Weather;
use crate::scenes::storm::model::{StormRngs, Style, is_living};
use crate::shell::clock::{TICK_S, Ticks};
use crate::shell::flash::{Flash, FlashLimiter};
use crate::shell::seed::SeededRng;

/// A bolt's share of the limiter's budget for thin light. A classic one has no branches or glow.
const THIN_COST: f32 = 1.0 / 5.0;
const CLASSIC_THIN_COST: f32 = 1.0 / 10.0;
/// A far bolt's share of a near one's flash, and of its branches.
const FAR_FLASH: f32 = 0.5;
const FAR_BRANCHING: f32 = 0.55;
const SPARKS_S: f32 = 1.3;

/// The mean time between the storm's own bolts, at half strength.
const NATURAL_INTERVAL_S: f32 = 6.0;
/// The waits for the first of them and for each later one, in mean intervals.
const FIRST_WAIT: f32 = 0.6;
const LATER_WAITS: Range<f32> = 0.25..1.75;
/// Of the storm's own bolts. The rest fall behind the mountains.
const WITHIN_CLOUDS_SHARE: f32 = 0.4;
const NEAR_SHARE: f32 = 0.22;
/// The storm's first few bolts are all far away: it is still coming.
const FAR_AT_FIRST: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ThrowBolt>()
        .add_message::<Struck>()
        .add_systems(
            FixedUpdate,
            (
                throw_bolts.in_set(StormSystems::Act),
                (throw_natural_bolt.run_if(is_living), age_bolts, age_sparks)
                    .chain()
                    .in_set(StormSystems::Advance),
            ),
        );
}

#[derive(Message, Clone)]
pub(super) enum ThrowBolt {
    One,
    Many,
    At(Vec2),
}

#[derive(Resource)]
pub(super) struct NextNaturalBolt {
    /// In mean intervals, so that a change of strength acts at once.
    wait: f32,
    so_far: u32,
}

impl Default for NextNaturalBolt {
    fn default() -> Self {
        Self {
            wait: FIRST_WAIT,
            so_far: 0,
        }
    }
}

fn throw_bolts(
    mut requests: MessageReader<ThrowBolt>,
    (aim, weather, ticks): (Aim, Res<Weather>, Res<Ticks>),
    (mut rngs, mut limiter, mut counts): (
        ResMut<StormRngs>,
        ResMut<FlashLimiter>,
        ResMut<BoltCounts>,
    ),
    mut commands: Commands,
) {
    let rng = &mut rngs.thrown_bolts;
    for request in requests.read() {
        let targets = match *request {
            ThrowBolt::One => vec![aim.anywhere(rng)],
            ThrowBolt::Many => (0..bolt::volley_size(rng))
                .map(|_| aim.anywhere(rng))
                .collect(),
            ThrowBolt::At(point) => vec![aim.at(point)],
        };
        let cost = if *aim.style == Style::Classic {
            CLASSIC_THIN_COST
        } else {
            THIN_COST
        };
        let brightness = limiter.admit_thin(cost * targets.len() as f32);
        for target in targets {
            let mut bolt = Bolt::new(
                *aim.style,
                aim.origin(&target, rng),
                target,
                weather.branching,
                rng,
            );
            bolt.brightness = brightness;
            let entity = commands.spawn(bundle(bolt.clone())).id();
            counts.count_throw(entity, bolt, ticks.0);
        }
    }
}

fn throw_natural_bolt(
    (aim, weather): (Aim, Res<Weather>),
    (mut next, mut rngs): (ResMut<NextNaturalBolt>, ResMut<StormRngs>),
    (mut limiter, mut counts): (ResMut<FlashLimiter>, ResMut<BoltCounts>),
    mut commands: Commands,
) {
    next.wait -= (2.0 * weather.strength).powi(2) * TICK_S / NATURAL_INTERVAL_S;
    if next.wait > 0.0 {
        return;
    }
    let rng = &mut rngs.natural_bolts;
    let target = natural_target(&aim, next.so_far, rng);
    let branching = weather.branching * if target.is_far { FAR_BRANCHING } else { 1.0 };
    let mut bolt = Bolt::new(*aim.style, aim.origin(&target, rng), target, branching, rng);
    bolt.brightness = limiter.admit_thin(THIN_COST);
    commands.spawn(bundle(bolt));
    *next = NextNaturalBolt {
        wait: rng.random_range(LATER_WAITS),
        so_far: next.so_far.saturating_add(1),
    };
    counts.natural += 1;
}

fn natural_target(aim: &Aim, bolts_so_far: u32, rng: &mut SeededRng) -> Target {
    let kind: f32 = rng.random();
    if kind >= NEAR_SHARE || bolts_so_far < FAR_AT_FIRST {
        aim.far_away(kind > 1.0 - WITHIN_CLOUDS_SHARE, rng)
    } else if rng.random() {
        aim.anywhere(rng)
    } else {
        aim.in_the_open(rng)
    }
}

fn bundle(bolt: Bolt) -> impl Bundle {
    (Name::new("Bolt"), bolt, DespawnOnExit(SCENE))
}

fn age_bolts(
    mut bolts: Query<(Entity, &mut Bolt)>,
    (style, ticks): (Res<Style>, Res<Ticks>),
    (mut limiter, mut counts): (ResMut<FlashLimiter>, ResMut<BoltCounts>),
    mut commands: Commands,
) {
    for (entity, mut bolt) in &mut bolts {
        bolt.age += 1;
        let target = bolt.target;
        if let Some(strength) = bolt.stroke().filter(|_| *style == Style::Living) {
            let level = strength * if target.is_far { FAR_FLASH } else { 1.0 };
            limiter.request(Flash {
                level,
                source: [bolt.origin(), target.at],
            });
        }
        if bolt.ticks_since_strike() == Some(0) {
            commands.write_message(Struck {
                bolt: entity,
                target,
            });
            if let Some(sparks) = bolt.sparks() {
                commands.spawn((Name::new("Sparks"), sparks, DespawnOnExit(SCENE)));
            }
            counts.count_strike(entity, ticks.0);
        }
        if bolt.is_spent() {
            commands.entity(entity).despawn();
        }
    }
}

fn age_sparks(mut sparks: Query<(Entity, &mut Sparks)>, mut commands: Commands) {
    for (entity, mut sparks) in &mut sparks {
        sparks.progress += TICK_S / SPARKS_S;
        if sparks.progress >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
}
