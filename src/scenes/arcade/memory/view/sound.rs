//! The sounds of the cards and the clock.

use bevy::prelude::*;

use super::hud::{is_urgent, seconds_left};
use crate::scenes::arcade::memory::SCENE;
use crate::scenes::arcade::memory::model::{Game, GameEvent, Outcome};
use crate::shell::clock::Tick;
use crate::shell::sound::synth::{chime, rumble};
use crate::shell::sound::{Sound, Sounds};

/// The sound of a pair or a miss waits this long, for the card to turn.
const FLIP_S: f32 = 0.12;
/// Pairs climb this scale as the board empties, in semitones from A4.
const SCALE: [i8; 6] = [-2, 0, 3, 5, 7, 10];
const STEREO_WIDTH: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (play, count_down)
            .in_set(Tick::Settle)
            .run_if(in_state(SCENE)),
    );
}

fn play(mut events: MessageReader<GameEvent>, game: Res<Game>, sounds: Res<Sounds>) {
    let size = game.rules.size;
    let play_after = |delay_s, clip, gain| sounds.play_after(delay_s, Sound::centred(clip, gain));
    for event in events.read() {
        match *event {
            GameEvent::Turned(slot) => {
                let pan = STEREO_WIDTH * size.centre_of(slot).x / size.area().max.x;
                sounds.play(Sound {
                    clip: rumble(2600.0, 0.08),
                    gain: 0.4,
                    pan,
                });
            }
            GameEvent::Paired => {
                let note =
                    SCALE[(game.pairs_found * (SCALE.len() as u32 - 1) / size.pairs()) as usize];
                play_after(FLIP_S, chime(&[note, note + 7], 0.08, 0.9), 0.5);
            }
            GameEvent::Missed => play_after(FLIP_S, chime(&[-14], 0.0, 0.3), 0.4),
            GameEvent::Ended(Outcome::Won) => {
                play_after(0.5, chime(&[3, 7, 10, 15, 19], 0.11, 1.6), 0.45);
                play_after(0.3, rumble(140.0, 2.5), 0.6);
            }
            GameEvent::Ended(_) => play_after(0.0, chime(&[-2, -5, -9], 0.25, 1.3), 0.45),
        }
    }
}

fn count_down(game: Res<Game>, sounds: Res<Sounds>, mut shown: Local<Option<u32>>) {
    let now = seconds_left(&game);
    if now < std::mem::replace(&mut *shown, now)
        && is_urgent(&game)
        && game.outcome() == Outcome::Playing
    {
        sounds.play(Sound::centred(chime(&[19], 0.0, 0.06), 0.25));
    }
}
