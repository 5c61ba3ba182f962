//! Work that may be slow, and so is done off the frame: files, the clipboard, moving
//! many cells, and identifying.

use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::autosave::Autosave;
use super::work::Work;
use super::{Action, Edit, Settle, Transport, problem};
use crate::automaton::{Error, Format, Identity, Progress, Universe};
use crate::scenes::life::SCENE;
use crate::scenes::life::model::board::{Board, Stamp};
use crate::scenes::life::model::rearrangement::Rearrangement;
use crate::shell::input::clipboard::Clipboard;
use crate::shell::job::Jobs;
use crate::shell::playthrough::Closing;
use crate::shell::ui::notices::Notice;

/// For more cells than this a macrocell is better, since RLE would take many megabytes.
pub(crate) const MAX_CELLS_AS_RLE: u128 = 10_000_000;
/// So few cells or bytes are copied or pasted at once, so a paste right after a copy finds it done.
const QUICK_CLIPBOARD_SIZE: u128 = 20_000;
/// So many cells are turned or moved within a frame.
const QUICK_REARRANGING_CELLS: u128 = 1_000_000;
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
    Rearrange(Rearrangement),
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
    /// What is being done, in a word or two.
    pub fn current(&self) -> Option<&'static str> {
        self.under_way.last().map(|errand| errand.kind.word())
    }

    /// Only in the background: a script waits for it, and a few cells are moved at once.
    fn is_rearranging(&self) -> bool {
        let mut errands = self.under_way.iter();
        errands.any(|errand| errand.kind == Kind::Rearranging && errand.work.is_in_background())
    }

    /// It holds until the next edit.
    pub fn identity_of(&self, board: &Board) -> Option<&Identity> {
        let (identity, stamp) = self.identified.as_ref()?;
        (stamp.edition == board.stamp().edition).then_some(identity)
    }
}

struct UnderWay {
    kind: Kind,
    work: Work<Done>,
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
            Self::Rearranging => "Moving cells",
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
    Saved(PathBuf, Stamp),
    Copied(String),
    Identified(Identity, Stamp),
}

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
    match errand.event().clone() {
        Errand::Open(path) => runner.open(path, false),
        Errand::Restore => {
            if let Some(path) = autosave.take_offer() {
                runner.open(path, true);
            }
        }
        Errand::DeclineRestoring => autosave.decline(),
        Errand::Save(path) => runner.save(path),
        Errand::Cut => runner.cut(),
        Errand::Copy => runner.copy(),
        Errand::Paste => runner.paste(),
        Errand::Rearrange(rearrangement) => runner.rearrange(rearrangement),
        Errand::Identify => runner.identify(),
        Errand::Cancel => drop(runner.errands.under_way.pop()),
    }
    runner.collect();
}

impl Runner<'_, '_> {
    /// It takes the place of an errand of its kind, except that every save is finished.
    fn start(
        &mut self,
        kind: Kind,
        is_quick: bool,
        work: impl FnOnce(&Progress) -> Result<Done, Error> + Send + 'static,
    ) {
        let work = Work::start(&self.jobs, is_quick, work);
        let under_way = &mut self.errands.under_way;
        under_way.retain(|errand| errand.kind != kind || kind == Kind::Saving);
        under_way.push(UnderWay { kind, work });
    }

    fn open(&mut self, path: PathBuf, unsaved: bool) {
        self.start(Kind::Opening, false, move |_| {
            let mut pattern = Universe::open(&path)?;
            if !unsaved && pattern.name().is_none() {
                pattern.notes.name = title_of(&path);
            }
            Ok(Done::Edit(Edit::Open { pattern, unsaved }))
        });
    }

    fn save(&mut self, path: PathBuf) {
        let (universe, stamp) = (self.board.universe().clone(), self.board.stamp());
        self.start(Kind::Saving, false, move |progress| {
            universe.save_with(&path, progress)?;
            Ok(Done::Saved(path, stamp))
        });
    }

    fn cut(&mut self) {
        if self.board.selection().is_some() {
            self.copy();
            self.commands.trigger(Edit::Erase);
        } else {
            self.notices
                .write(Notice::news("Select something first, with Shift+drag."));
        }
    }

    fn copy(&mut self) {
        let mut subject = self.board.subject();
        let Some(bounds) = subject.bounds() else {
            self.notices
                .write(Notice::news("There are no live cells to copy."));
            return;
        };
        let is_part = self.board.selection().is_some();
        let is_quick = subject.population() <= QUICK_CLIPBOARD_SIZE;
        self.start(Kind::Copying, is_quick, move |_| {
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
        let is_quick = text.len() as u128 <= QUICK_CLIPBOARD_SIZE;
        self.start(Kind::Pasting, is_quick, move |_| {
            Ok(Done::Edit(Edit::Hold(text.parse()?)))
        });
    }

    /// Works on a copy of the board, which [`Edit::Rearranged`] then puts in its place.
    fn rearrange(&mut self, rearrangement: Rearrangement) {
        if self.errands.is_rearranging() {
            self.notices
                .write(Notice::news("The last cells are still on their way."));
            return;
        }
        let (mut result, of) = (self.board.universe().clone(), self.board.stamp());
        let is_quick = rearrangement.cells_carried(&result) <= QUICK_REARRANGING_CELLS;
        self.start(Kind::Rearranging, is_quick, move |_| {
            rearrangement.apply(&mut result)?;
            Ok(Done::Edit(Edit::Rearranged {
                rearrangement,
                of,
                result: Box::new(result),
            }))
        });
        if self.errands.is_rearranging() {
            // A step in the meantime would make the result useless.
            self.commands.trigger(Transport::Cancel);
        }
    }

    fn identify(&mut self) {
        let (subject, stamp) = (self.board.subject(), self.board.stamp());
        self.start(Kind::Identifying, false, move |progress| {
            Ok(Done::Identified(subject.identify(progress)?, stamp))
        });
    }

    fn collect(&mut self) {
        for mut errand in std::mem::take(&mut self.errands.bypass_change_detection().under_way) {
            match errand.work.job.poll() {
                None => self.errands.under_way.push(errand),
                Some(Ok(done)) => self.take_in(done),
                Some(Err(error)) => drop(self.notices.write(errand.kind.failure(error))),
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
    actions.write_batch(drops.read().filter_map(Action::open_dropped));
}

/// Quitting gives up every errand but a save.
fn finish_saving(_: On<Closing>, mut errands: ResMut<Errands>) {
    for mut errand in errands
        .under_way
        .drain(..)
        .filter(|errand| errand.kind == Kind::Saving)
    {
        if let Some(Err(error)) = errand.work.job.wait() {
            eprintln!("thunderhead: {error}");
        }
    }
}
