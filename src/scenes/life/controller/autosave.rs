//! Keeps unsaved work in the config folder, and offers it at the next start.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use crate::automaton::{Error, Universe};
use crate::scenes::life::model::board::Board;
use crate::shell::job::{Job, Jobs};
use crate::shell::playthrough::Closing;
use crate::shell::storage::ConfigFolder;
use crate::shell::ui::notices::Notice;

/// A macrocell holds a board of any size, with its place, rule and generation.
const FILE_NAME: &str = "board.mc";
const INTERVAL: Duration = Duration::from_secs(30);
/// Boards of earlier runs move down from `board-1.mc` to this number.
const EARLIER_BOARDS_KEPT: u32 = 9;

pub(super) fn plugin(app: &mut App) {
    let path = app
        .world()
        .resource::<ConfigFolder>()
        .0
        .as_ref()
        .map(|folder| folder.join(FILE_NAME));
    let is_offered = path.as_deref().is_some_and(Path::exists);
    app.insert_resource(Autosave {
        path,
        is_offered,
        written: None,
        kept: None,
        job: Job::Taken,
    })
    .add_systems(Last, save.run_if(on_real_timer(INTERVAL)))
    .add_observer(save_at_exit);
}

#[derive(Resource)]
pub(crate) struct Autosave {
    /// `None` if nothing may be stored.
    path: Option<PathBuf>,
    is_offered: bool,
    /// The time on the file that this run wrote. With any other, the file is another run's.
    written: Option<SystemTime>,
    /// What that file holds.
    kept: Option<Universe>,
    job: Job<Result<Option<SystemTime>, Error>>,
}

impl Autosave {
    /// The board that an earlier run left, until the player answers.
    pub fn offer(&self) -> Option<&Path> {
        self.path.as_deref().filter(|_| self.is_offered)
    }

    pub(super) fn take_offer(&mut self) -> Option<PathBuf> {
        let offer = self.offer().map(Path::to_owned);
        self.is_offered = false;
        offer
    }

    pub(super) fn decline(&mut self) {
        // If it cannot be moved, it is merely offered again.
        let _ = self.take_offer().map(|path| make_way(&path));
    }

    /// Starts to bring the file up to date.
    fn start(&mut self, board: &Board, jobs: &Jobs) {
        let work = board.unsaved_work().cloned();
        let is_current = match (&work, &self.kept) {
            (Some(work), Some(kept)) => {
                work.rule() == kept.rule()
                    && work.generation() == kept.generation()
                    && work.has_same_cells(kept)
            }
            (work, kept) => work.is_none() && kept.is_none(),
        };
        if let Some(path) = self.path.clone().filter(|_| !is_current) {
            let written = self.written;
            self.is_offered = false;
            self.kept = work.clone();
            self.job = jobs.start(move || store(&path, work, written));
        }
    }

    fn finish(&mut self) -> Result<(), String> {
        match self.job.wait() {
            Some(Ok(written)) => self.written = written,
            Some(Err(error)) => {
                self.kept = None;
                return Err(format!("The board cannot be kept for next time: {error}."));
            }
            None => {}
        }
        Ok(())
    }
}

/// Writes `work`, or with none removes what this run wrote before. Gives the file's new time.
fn store(
    path: &Path,
    work: Option<Universe>,
    written: Option<SystemTime>,
) -> Result<Option<SystemTime>, Error> {
    let modified = || fs::metadata(path).and_then(|file| file.modified()).ok();
    let is_ours = written.is_some() && modified() == written;
    let Some(work) = work else {
        if is_ours {
            fs::remove_file(path)?;
        }
        return Ok(None);
    };
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    if path.exists() && !is_ours {
        make_way(path)?;
    }
    work.save(path)?;
    Ok(modified())
}

fn make_way(path: &Path) -> io::Result<()> {
    let numbered = |number: u32| path.with_file_name(format!("board-{number}.mc"));
    for number in (1..EARLIER_BOARDS_KEPT)
        .rev()
        .filter(|&number| numbered(number).exists())
    {
        fs::rename(numbered(number), numbered(number + 1))?;
    }
    fs::rename(path, numbered(1))
}

fn save(
    board: Single<&Board>,
    mut autosave: ResMut<Autosave>,
    jobs: Res<Jobs>,
    mut notices: MessageWriter<Notice>,
) {
    if matches!(&autosave.job, Job::Running(thread) if !thread.is_finished()) {
        return;
    }
    notices.write_batch(autosave.finish().err().map(Notice::problem));
    autosave.start(&board, &jobs);
}

fn save_at_exit(
    _: On<Closing>,
    board: Single<&Board>,
    mut autosave: ResMut<Autosave>,
    jobs: Res<Jobs>,
) {
    // An earlier failure does not matter if this last try succeeds.
    let _ = autosave.finish();
    autosave.start(&board, &jobs);
    if let Err(message) = autosave.finish() {
        eprintln!("thunderhead: {message}");
    }
}
