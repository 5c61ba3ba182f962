//! Saves what the player asks for under a new name, off the frame, and says how it went.

use std::io::{self, Write};
use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::job::{Job, Jobs};
use super::notice::Notice;
use crate::platform::{file_names, files};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UnderWay>()
        .add_systems(Update, announce);
}

#[derive(Resource, Default)]
struct UnderWay(Vec<(PathBuf, Job<io::Result<()>>)>);

#[derive(SystemParam)]
pub(crate) struct Saver<'w> {
    jobs: Res<'w, Jobs>,
    under_way: ResMut<'w, UnderWay>,
}

impl Saver<'_> {
    /// Fills the first of `name(1)`, `name(2)`, … that is free, and makes its folder if need be.
    pub fn save(
        &mut self,
        name: impl Fn(u32) -> PathBuf,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) {
        // A file that is under way does not exist yet.
        let is_unclaimed = |path: &PathBuf| self.under_way.0.iter().all(|(taken, _)| taken != path);
        let path = file_names::first_free((1..).map(name).filter(is_unclaimed));
        let job = self.jobs.start_saving({
            let path = path.clone();
            move || {
                files::make_folder_for(&path)?;
                files::write(&path, fill)
            }
        });
        self.under_way.0.push((path, job));
    }
}

fn announce(mut under_way: ResMut<UnderWay>, mut notices: MessageWriter<Notice>) {
    under_way.0.retain_mut(|(path, job)| {
        match job.poll() {
            None => return true,
            Some(Ok(())) => notices.write(Notice::news(format!("Saved {}", path.display()))),
            Some(Err(error)) => notices.write(Notice::problem(format!(
                "Cannot write {}: {error}",
                path.display()
            ))),
        };
        false
    });
}
