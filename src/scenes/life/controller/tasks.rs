//! Work that may be slow, and so is done off the frame: files, the clipboard, moving
//! many cells, and identifying.

use std::path::{Path, PathBuf};
use std::task::Poll;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::autosave::Offer;
use super::autosave_file::Session;
use super::{Edit, Playback, Settle, problem};
use crate::automaton::{Error, Format, Identity, Patience, Universe};
use crate::platform::files;
use crate::scenes::life::RuleSearch;
use crate::scenes::life::model::board::{LifeBoard, Stamp};
use crate::scenes::life::model::rearrangement::Rearrangement;
use crate::scenes::life::model::study::Study;
use crate::shell::input::clipboard::Clipboard;
use crate::shell::job::{self, Job, Jobs, Progress};
use crate::shell::notice::Notice;
use crate::support::words::grouped;

/// For more cells than this a macrocell is better, since RLE would take many megabytes.
pub(crate) const MAX_CELLS_AS_RLE: u128 = 10_000_000;
/// So few cells or bytes are copied or pasted at once, so a paste right after a copy finds it done.
const QUICK_CLIPBOARD_SIZE: u128 = 20_000;
/// So many cells are turned or moved within a frame.
const QUICK_REARRANGING_CELLS: u128 = 1_000_000;
/// A longer apgcode is shown only on the card.
const SHORT_APGCODE: usize = 40;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BoardTasks>()
        .add_observer(start_task)
        .add_systems(
            FixedUpdate,
            (|mut runner: TaskRunner| runner.collect()).in_set(Settle::Collect),
        );
}

#[derive(Event, Clone)]
pub(crate) enum BoardTask {
    Open(PathBuf),
    Save(PathBuf),
    /// Opens the board that an earlier run left unsaved.
    Restore,
    DeclineRestoring,
    Cut,
    Copy,
    Paste,
    Rearrange(Rearrangement),
    Identify,
}

#[derive(Resource, Default)]
pub(crate) struct BoardTasks {
    under_way: Vec<RunningTask>,
    identified: Option<Identified>,
}

/// An answer, and the board that it was about.
pub(crate) struct Identified {
    pub identity: Identity,
    pub generation: u64,
    of: Stamp,
}

impl BoardTasks {
    pub fn is_under_way(&self) -> bool {
        !self.under_way.is_empty()
    }

    /// Only in the background: a script waits for it, and a few cells are moved at once.
    fn is_rearranging(&self) -> bool {
        let mut tasks = self.under_way.iter();
        tasks.any(|task| task.kind == Kind::Rearranging && task.work.is_running())
    }

    /// It holds until the next edit.
    pub fn identified(&self, board: &LifeBoard) -> Option<&Identified> {
        (self.identified.as_ref()).filter(|it| it.of.edition == board.stamp().edition)
    }
}

struct RunningTask {
    kind: Kind,
    work: Job<Result<Done, Error>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Opening,
    Saving,
    Copying,
    Pasting,
    Rearranging,
    Identifying,
}

impl Kind {
    fn word(self) -> &'static str {
        match self {
            Self::Opening => "Opening",
            Self::Saving => "Saving",
            Self::Copying => "Copying",
            Self::Pasting => "Pasting",
            Self::Rearranging => "Changing cells",
            Self::Identifying => "Identifying",
        }
    }

    fn failure(self, error: Error) -> Notice {
        match self {
            Self::Rearranging => problem(error),
            _ => Notice::problem(format!("{} failed: {error}.", self.word())),
        }
    }
}

