//! The sleep timer, which fades the game out and quits.

use std::time::Duration;

use bevy::prelude::*;

use super::fade::Fade;
use crate::shell::options::Options;
use crate::shell::quit::HasQuit;

/// The game fades out over this time, or over half of the whole time if that is shorter.
const FADING: Duration = Duration::from_secs(30);

pub(super) fn plugin(app: &mut App) {
    let minutes = app.world().resource::<Options>().sleep_min;
    app.insert_resource(SleepTimer::new(minutes))
        .add_message::<SetSleepTimer>()
        .add_systems(PreUpdate, count_down);
}

/// Counts down to quitting. It follows real time, so it runs on while the game is paused.
#[derive(Resource)]
pub(crate) struct SleepTimer(Option<Timer>);

/// Sets the sleep timer to this many minutes from now, or turns it off.
#[derive(Message)]
pub(crate) struct SetSleepTimer(pub Option<f32>);

impl SleepTimer {
    pub fn remaining_s(&self) -> Option<f32> {
        self.0.as_ref().map(Timer::remaining_secs)
    }

    fn new(minutes: Option<f32>) -> Self {
        Self(minutes.map(|minutes| Timer::from_seconds(60.0 * minutes, TimerMode::Once)))
    }
}

fn count_down(
    mut requests: MessageReader<SetSleepTimer>,
    time: Res<Time<Real>>,
    has_quit: Res<HasQuit>,
    mut sleep: ResMut<SleepTimer>,
    mut fade: ResMut<Fade>,
) {
    if let Some(SetSleepTimer(minutes)) = requests.read().last() {
        *sleep = SleepTimer::new(*minutes);
        fade.by_sleep = 0.0;
    }
    if let Some(timer) = &mut sleep.0 {
        if timer.tick(time.delta()).is_finished() {
            has_quit.set();
        }
        let fading = FADING.min(timer.duration() / 2);
        fade.by_sleep = 1.0 - timer.remaining().div_duration_f32(fading).min(1.0);
    }
}
