//! How a hit is heard.

use bevy::prelude::*;

use crate::scenes::dumbfire::SCENE;
use crate::scenes::dumbfire::model::{ARENA, Happening, What};
use crate::shell::clock::Tick;
use crate::shell::sound::synth::{chime, rumble, sweep};
use crate::shell::sound::{Clip, Sound, Sounds};

/// Kills in a row climb this scale, in semitones from A4.
const STREAK_NOTES: [i8; 10] = [-5, -2, 0, 3, 5, 7, 10, 12, 15, 17];
const STEREO_WIDTH: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        play.in_set(Tick::Settle).run_if(in_state(SCENE)),
    );
}

/// Each sound of a happening, with its gain. They are short, so they are computed as they are needed.
fn clips(what: What) -> Vec<(Clip, f32)> {
    match what {
        What::Fired => vec![(sweep(980.0, 360.0, 0.09), 0.16)],
        What::Hit(_) => vec![(rumble(2400.0, 0.07), 0.45)],
        What::Blocked => vec![(chime(&[26], 0.0, 0.12), 0.25)],
        What::Killed { points, .. } => {
            let note = STREAK_NOTES[(points as usize - 1) % STREAK_NOTES.len()];
            vec![(rumble(700.0, 0.3), 0.6), (chime(&[note], 0.0, 0.4), 0.3)]
        }
        What::Hurt => vec![(sweep(210.0, 50.0, 0.35), 0.8), (rumble(400.0, 0.35), 0.7)],
        What::Collected(_) => vec![(chime(&[3, 7, 10, 15], 0.055, 0.5), 0.4)],
        What::Lightning => vec![(rumble(6000.0, 0.16), 0.4), (rumble(180.0, 0.9), 0.6)],
        What::EnemyFired => vec![(sweep(300.0, 520.0, 0.14), 0.25)],
        What::EnemyTookAim => vec![(sweep(240.0, 900.0, 0.7), 0.22)],
        What::WaveBegan => vec![(chime(&[-12, -5, 0], 0.14, 1.0), 0.45)],
        What::Lost => vec![
            (rumble(160.0, 2.2), 0.9),
            (chime(&[0, -4, -7, -12], 0.22, 1.4), 0.45),
        ],
    }
}

fn play(mut happenings: MessageReader<Happening>, sounds: Res<Sounds>) {
    for &Happening(what, at) in happenings.read() {
        for (clip, gain) in clips(what) {
            sounds.play(Sound {
                clip,
                gain,
                pan: STEREO_WIDTH * at.x / ARENA.max.x,
            });
        }
    }
}
