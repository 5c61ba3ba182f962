//! Rings when the player reaches the exit.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::scenes::maze::SCENE;
use crate::scenes::maze::model::walker::Walker;
use crate::shell::clock::Tick;
use crate::shell::sound::{Clip, Sound, Sounds};

/// A rising chord of A major.
const NOTES_HZ: [f32; 4] = [440.0, 554.4, 659.3, 880.0];
const NOTE_GAP_S: f32 = 0.09;
const ATTACK_S: f32 = 0.005;
const DECAY_S: f32 = 0.3;
const LENGTH_S: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        ring.in_set(Tick::Settle).run_if(in_state(SCENE)),
    );
}

fn ring(walker: Single<&Walker>, sounds: Res<Sounds>, mut had_solved: Local<bool>) {
    if walker.has_solved() && !*had_solved {
        let clip = Clip::from_fn(LENGTH_S, |t| {
            let notes = NOTES_HZ.iter().enumerate().map(|(order, hz)| {
                let age = (t - order as f32 * NOTE_GAP_S).max(0.0);
                (TAU * hz * age).sin() * (age / ATTACK_S).min(1.0) * (-age / DECAY_S).exp()
            });
            notes.sum::<f32>() / NOTES_HZ.len() as f32
        });
        sounds.play(Sound {
            clip,
            gain: 0.6,
            pan: 0.0,
        });
    }
    *had_solved = walker.has_solved();
}
