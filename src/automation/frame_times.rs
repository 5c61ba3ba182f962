//! Measures how long frames take, for the report.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

use super::json::{Object, object};
use super::phase::Phase;
use super::plan::Plan;
use crate::shell::options::Options;
use crate::shell::screenshot::Captures;

pub(super) fn plugin(app: &mut App) {
    let options = app.world().resource::<Options>();
    if app.world().resource::<Plan>().report && options.draws_every_frame() {
        app.init_resource::<FrameTimes>()
            .add_systems(Last, time_frame);
    }
}

#[derive(Resource, Default)]
pub(super) struct FrameTimes {
    frames: Vec<Duration>,
    previous: Option<Instant>,
    /// The total time spent saving pictures up to the previous frame. Frame times leave it out.
    saving_so_far: Duration,
}

impl FrameTimes {
    pub fn summary(&self) -> Option<Object> {
        let mut frames = self.frames.clone();
        frames.sort();
        let percentile_ms = |percent: usize| {
            let nearest_rank = (frames.len() * percent).div_ceil(100);
            Some(frames.get(nearest_rank.checked_sub(1)?)?.as_micros() as f64 / 1000.0)
        };
        Some(object! {"median": percentile_ms(50)?, "p99": percentile_ms(99)?})
    }
}

fn time_frame(phase: Res<Phase>, captures: Res<Captures>, mut times: ResMut<FrameTimes>) {
    let now = Instant::now();
    let saving =
        captures.time_spent - std::mem::replace(&mut times.saving_so_far, captures.time_spent);
    if let Some(previous) = times.previous.replace(now)
        && *phase == Phase::Playing
    {
        times.frames.push((now - previous).saturating_sub(saving));
    }
}
