//! Under the screensaver, fades over to another land now and then.

use bevy::prelude::*;

use super::StormSystems;
use super::landscape::NewLandscape;
use crate::scenes::storm::model::HasEdits;
use crate::shell::clock::TICKS_PER_S;
use crate::shell::options::Options;
use crate::shell::unattended::fade::Fade;
use crate::shell::unattended::screensaver::Screensaver;

const STAY_TICKS: u32 = 5 * 60 * TICKS_PER_S;
const FADING_TICKS: u32 = 3 * TICKS_PER_S;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, move_on.in_set(StormSystems::Advance));
}

fn move_on(
    screensaver: Res<Screensaver>,
    options: Res<Options>,
    edits: Res<HasEdits>,
    mut fade: ResMut<Fade>,
    mut requests: MessageWriter<NewLandscape>,
    mut ticks: Local<u32>,
) {
    // A player who starts the screensaver from the panel expects their trees to be there
    // afterwards.
    let may_leave = screensaver.is_on() && (options.screensaver || !edits.any());
    *ticks = if may_leave { *ticks + 1 } else { 0 };
    if *ticks == STAY_TICKS {
        requests.write(NewLandscape::AnotherLand);
    } else if *ticks == STAY_TICKS + FADING_TICKS {
        *ticks = FADING_TICKS;
    }
    fade.by_scene = (1.0 - ticks.abs_diff(STAY_TICKS) as f32 / FADING_TICKS as f32).max(0.0);
}
