//! Plays a sound for each game event.

use bevy::prelude::*;

use crate::scenes::arcade::dumbfire::SCENE;
use crate::scenes::arcade::dumbfire::model::{ARENA, EventKind, GameEvent};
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

/// Returns an event's sounds and their gains. They are short, so they are computed each time.
fn clips(what: EventKind) -> Vec<(Clip, f32)> {
    match what {
        EventKind::Fired => vec![(sweep(980.0, 360.0, 0.09), 0.16)],
        EventKind::Hit(_) => vec![(rumble(2400.0, 0.07), 0.45)],
        EventKind::Blocked => vec![(chime(&[26], 0.0, 0.12), 0.25)],
        EventKind::Killed { points, .. } => {
            let note = STREAK_NOTES[(points as usize - 1) % STREAK_NOTES.len()];
            vec![(rumble(700.0, 0.3), 0.6), (chime(&[note], 0.0, 0.4), 0.3)]
        }
        EventKind::Hurt => vec![(sweep(210.0, 50.0, 0.35), 0.8), (rumble(400.0, 0.35), 0.7)],
        EventKind::Collected(_) => vec![(chime(&[3, 7, 10, 15], 0.055, 0.5), 0.4)],
        EventKind::Lightning => vec![(rumble(6000.0, 0.16), 0.4), (rumble(180.0, 0.9), 0.6)],
        EventKind::EnemyFired => vec![(sweep(300.0, 520.0, 0.14), 0.25)],
        EventKind::EnemyTookAim => vec![(sweep(240.0, 900.0, 0.7), 0.22)],
        EventKind::WaveBegan => vec![(chime(&[-12, -5, 0], 0.14, 1.0), 0.45)],
        EventKind::Lost => vec![
            (rumble(160.0, 2.2), 0.9),
            (chime(&[0, -4, -7, -12], 0.22, 1.4), 0.45),
        ],
    }
}

fn play(mut events: MessageReader<GameEvent>, sounds: Res<Sounds>) {
    for &GameEvent(what, at) in events.read() {
        for (clip, gain) in clips(what) {
            sounds.play(Sound {
                clip,
                gain,
                pan: STEREO_WIDTH * at.x / ARENA.max.x,
            });
        }
    }
}
