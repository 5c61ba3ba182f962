//! Lights the backdrop. The sunset fades as the clock runs down, and a win brings lightning.

use bevy::prelude::*;

use crate::scenes::arcade::backdrop::Backdrop;
use crate::scenes::arcade::memory::SCENE;
use crate::scenes::arcade::memory::model::{Game, GameEvent, Outcome};
use crate::shell::clock::{TICK_S, Tick};
use crate::shell::flash::{Flash, FlashLimiter};
use crate::shell::power::AtRest;
use crate::shell::ui::theme;

/// The most that the afterglow changes in a second, so that a bonus or a new deal is no flash.
const DIMMING_PER_S: f32 = 0.5;
const PAIR_FLASH: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(SCENE), |mut commands: Commands| {
        commands.spawn((Backdrop::default(), DespawnOnExit(SCENE)));
    })
    .add_systems(
        FixedUpdate,
        light_backdrop.in_set(Tick::Settle).run_if(in_state(SCENE)),
    );
}

fn light_backdrop(
    mut events: MessageReader<GameEvent>,
    game: Res<Game>,
    mut limiter: ResMut<FlashLimiter>,
    mut backdrop: Single<&mut Backdrop>,
    mut at_rest: ResMut<AtRest>,
) {
    for event in events.read() {
        let level = match event {
            GameEvent::Paired => PAIR_FLASH,
            GameEvent::Ended(Outcome::Won) => 1.0,
            _ => continue,
        };
        limiter.request(Flash { level, ..default() });
    }
    let clock_runs = game.rules.timed && game.outcome() == Outcome::Playing;
    let daylight = game.remaining_ms().map_or(1.0, |left| {
        (2.0 * left as f32 / game.rules.starting_ms() as f32).min(1.0)
    });
    let change = DIMMING_PER_S * TICK_S;
    let next = Backdrop {
        flash: theme::to_bevy(theme::GLOW)
            .to_linear()
            .with_alpha(limiter.flash().level),
        time_s: if clock_runs {
            game.ticks_played as f32 * TICK_S
        } else {
            backdrop.time_s
        },
        afterglow: daylight.clamp(backdrop.afterglow - change, backdrop.afterglow + change),
    };
    let has_changed = backdrop.set_if_neq(next);
    at_rest.set_if_neq(AtRest(
        !has_changed && (!game.rules.timed || game.shows_result()),
    ));
}
