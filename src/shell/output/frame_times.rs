//! How long frames take, for the report.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use serde_json::{Value, json};

use crate::shell::options::Options;
use crate::shell::playthrough::Phase;

pub(super) fn plugin(app: &mut App) {
    let options = app.world().resource::<Options>();
    if options.report.is_some() && options.draws_every_tick() {
        app.init_resource::<FrameTimes>()
            .add_systems(Last, time_frame);
    }
}

#[derive(Resource, Default)]
pub(super) struct FrameTimes {
    frames: Vec<Duration>,
    previous: Option<Instant>,
    /// Time in this frame that went to saving pictures.
    pub excused: Duration,
}

impl FrameTimes {
    pub fn summary(&self) -> Option<Value> {
        let mut frames = self.frames.clone();
        frames.sort();
        let percentile_ms = |percent: usize| {
            let nearest_rank = (frames.len() * percent).div_ceil(100);
            Some(frames.get(nearest_rank.checked_sub(1)?)?.as_micros() as f64 / 1000.0)
        };
        Some(json!({"median": percentile_ms(50)?, "p99": percentile_ms(99)?}))
    }
}

fn time_frame(phase: Res<Phase>, mut times: ResMut<FrameTimes>) {
    let now = Instant::now();
    let excused = std::mem::take(&mut times.excused);
    if let Some(previous) = times.previous.replace(now)
        && *phase == Phase::Playing
    {
        times.frames.push((now - previous).saturating_sub(excused));
    }
}
