//! Sleeps between frames, so that there are no more of them than the player wants.

use std::time::Duration;

use bevy::ecs::message::MessageUpdateSystems;
use bevy::prelude::*;

use crate::platform::time::Metronome;
use crate::shell::options::Options;

/// After a longer frame than this, the game falls behind the clock. This is Bevy's default.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    let options = app.world().resource::<Options>().clone();
    let limit = FrameLimit {
        fps: options.fps,
        is_skipped: false,
    };
    app.insert_resource(limit)
        .add_message::<SetFrameLimit>()
        .add_systems(First, stop_skipping.before(MessageUpdateSystems))
        .add_systems(
            Last,
            (set_limit, wait.run_if(move || !options.headless)).chain(),
        );
}

/// The most frames in a second, if the player has set a limit.
#[derive(Resource)]
pub(crate) struct FrameLimit {
    pub fps: Option<u32>,
    is_skipped: bool,
}

#[derive(Message)]
pub(crate) struct SetFrameLimit(pub Option<u32>);

impl FrameLimit {
    /// Lets the next frame follow this one at once, because input is waiting for it.
    pub fn skip_once(&mut self) {
        self.is_skipped = true;
    }

    pub fn is_skipped(&self) -> bool {
        self.is_skipped
    }

    /// Returns the least time from this frame to the next.
    pub fn interval(&self) -> Duration {
        let fps = self.fps.filter(|_| !self.is_skipped);
        fps.map_or(Duration::ZERO, |fps| Duration::from_secs(1) / fps)
    }
}

fn stop_skipping(mut limit: ResMut<FrameLimit>) {
    limit.is_skipped = false;
}

fn set_limit(
    mut requests: MessageReader<SetFrameLimit>,
    mut limit: ResMut<FrameLimit>,
    mut time: ResMut<Time<Virtual>>,
) {
    if let Some(SetFrameLimit(fps)) = requests.read().last() {
        limit.fps = *fps;
    }
    time.set_max_delta(LONGEST_FRAME + limit.interval());
}

fn wait(limit: Res<FrameLimit>, mut metronome: Local<Metronome>) {
    metronome.wait(limit.interval());
}