enum Done {
    Edit(Edit),
    Restored(Session),
    /// With a warning, if Golly could not open it.
    Saved(PathBuf, Stamp, Option<&'static str>),
    Copied(String),
    Identified(Identified),
}

#[derive(SystemParam)]
struct TaskRunner<'w, 's> {
    board: Single<'w, 's, &'static mut LifeBoard>,
    tasks: ResMut<'w, BoardTasks>,
    jobs: Res<'w, Jobs>,
    rules: Res<'w, RuleSearch>,
    clipboard: Clipboard<'w>,
    notices: MessageWriter<'w, Notice>,
    commands: Commands<'w, 's>,
}

fn start_task(task: On<BoardTask>, mut runner: TaskRunner, mut offer: ResMut<Offer>) {
    match task.event().clone() {
        BoardTask::Open(path) => runner.open(path),
        BoardTask::Restore => {
            if let Some(path) = offer.take() {
                runner.restore(path);
            }
        }
        BoardTask::DeclineRestoring => offer.decline(),
        BoardTask::Save(path) => runner.save(path),
        BoardTask::Cut => runner.cut(),
        BoardTask::Copy => runner.copy(),
        BoardTask::Paste => runner.paste(),
        BoardTask::Rearrange(rearrangement) => runner.rearrange(rearrangement),
        BoardTask::Identify => runner.identify(),
    }
    runner.collect();
}

impl TaskRunner<'_, '_> {
    /// It takes the place of a task of its kind.
    fn start(
        &mut self,
        kind: Kind,
        is_quick: bool,
        work: impl AsyncFnOnce(&Progress) -> Result<Done, Error> + Send + 'static,
    ) {
        let mut work = match is_quick {
            true => Job::at_once(work),
            false => self.jobs.start_with_progress(work),
        };
        self.jobs.show(&mut work, kind.word());
        let under_way = &mut self.tasks.under_way;
        under_way.retain(|task| task.kind != kind);
        under_way.push(RunningTask { kind, work });
    }

    fn restore(&mut self, path: PathBuf) {
        self.start(Kind::Opening, false, async move |_| {
            Session::read(&path).map(Done::Restored)
        });
    }

    fn open(&mut self, path: PathBuf) {
        let finder = self.rules.finder(&self.board);
        self.start(Kind::Opening, false, async move |_| {
            let mut pattern = files::open_pattern(&path, &finder)?;
            if pattern.name().is_none() {
                pattern.notes.name = title_of(&path);
            }
            Ok(Done::Edit(Edit::Open {
                pattern,
                unsaved: false,
            }))
        });
    }

    fn save(&mut self, path: PathBuf) {
        let (universe, stamp) = (self.board.universe().clone(), self.board.stamp());
        let mut work = self.jobs.start_saving(async move |progress| {
            files::save_pattern(&universe, &path, &progress.engine)?;
            let warning = universe.warning_for(Format::from_path(&path)?);
            Ok(Done::Saved(path, stamp, warning))
        });
        let kind = Kind::Saving;
        self.jobs.show(&mut work, kind.word());
        self.tasks.under_way.push(RunningTask { kind, work });
    }

    fn cut(&mut self) {
        if self.board.selection().is_some() {
            self.copy();
            self.commands.trigger(Edit::Erase);
        } else {
            self.notices.write(Notice::news(
                "Select something first, with Shift+drag or a held finger.",
            ));
        }
    }

    fn copy(&mut self) {
        let mut subject = self.board.subject();
        let Some(bounds) = subject.extent() else {
            self.notices
                .write(Notice::news("There are no live cells to copy."));
            return;
        };
        let is_part = self.board.selection().is_some();
        let is_quick = subject.population() <= QUICK_CLIPBOARD_SIZE;
        self.start(Kind::Copying, is_quick, async move |_| {
            if is_part {
                subject.translate(-bounds.x, -bounds.y)?;
            }
            if subject.population() <= MAX_CELLS_AS_RLE
                && let Ok(rle) = subject.to_rle()
            {
                return Ok(Done::Copied(rle));
            }
            let mut text = Vec::new();
            subject.write(Format::Macrocell, &mut text)?;
            Ok(Done::Copied(String::from_utf8_lossy(&text).into_owned()))
        });
    }

