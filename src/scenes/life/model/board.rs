//! The board with its past: edits that can be undone, and generations that can be gone back to.

use std::collections::VecDeque;
use std::num::NonZeroUsize;

use bevy::prelude::Component;

use super::changes::ChangeCounts;
use super::checkpoints::Checkpoints;
use super::version::{Origin, Version};
use super::{credit, shapes};
use crate::automaton::{Error, Notes, Rect, Rule, Universe};
use crate::shell::history::History;

const MAX_UNDO_STEPS: usize = 1000;
const MAX_UNDO_BYTES: usize = 256 << 20;
/// The population graph reaches back this many steps.
const GRAPH_STEPS: usize = 240;

/// A square, a toad, a block and a blinker, where the original program had them.
const ORIGINAL_START: &str = "#CXRLE Pos=5,4\nb3o$3o3$3b4o$3b4o$3b4o$3b4o3$2b3o$10b2o$10b2o!";

/// Returns the 29 cells that the board starts with, centred if a bounded grid is too small for them
/// where they are.
pub(crate) fn original_start(rule: Rule) -> Result<Universe, Error> {
    let mut universe: Universe = ORIGINAL_START.parse()?;
    if let (Err(_), Some(bounds)) = (universe.set_rule(rule), universe.bounds()) {
        let (x, y) = shapes::middle(bounds);
        universe.translate(-x, -y)?;
        universe.set_rule(rule)?;
    }
    Ok(universe)
}

/// Returns how many threads the engine may use. One core is left for drawing.
pub(crate) fn spare_cores() -> NonZeroUsize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    NonZeroUsize::new(cores - 1).unwrap_or(NonZeroUsize::MIN)
}

/// Marks the board while a scene shows it. A hidden board does not run, and has no `Cell` entities.
#[derive(Component)]
pub(crate) struct Shown;

/// The one Life board: its cells, its undo history and its recent generations.
#[derive(Component)]
pub(crate) struct LifeBoard {
    present: Version,
    history: History<Version>,
    checkpoints: Checkpoints,
    /// The generation and population after each of the latest steps.
    populations: VecDeque<(u64, u128)>,
    changes: ChangeCounts,
    /// The latest version of each document edited since the last call of [`Self::take_edited`].
    edited: Vec<Version>,
}

/// The snapshot from which the engine runs forward to reach another generation.
pub(crate) struct Route {
    pub from: Universe,
    /// Whether `from` is older than the last edit, so that arriving takes that edit back.
    pub crosses_edit: bool,
}

impl LifeBoard {
    pub fn new(mut first: Version) -> Self {
        for universe in [&mut first.now, &mut first.edited, &mut first.start] {
            universe.set_threads(spare_cores());
        }
        let mut board = Self {
            present: first,
            history: History::new(MAX_UNDO_STEPS).with_memory_cap(MAX_UNDO_BYTES, Version::bytes),
            checkpoints: Checkpoints::default(),
            populations: VecDeque::new(),
            changes: ChangeCounts::default(),
            edited: Vec::new(),
        };
        board.count_change();
        board
    }

    pub fn version(&self) -> &Version {
        &self.present
    }

    /// Returns whether the board still has its default pattern, which the player has not changed.
    pub fn is_untouched(&self) -> bool {
        let (version, start) = (self.version(), original_start(Rule::default()));
        let is_original = start
            .is_ok_and(|it| it.has_same_cells(&version.start) && it.rule() == version.now.rule());
        is_original && version.origin == Origin::Opened
    }

    /// Returns the generation on screen.
    pub fn universe(&self) -> &Universe {
        &self.present.now
    }

    pub fn generation(&self) -> u64 {
        self.present.now.generation()
    }

    pub fn first_generation(&self) -> u64 {
        self.present.start.generation()
    }

