//! The final state as JSON, read from the world as it stands.

use std::io::Write;
use std::path::Path;

use anyhow::Context;
use bevy::ecs::system::SystemId;
use bevy::prelude::*;
use serde_json::{Value, json};

use super::frame_times::FrameTimes;
use crate::shell::clock::{Pause, Ticks};
use crate::shell::options::Options;
use crate::shell::playthrough::HasQuit;
use crate::shell::scene::Scene;
use crate::shell::seed::Seed;
use crate::shell::ui::notices::Notices;
use crate::{atomic_file, standard_output};

pub(super) const STANDARD_OUTPUT: &str = "-";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sections>();
}

#[derive(Resource, Default, Clone)]
struct Sections(Vec<(Scene, &'static str, SystemId<(), Value>)>);

pub(crate) trait AddReport {
    /// While `scene` runs, puts what `system` returns under `name`. `Value::Null` leaves it out.
    fn report<M>(
        &mut self,
        scene: Scene,
        name: &'static str,
        system: impl IntoSystem<(), Value, M> + 'static,
    ) -> &mut Self;
}

impl AddReport for App {
    fn report<M>(
        &mut self,
        scene: Scene,
        name: &'static str,
        system: impl IntoSystem<(), Value, M> + 'static,
    ) -> &mut Self {
        let system = self.register_system(system);
        self.world_mut()
            .resource_mut::<Sections>()
            .0
            .push((scene, name, system));
        self
    }
}

pub(crate) fn gather(world: &mut World) -> anyhow::Result<Value> {
    let scene = *world.resource::<State<Scene>>().get();
    let entities = world.query::<Entity>().iter(world).count();
    let pause = world.resource::<Pause>();
    let mut report = json!({
        "scene": scene.0,
        "seed": world.resource::<Seed>().0,
        "ticks": world.resource::<Ticks>().0,
        "entities": entities,
        "quit": world.resource::<HasQuit>().0,
        "paused": pause.by_player,
        "menu": pause.by_menu,
        "notices": world.resource::<Notices>().texts(),
    });
    if let Some(times) = world
        .get_resource::<FrameTimes>()
        .and_then(FrameTimes::summary)
    {
        report["frame_ms"] = times;
    }
    if world.resource::<Options>().has_picture() {
        report["assets"] = json!({
            "meshes": world.resource::<Assets<Mesh>>().len(),
            "images": world.resource::<Assets<Image>>().len(),
        });
    }
    let sections = world.resource::<Sections>().clone().0;
    for (_, name, system) in sections.into_iter().filter(|section| section.0 == scene) {
        let section = world
            .run_system(system)
            .map_err(|error| anyhow::anyhow!("{error}"));
        match section.with_context(|| format!("cannot report on {name}"))? {
            Value::Null => {}
            section => report[name] = section,
        }
    }
    Ok(report)
}

pub(super) fn write(world: &mut World, path: &Path) -> anyhow::Result<()> {
    let text = format!("{}\n", gather(world)?);
    if path == STANDARD_OUTPUT {
        return standard_output::print(|out| out.write_all(text.as_bytes()));
    }
    atomic_file::write(path, |file| file.write_all(text.as_bytes()))
        .with_context(super::cannot_write(path))
}
