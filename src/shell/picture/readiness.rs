//! Tells when the renderer shows everything, so that no capture or cache misses a part.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bevy::prelude::*;
use bevy::render::render_resource::{PipelineCache, PipelineDescriptor};
use bevy::render::{Render, RenderApp, RenderSystems};

/// A new mesh or material takes a frame to ask for its pipeline, and a new panel one to find its
/// size.
const QUIET_FRAMES: u32 = 3;

pub(crate) fn plugin(app: &mut App) {
    let readiness = Readiness::default();
    app.insert_resource(readiness.clone());
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer
            .insert_resource(readiness)
            .add_systems(Render, count_quiet_frames.in_set(RenderSystems::Cleanup));
    }
}

/// Counts the frames in a row that had no pipeline left to compile. The render world shares it.
#[derive(Resource, Clone, Default)]
pub(crate) struct Readiness(Arc<AtomicU32>);

impl Readiness {
    pub fn start_over(&self) {
        self.0.store(0, Relaxed);
    }

    pub fn is_complete(&self) -> bool {
        self.0.load(Relaxed) >= QUIET_FRAMES
    }
}

fn count_quiet_frames(pipelines: Res<PipelineCache>, readiness: Res<Readiness>) {
    // Under WebGL2, Bevy queues a compute pipeline that waits for ever.
    let draws = |id| {
        let descriptor = pipelines.pipelines().nth(id).map(|it| &it.descriptor);
        matches!(
            descriptor,
            Some(PipelineDescriptor::RenderPipelineDescriptor(_))
        )
    };
    if pipelines.waiting_pipelines().any(draws) {
        readiness.start_over();
    } else if !readiness.is_complete() {
        readiness.0.fetch_add(1, Relaxed);
    }
}