    fn paste(&mut self) {
        let Poll::Ready(text) = self.clipboard.text() else {
            return;
        };
        let Some(text) = text else {
            self.notices
                .write(Notice::problem("There is no text on the clipboard."));
            return;
        };
        let is_quick = text.len() as u128 <= QUICK_CLIPBOARD_SIZE;
        let finder = self.rules.finder(&self.board);
        self.start(Kind::Pasting, is_quick, async move |_| {
            Ok(Done::Edit(Edit::Hold(Universe::read(
                text.as_bytes(),
                &finder,
            )?)))
        });
    }

    /// Works on a copy of the board, which [`Edit::Rearranged`] then puts in its place.
    fn rearrange(&mut self, rearrangement: Rearrangement) {
        if self.tasks.is_rearranging() {
            self.notices
                .write(Notice::news("The last cells are still on their way."));
            return;
        }
        let (mut result, of) = (self.board.universe().clone(), self.board.stamp());
        let is_afresh = rearrangement.is_afresh();
        let is_quick = rearrangement.cells_carried(&result) <= QUICK_REARRANGING_CELLS;
        self.start(Kind::Rearranging, is_quick, async move |_| {
            rearrangement.apply(&mut result)?;
            Ok(Done::Edit(Edit::Rearranged {
                rearrangement,
                of,
                result: Box::new(result),
            }))
        });
        if self.tasks.is_rearranging() && !is_afresh {
            // A step in the meantime would make the result useless.
            self.commands.trigger(Playback::Pause);
        }
    }

    fn identify(&mut self) {
        let (subject, of) = (self.board.subject(), self.board.stamp());
        let generation = self.board.generation();
        // A script waits, and cannot cancel.
        let patience = match self.jobs.wait {
            true => Patience::Limited,
            false => Patience::Endless,
        };
        self.start(Kind::Identifying, false, async move |progress| {
            Ok(Done::Identified(Identified {
                identity: subject
                    .identify_in_slices(patience, &progress.engine)
                    .await?,
                generation,
                of,
            }))
        });
    }

    fn collect(&mut self) {
        for mut task in std::mem::take(&mut self.tasks.bypass_change_detection().under_way) {
            if task.kind == Kind::Identifying {
                let progress = task.work.progress();
                let generations = grouped(progress.engine.generations_done());
                progress.set(job::Done::Words(format!(
                    "{generations} generations so far"
                )));
            }
            match task.work.poll() {
                _ if task.work.is_cancelled() => {}
                None => self.tasks.under_way.push(task),
                Some(Ok(done)) => self.take_in(done),
                Some(Err(error)) => drop(self.notices.write(task.kind.failure(error))),
            }
        }
    }

    fn take_in(&mut self, done: Done) {
        let news = match done {
            Done::Edit(edit) => return self.commands.trigger(edit),
            Done::Restored(Session {
                universe: pattern,
                is_running,
            }) => {
                self.commands.trigger(Edit::Open {
                    pattern,
                    unsaved: true,
                });
                return self.commands.trigger(if is_running {
                    Playback::Run
                } else {
                    Playback::Pause
                });
            }
            Done::Saved(path, stamp, warning) => {
                let warning = warning.map(|warning| Notice::problem(format!("{warning}.")));
                self.notices.write_batch(warning);
                self.board.mark_saved(stamp);
                format!("Saved {}", path.display())
            }
            Done::Copied(text) => {
                self.clipboard.set_text(&text);
                "Copied to the clipboard.".into()
            }
            Done::Identified(identified) => {
                let identity = &identified.identity;
                let news = match identity
                    .apgcode()
                    .filter(|code| code.len() <= SHORT_APGCODE)
                {
                    Some(code) => format!("Identified: {identity}, {code}"),
                    None => format!("Identified: {identity}"),
                };
                self.tasks.identified = Some(identified);
                self.commands.insert_resource(Study::Identity);
                news
            }
        };
        self.notices.write(Notice::news(news));
    }
}

/// A file's name without `.rle.gz` or the like.
fn title_of(path: &Path) -> Option<String> {
    Some(path.file_prefix()?.to_string_lossy().into_owned())
}
