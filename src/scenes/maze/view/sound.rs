//! Rings when the player reaches the exit.

use bevy::prelude::*;

use crate::scenes::maze::SCENE;
use crate::scenes::maze::model::walker::Walker;
use crate::shell::clock::Tick;
use crate::shell::sound::synth::chime;
use crate::shell::sound::{Sound, Sounds};

/// A rising chord of A major, in semitones from A4.
const NOTES: [i8; 4] = [0, 4, 7, 12];
const NOTE_GAP_S: f32 = 0.09;
const RING_S: f32 = 1.1;
const GAIN: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        ring.in_set(Tick::Settle).run_if(in_state(SCENE)),
    );
}

fn ring(walker: Single<&Walker>, sounds: Res<Sounds>, mut had_solved: Local<bool>) {
    if walker.has_solved() && !*had_solved {
        sounds.play(Sound::centred(chime(&NOTES, NOTE_GAP_S, RING_S), GAIN));
    }
    *had_solved = walker.has_solved();
}
