//! What the storm sounds like.

mod ambience;
mod filters;
mod thunder;

use bevy::prelude::*;

use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::bolt::{Bolt, Struck};
use crate::scenes::storm::model::fire::Burning;
use crate::scenes::storm::model::tree::Tree;
use crate::scenes::storm::model::weather::{Air, MAX_WIND_M_PER_S, Weather};
use crate::scenes::storm::model::{WORLD, is_living};
use crate::shell::clock::Tick;
use crate::shell::seed::Seed;
use crate::shell::sound::{Clip, Sound, Sounds};

/// A bolt that the limiter has dimmed is this much quieter, so that a barrage stays a index.
const DIMMED_GAIN: f32 = 0.3;
/// More than this many thunders in one tick cannot be told apart.
const MAX_THUNDERS_PER_TICK: usize = 10;
/// Of the heaviest rain, the strongest wind, and one tree ablaze.
const RAIN_GAIN: f32 = 0.032;
const WIND_GAIN: f32 = 0.07;
const FIRE_GAIN: f32 = 0.02;
/// A blaze is at most this many times as loud as one tree.
const LOUDEST_BLAZE: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(SCENE), start_loops.run_if(is_living))
        .add_systems(
            FixedUpdate,
            (play_thunder, set_loop_levels)
                .in_set(Tick::Settle)
                .run_if(in_state(SCENE)),
        );
}

#[derive(Component, Clone, Copy)]
enum Loop {
    /// Two of them, one for each ear, so that the rain is all around.
    Rain(f32),
    Wind,
    Fire,
}

fn start_loops(seed: Res<Seed>, mut commands: Commands) {
    for (index, kind) in [Loop::Rain(-1.0), Loop::Rain(1.0), Loop::Wind, Loop::Fire]
        .into_iter()
        .enumerate()
    {
        let mut rng = seed.stream(&format!("sound {index}"));
        let clip = Clip::new(move || match kind {
            Loop::Rain(_) => ambience::rain(&mut rng),
            Loop::Wind => ambience::wind(&mut rng),
            Loop::Fire => ambience::fire(&mut rng),
        });
        commands.spawn((
            Name::new("Sound"),
            kind,
            Sound::centred(clip, 0.0),
            DespawnOnExit(SCENE),
        ));
    }
}

fn set_loop_levels(
    (weather, air): (Res<Weather>, Res<Air>),
    fires: Query<(&Tree, &Burning)>,
    mut loops: Query<(&Loop, &mut Sound)>,
) {
    let heat: f32 = fires.iter().map(|(_, fire)| fire.heat).sum();
    let fire_x = fires
        .iter()
        .map(|(tree, fire)| tree.root.x * fire.heat)
        .sum::<f32>()
        / heat.max(1e-3);
    let wind = air.wind / MAX_WIND_M_PER_S;
    for (kind, mut sound) in &mut loops {
        (sound.gain, sound.pan) = match *kind {
            Loop::Rain(side) => (RAIN_GAIN * weather.rain, 0.8 * side),
            Loop::Wind => (WIND_GAIN * wind.abs(), -0.5 * wind),
            Loop::Fire => (FIRE_GAIN * heat.sqrt().min(LOUDEST_BLAZE), pan(fire_x)),
        };
    }
}

fn play_thunder(
    mut strikes: MessageReader<Struck>,
    bolts: Query<&Bolt>,
    seed: Res<Seed>,
    sounds: Res<Sounds>,
) {
    for bolt in strikes
        .read()
        .filter_map(|strike| bolts.get(strike.bolt).ok())
        .take(MAX_THUNDERS_PER_TICK)
    {
        let (discharge, distance_m) = (bolt.discharge.clone(), bolt.target.distance_m);
        let mut rng = seed.stream(&format!("thunder {}", bolt.origin()));
        let clip = Clip::new(move || thunder::synthesise(&discharge, distance_m, &mut rng));
        let sound = Sound {
            clip,
            gain: DIMMED_GAIN.lerp(1.0, bolt.brightness),
            pan: pan(bolt.target.at.x),
        };
        sounds.play_after(distance_m / thunder::SPEED_OF_SOUND_M_PER_S, sound);
    }
    strikes.clear();
}

fn pan(x: f32) -> f32 {
    0.7 * (2.0 * x / WORLD.x - 1.0)
}
