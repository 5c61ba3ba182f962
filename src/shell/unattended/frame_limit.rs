//! Sleeps between frames, so that there are no more of them than the player wants.

use std::time::Duration;

use bevy::prelude::*;

use crate::platform::time::Metronome;
use crate::shell::options::Options;

/// After a longer frame than this, the game falls behind the clock. It is Bevy's own figure.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    let options = app.world().resource::<Options>().clone();
    app.insert_resource(FrameLimit(options.fps))
        .add_message::<SetFrameLimit>()
        .add_systems(
            Last,
            (set_limit, wait.run_if(move || !options.headless)).chain(),
        );
}

/// In frames a second.
#[derive(Resource, Clone, Copy, Deref)]
pub(crate) struct FrameLimit(Option<u32>);

#[derive(Message)]
pub(crate) struct SetFrameLimit(pub Option<u32>);

impl FrameLimit {
    pub fn interval(self) -> Duration {
        self.map_or(Duration::ZERO, |fps| Duration::from_secs(1) / fps)
    }
}

fn set_limit(
    mut requests: MessageReader<SetFrameLimit>,
    mut limit: ResMut<FrameLimit>,
    mut time: ResMut<Time<Virtual>>,
) {
    if let Some(SetFrameLimit(fps)) = requests.read().last() {
        limit.0 = *fps;
    }
    time.set_max_delta(LONGEST_FRAME + limit.interval());
}

fn wait(limit: Res<FrameLimit>, mut metronome: Local<Metronome>) {
    metronome.wait(limit.interval());
}