    /// Returns the board as it was one step ago, unless it has been edited since.
    pub fn a_step_ago(&self) -> Option<&Universe> {
        let before = self.generation().checked_sub(1)?;
        let edited = Some(&self.present.edited).filter(|edited| edited.generation() <= before);
        self.checkpoints.latest_until(before).or(edited)
    }

    pub fn changes(&self) -> ChangeCounts {
        self.changes
    }

    pub fn populations(&self) -> &VecDeque<(u64, u128)> {
        &self.populations
    }

    pub fn selection(&self) -> Option<Rect> {
        self.present.selection
    }

    pub fn select(&mut self, area: Option<Rect>) {
        self.present.selection = area;
    }

    /// Returns the selected cells, or all of them if nothing is selected.
    pub fn selected_or_all(&self) -> Universe {
        match self.selection() {
            Some(area) => self.universe().copy(area),
            None => self.universe().clone(),
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Returns the versions that must be written to their documents, oldest first.
    pub fn take_edited(&mut self) -> Vec<Version> {
        std::mem::take(&mut self.edited)
    }

    /// Makes a change that can be undone, and returns whether anything changed.
    /// If `change` fails, the board stays as it was.
    pub fn edit(
        &mut self,
        change: impl FnOnce(&mut Universe) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        self.apply(change, true, true)
    }

    /// Adds a change to the last edit, so that one undo takes back both.
    pub fn amend(
        &mut self,
        change: impl FnOnce(&mut Universe) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        self.apply(change, false, true)
    }

    /// Makes a change that is not the player's work, such as a spark. It can be undone, but does
    /// not cause an unedited board to be autosaved.
    pub fn disturb(
        &mut self,
        change: impl FnOnce(&mut Universe) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        self.apply(change, true, false)
    }

    fn apply(
        &mut self,
        change: impl FnOnce(&mut Universe) -> Result<(), Error>,
        is_undo_step: bool,
        is_by_player: bool,
    ) -> Result<bool, Error> {
        let (before, mut after) = (self.universe(), self.universe().clone());
        change(&mut after)?;
        if after.has_same_cells(before) && after.rule() == before.rule() {
            return Ok(false);
        }
        if is_undo_step {
            self.history.record(self.present.clone());
        }
        self.present.take_edit(after, is_by_player);
        self.count_edit();
        Ok(true)
    }

    /// Changes the rule to one that the player has chosen. It can be undone.
    pub fn choose_rule(&mut self, rule: Rule) -> Result<(), Error> {
        self.edit(|universe| universe.set_rule(rule))?;
        self.present.has_chosen_rule = true;
        Ok(())
    }

    /// Records `result`, which is the board with a pattern placed on it, as an edit.
    pub fn place_pattern(&mut self, result: &Universe) -> Result<(), Error> {
        let is_first_piece = self.universe().extent().is_none();
        let brings_notes = result.notes != self.universe().notes;
        let has_pasted_notes = self.present.has_pasted_notes;
        self.edit(|universe| {
            *universe = result.clone();
            if has_pasted_notes && !is_first_piece {
                credit::credit_as_part(&mut universe.notes);
            }
            Ok(())
        })?;
        self.present.has_pasted_notes = brings_notes;
        Ok(())
    }

    /// Changes the name and comments, in every generation. It can be undone.
    pub fn set_notes(&mut self, notes: &Notes) {
        if *notes != self.universe().notes {
            self.history.record(self.present.clone());
            self.present.now.notes = notes.clone();
            self.present.edited.notes = notes.clone();
            (self.present.origin, self.present.has_pasted_notes) = (Origin::Player, false);
            self.count_edit();
        }
    }

    /// Puts another board in the place of this one. It can be undone.
    pub fn replace(&mut self, mut version: Version) -> Result<(), Error> {
        for universe in [&mut version.now, &mut version.edited, &mut version.start] {
            *universe = self.with_own_engine(universe)?;
        }
        version.board_number = self.changes.all;
        let before = std::mem::replace(&mut self.present, version);
        self.history.record(before);
        self.count_break(self.present.origin == Origin::Soup);
        Ok(())
    }

    /// Copies `pattern` into a clone of this board's universe. Clones share the engines' caches, so
    /// the history then holds one set of them, and not one for each file that was opened.
    fn with_own_engine(&self, pattern: &Universe) -> Result<Universe, Error> {
        let mut universe = self.universe().clone();
        universe.clear(Rect::EVERYTHING);
        universe.set_rule(pattern.rule())?;
        universe.paste(pattern, 0, 0)?;
        universe.set_generation(pattern.generation());
        universe.notes = pattern.notes.clone();
        Ok(universe)
    }

    /// Takes back the last change. Returns `false` if there is none.
    pub fn undo(&mut self) -> bool {
        self.move_in_history(History::undo)
    }

    /// Brings back the change that was last undone. Returns `false` if there is none.
    pub fn redo(&mut self) -> bool {
        self.move_in_history(History::redo)
    }

    fn move_in_history(&mut self, step: fn(&mut History<Version>, &mut Version) -> bool) -> bool {
        let (document, origin) = (self.present.document, self.present.origin);
        let has_moved = step(&mut self.history, &mut self.present);
        if has_moved {
            let is_kept = origin != Origin::Opened || self.present.origin != Origin::Opened;
            self.count_break(is_kept && document == self.present.document);
        }
        has_moved
    }

    /// Finds the latest known board at or before `generation`, which must not be before the first.
    pub fn route_to(&self, generation: u64) -> Route {
        let Version {
            now, edited, start, ..
        } = &self.present;
        let crosses_edit = generation < edited.generation();
        let from = if generation >= now.generation() {
            now
        } else if crosses_edit {
            let is_same_board = |it: &&Version| it.board_number == self.present.board_number;
            let earlier = self.history.past().take_while(is_same_board);
            earlier
                .map(|version| &version.edited)
                .find(|edited| edited.generation() <= generation)
                .filter(|edited| edited.generation() > start.generation())
                .unwrap_or(start)
        } else {
            self.checkpoints.latest_until(generation).unwrap_or(edited)
        };
        Route {
            from: from.clone(),
            crosses_edit,
        }
    }

    /// Makes `universe`, which `route` has led to, the present generation. `bytes` is its size.
    pub fn arrive(&mut self, route: Route, mut universe: Universe, bytes: usize, undoable: bool) {
        universe.notes = self.universe().notes.clone();
        if undoable || route.crosses_edit {
            self.history.record(self.present.clone());
        }
        if undoable || universe.generation() < self.generation() {
            self.changes.breaks += 1;
        }
        if route.crosses_edit {
            // Switch to a new document, so that the old one keeps the edit that is taken back.
            self.present.leave_document();
            self.present.edited = route.from;
        }
        self.checkpoints.add(universe.clone(), bytes);
        self.present.now = universe;
        self.count_change();
    }

    fn count_break(&mut self, changes_document: bool) {
        self.changes.breaks += 1;
        self.populations.clear();
        self.forget_later_generations();
        if changes_document {
            self.queue_for_document();
        }
    }

    fn count_edit(&mut self) {
        self.forget_later_generations();
        if self.present.origin != Origin::Opened {
            self.queue_for_document();
        }
    }

    fn forget_later_generations(&mut self) {
        self.changes.edits += 1;
        self.checkpoints = Checkpoints::default();
        self.count_change();
    }

    fn queue_for_document(&mut self) {
        let present = self.present.clone();
        self.edited.pop_if(|last| last.document == present.document);
        self.edited.push(present);
    }

    fn count_change(&mut self) {
        let now = &self.present.now;
        self.changes.all += 1;
        self.populations
            .retain(|&(generation, _)| generation < now.generation());
        self.populations
            .push_back((now.generation(), now.population()));
        self.populations
            .drain(..self.populations.len().saturating_sub(GRAPH_STEPS));
    }
}
