//! Throws bolts, the player's and the storm's own, and takes each from leader to afterglow.

use std::ops::Range;

use bevy::prelude::*;
use rand::RngExt;

use super::StormSystems;
use super::aim::Aim;
use super::edit::BeginEdit;
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::StormRngs;
use crate::scenes::storm::model::bolt::{self, Bolt, BoltCounts, Hit, Sparks, Struck, Target};
use crate::scenes::storm::model::land::Climate;
use crate::scenes::storm::model::weather::Weather;
use crate::shell::clock::{TICK_S, Ticks};
use crate::shell::flash::{Flash, FlashLimiter};
use crate::shell::seed::SeededRng;

/// A far bolt's share of a near one's flash, and of its branches.
const FAR_FLASH: f32 = 0.5;
const FAR_BRANCHING: f32 = 0.55;
/// Sparks last until their steam or smoke has gone.
const SPARKS_S: f32 = 3.9;

/// The mean time between the storm's own bolts, at half strength.
const NATURAL_INTERVAL_S: f32 = 6.0;
/// The waits for the first of them and for each later one, in mean intervals.
const FIRST_WAIT: f32 = 0.6;
const LATER_WAITS: Range<f32> = 0.25..1.75;
/// This share of the storm's own bolts is near while it is overhead. The rest are far away.
const NEAR_SHARE: f32 = 0.22;
/// The storm's first few bolts are all far away: it is still coming.
const FAR_AT_FIRST: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ThrowBolt>()
        .add_message::<Struck>()
        .init_resource::<BoltCounts>()
        .add_systems(
            FixedUpdate,
            (
                throw_bolts.in_set(StormSystems::Act),
                (throw_natural_bolt, age_bolts, age_sparks)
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
    /// The wait is counted in mean intervals, so that a change of strength acts at once.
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
    aim: Aim,
    weather: Res<Weather>,
    ticks: Res<Ticks>,
    mut rngs: ResMut<StormRngs>,
    mut limiter: ResMut<FlashLimiter>,
    mut counts: ResMut<BoltCounts>,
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
        if targets.iter().any(|target| target.hit != Hit::Water) {
            commands.trigger(BeginEdit::Strike);
        }
        let kind = aim.landscape.bolts;
        let brightness = limiter.admit_thin(kind.thin_cost * targets.len() as f32);
        for target in targets {
            let mut bolt = Bolt::new(
                kind,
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
    aim: Aim,
    weather: Res<Weather>,
    mut next: ResMut<NextNaturalBolt>,
    mut rngs: ResMut<StormRngs>,
    mut limiter: ResMut<FlashLimiter>,
    mut counts: ResMut<BoltCounts>,
    mut commands: Commands,
) {
    next.wait -= (2.0 * weather.strength).powi(2) * TICK_S / NATURAL_INTERVAL_S;
    let Some(climate) = aim.landscape.climate.filter(|_| next.wait <= 0.0) else {
        return;
    };
    let rng = &mut rngs.natural_bolts;
    let (from, target) = natural_way(&aim, &climate, next.so_far, rng);
    let branching = weather.branching * if target.is_far { FAR_BRANCHING } else { 1.0 };
    let mut bolt = Bolt::new(aim.landscape.bolts, from, target, branching, rng);
    bolt.brightness = limiter.admit_thin(bolt.kind.thin_cost);
    commands.spawn(bundle(bolt));
    *next = NextNaturalBolt {
        wait: rng.random_range(LATER_WAITS),
        so_far: next.so_far.saturating_add(1),
    };
    counts.natural += 1;
}

/// Gives the start and the target of one of the storm's own bolts.
fn natural_way(
    aim: &Aim,
    climate: &Climate,
    bolts_so_far: u32,
    rng: &mut SeededRng,
) -> (Vec2, Target) {
    if rng.random::<f32>() >= NEAR_SHARE * aim.sky.cover.powi(2) || bolts_so_far < FAR_AT_FIRST {
        return aim.far_away(climate, rng);
    }
    let target = if rng.random() {
        aim.anywhere(rng)
    } else {
        aim.in_the_open(rng)
    };
    (aim.origin(&target, rng), target)
}

fn bundle(bolt: Bolt) -> impl Bundle {
    (Name::new("Bolt"), bolt, DespawnOnExit(SCENE))
}

fn age_bolts(
    mut bolts: Query<(Entity, &mut Bolt)>,
    ticks: Res<Ticks>,
    mut limiter: ResMut<FlashLimiter>,
    mut counts: ResMut<BoltCounts>,
    mut commands: Commands,
) {
    for (entity, mut bolt) in &mut bolts {
        bolt.age += 1;
        let target = bolt.target;
        if let Some(strength) = bolt.stroke() {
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
