//! Work that may be slow, and so is done off the frame: files, the clipboard and identifying.

use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::autosave::Autosave;
use super::transport::CancelOnDrop;
use super::{Action, Edit, Settle};
use crate::automaton::{Error, Format, Identity, Progress, Universe};
use crate::scenes::life::SCENE;
use crate::scenes::life::model::board::{Board, Stamp};
use crate::shell::input::clipboard::Clipboard;
use crate::shell::job::{Job, Jobs};
use crate::shell::playthrough::Closing;
use crate::shell::ui::notices::Notice;

/// For more cells than this a macrocell is better, since RLE would take many megabytes.
pub(crate) const MAX_CELLS_AS_RLE: u128 = 10_000_000;
/// So few cells or bytes are dealt with at once, and a paste right after a copy finds it done.
const QUICK_SIZE: u128 = 20_000;
/// A longer apgcode is shown only in the panel.
const SHORT_APGCODE: usize = 40;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Errands>()
        .add_message::<FileDragAndDrop>()
        .add_observer(obey)
        .add_observer(finish_saving)
        .add_systems(
            RunFixedMainLoop,
            open_dropped_file
                .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop)
                .run_if(in_state(SCENE)),
        )
        .add_systems(
            FixedUpdate,
            (|mut runner: Runner| runner.collect()).in_set(Settle::Collect),
        );
}

#[derive(Event, Clone)]
pub(crate) enum Errand {
    Open(PathBuf),
    Save(PathBuf),
    /// Opens the board that an earlier run left unsaved.
    Restore,
    DeclineRestoring,
    Cut,
    Copy,
    Paste,
    Identify,
    Cancel,
}

#[derive(Resource, Default)]
pub(crate) struct Errands {
    under_way: Vec<UnderWay>,
    /// The last answer, and the board that it was about.
    identified: Option<(Identity, Stamp)>,
}

impl Errands {
    /// What is being done, in a word.
    pub fn current(&self) -> Option<&'static str> {
        self.under_way.last().map(|errand| errand.words)
    }

    /// It holds until the next edit.
    pub fn identity_of(&self, board: &Board) -> Option<&Identity> {
        let (identity, stamp) = self.identified.as_ref()?;
        (stamp.edition == board.stamp().edition).then_some(identity)
    }
}

struct UnderWay {
    words: &'static str,
    _progress: CancelOnDrop,
    job: Job<Result<Done, Error>>,
}

enum Done {
    Edit(Edit),
    Saved(PathBuf, Stamp),
    Copied(String),
    Identified(Identity, Stamp),
}

const SAVING: &str = "Saving";

#[derive(SystemParam)]
struct Runner<'w, 's> {
    board: Single<'w, 's, &'static mut Board>,
    errands: ResMut<'w, Errands>,
    jobs: Res<'w, Jobs>,
    clipboard: Clipboard<'w>,
    notices: MessageWriter<'w, Notice>,
    commands: Commands<'w, 's>,
}

fn obey(errand: On<Errand>, mut runner: Runner, mut autosave: ResMut<Autosave>) {
    let stamp = runner.board.stamp();
    match errand.event().clone() {
        Errand::Open(path) => runner.open(path, false),
        Errand::Restore => autosave
            .take_offer()
            .into_iter()
            .for_each(|path| runner.open(path, true)),
        Errand::DeclineRestoring => autosave.decline(),
        Errand::Save(path) => {
            let universe = runner.board.universe().clone();
            runner.start(SAVING, u128::MAX, move |progress| {
                universe
                    .save_with(&path, progress)
                    .map(|()| Done::Saved(path, stamp))
            });
        }
        Errand::Cut if runner.board.selection().is_none() => {
            runner
                .notices
                .write(Notice::news("Select something first, with Shift+drag."));
        }
        Errand::Cut => {
            runner.copy();
            runner.commands.trigger(Edit::Erase);
        }
        Errand::Copy => runner.copy(),
        Errand::Paste => runner.paste(),
        Errand::Identify => {
            let subject = runner.board.subject();
            runner.start("Identifying", u128::MAX, move |progress| {
                Ok(Done::Identified(subject.identify(progress)?, stamp))
            });
        }
        Errand::Cancel => drop(runner.errands.under_way.pop()),
    }
    runner.collect();
}

impl Runner<'_, '_> {
    /// It takes the place of an errand of its kind, except that every save is finished.
    fn start(
        &mut self,
        words: &'static str,
        size: u128,
        work: impl FnOnce(&Progress) -> Result<Done, Error> + Send + 'static,
    ) {
        let progress = CancelOnDrop::default();
        let watched = Progress::clone(&progress);
        let job = if size <= QUICK_SIZE {
            Job::Done(work(&watched))
        } else {
            self.jobs.start(move || work(&watched))
        };
        self.errands
            .under_way
            .retain(|errand| errand.words != words || words == SAVING);
        self.errands.under_way.push(UnderWay {
            words,
            _progress: progress,
            job,
        });
    }

    fn open(&mut self, path: PathBuf, unsaved: bool) {
        self.start("Opening", u128::MAX, move |_| {
            let mut pattern = Universe::open(&path)?;
            if !unsaved && pattern.name().is_none() {
                pattern.notes.name = title_of(&path);
            }
            Ok(Done::Edit(Edit::Open { pattern, unsaved }))
        });
    }

    fn copy(&mut self) {
        let mut subject = self.board.subject();
        let Some(bounds) = subject.bounds() else {
            self.notices
                .write(Notice::news("There are no live cells to copy."));
            return;
        };
        let is_part = self.board.selection().is_some();
        self.start("Copying", subject.population(), move |_| {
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
        let Some(text) = self.clipboard.text() else {
            self.notices
                .write(Notice::problem("There is no text on the clipboard."));
            return;
        };
        self.start("Pasting", text.len() as u128, move |_| {
            Ok(Done::Edit(Edit::Hold(text.parse()?)))
        });
    }

    fn collect(&mut self) {
        for mut errand in std::mem::take(&mut self.errands.bypass_change_detection().under_way) {
            match errand.job.poll() {
                None => self.errands.under_way.push(errand),
                Some(Ok(done)) => self.take_in(done),
                Some(Err(error)) => {
                    self.notices.write(Notice::problem(format!(
                        "{} failed: {error}.",
                        errand.words
                    )));
                }
            }
        }
    }

    fn take_in(&mut self, done: Done) {
        let news = match done {
            Done::Edit(edit) => return self.commands.trigger(edit),
            Done::Saved(path, stamp) => {
                self.board.mark_saved(stamp);
                format!("Saved {}", path.display())
            }
            Done::Copied(text) => {
                self.clipboard.set_text(&text);
                "Copied to the clipboard.".into()
            }
            Done::Identified(identity, stamp) => {
                let news = match identity
                    .apgcode()
                    .filter(|code| code.len() <= SHORT_APGCODE)
                {
                    Some(code) => format!("Identified: {identity}, {code}"),
                    None => format!("Identified: {identity}"),
                };
                self.errands.identified = Some((identity, stamp));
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

fn open_dropped_file(
    mut drops: MessageReader<FileDragAndDrop>,
    mut actions: MessageWriter<Action>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            actions.write(Action::Errand(Errand::Open(path_buf.clone())));
        }
    }
}

/// Quitting gives up every errand but a save.
fn finish_saving(_: On<Closing>, mut errands: ResMut<Errands>) {
    for mut errand in errands
        .under_way
        .drain(..)
        .filter(|errand| errand.words == SAVING)
    {
        if let Some(Err(error)) = errand.job.wait() {
            eprintln!("thunderhead: {error}");
        }
    }
}
