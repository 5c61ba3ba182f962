//! A universe with its past: edits that can be undone, and generations that can be gone back to.

use std::collections::VecDeque;

use bevy::prelude::Component;

use super::checkpoints::Checkpoints;
use super::shapes;
use super::version::Version;
use crate::automaton::{Error, Notes, Rect, Rule, Universe};
use crate::shell::history::History;

const MAX_UNDO_STEPS: usize = 1000;
const MAX_UNDO_BYTES: usize = 256 << 20;
/// How many steps the population graph reaches back.
const GRAPH_LENGTH: usize = 240;

/// A square, a toad, a block and a blinker, where the original program had them.
const ORIGINAL_START: &str = "#CXRLE Pos=5,4\nb3o$3o3$3b4o$3b4o$3b4o$3b4o3$2b3o$10b2o$10b2o!";

/// The 29 cells that the board starts with, moved to the middle of a grid too small to reach them.
pub(crate) fn original_start(rule: Rule) -> Result<Universe, Error> {
    let mut universe: Universe = ORIGINAL_START.parse()?;
    if let (Err(_), Some(bounds)) = (universe.set_rule(rule), universe.bounds()) {
        let (x, y) = shapes::middle(bounds);
        universe.translate(-x, -y)?;
        universe.set_rule(rule)?;
    }
    Ok(universe)
}

/// Marks the board while a scene shows it. Otherwise it rests, and has no `Cell` entities.
#[derive(Component)]
pub(crate) struct Shown;

#[derive(Component)]
pub(crate) struct LifeBoard {
    present: Version,
    history: History<Version>,
    checkpoints: Checkpoints,
    /// Generation and population of the latest steps.
    populations: VecDeque<(u64, u128)>,
    stamp: Stamp,
    /// The latest board that held unsaved work, even if another has since replaced it.
    unsaved_work: Option<Universe>,
}

/// Counts the changes, so that what was worked out from the board can tell when it is stale.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stamp {
    /// Every change.
    pub revision: u64,
    /// Those that are not the passing of time.
    pub edition: u64,
    /// Those after which the board does not follow from the one before, such as an undo.
    pub lineage: u64,
}

impl Stamp {
    /// Whether time has passed since `earlier`, and nothing else has happened.
    pub fn has_run_on_from(self, earlier: Self) -> bool {
        self.revision > earlier.revision
            && self
                == Self {
                    revision: self.revision,
                    ..earlier
                }
    }
}

/// The way to another generation.
pub(crate) struct Route {
    /// What to run from.
    pub from: Universe,
    /// Whether `from` is older than the last edit, which arriving therefore takes back.
    pub crosses_edit: bool,
}

impl LifeBoard {
    pub fn new(universe: Universe) -> Self {
        let mut board = Self {
            present: Version::starting_with(universe, false),
            history: History::new(MAX_UNDO_STEPS).with_memory_cap(MAX_UNDO_BYTES, Version::bytes),
            checkpoints: Checkpoints::default(),
            populations: VecDeque::new(),
            stamp: Stamp::default(),
            unsaved_work: None,
        };
        board.note_change();
        board
    }

    pub fn universe(&self) -> &Universe {
        &self.present.now
    }

    pub fn generation(&self) -> u64 {
        self.present.now.generation()
    }

    pub fn first_generation(&self) -> u64 {
        self.present.start.generation()
    }

    /// The board one step ago, unless it has been edited since.
    pub fn a_step_ago(&self) -> Option<&Universe> {
        let before = self.generation().checked_sub(1)?;
        let base = Some(&self.present.base).filter(|base| base.generation() <= before);
        self.checkpoints.latest_until(before).or(base)
    }

    pub fn stamp(&self) -> Stamp {
        self.stamp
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

    /// The selected cells, or else all of them.
    pub fn subject(&self) -> Universe {
        self.selection().map_or_else(
            || self.universe().clone(),
            |area| self.universe().copy(area),
        )
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// What would be lost if the program ended now.
    pub fn unsaved_work(&self) -> Option<&Universe> {
        self.unsaved_work.as_ref()
    }

    /// Says that the board of that stamp is in a file.
    pub fn mark_saved(&mut self, saved: Stamp) {
        if saved.edition == self.stamp.edition && self.present.unsaved {
            self.present.unsaved = false;
            self.unsaved_work = None;
        }
    }

    /// Makes one change that can be undone, and says if anything changed. If it fails, nothing does.
    pub fn edit(
        &mut self,
        change: impl FnOnce(&mut Universe) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let before = self.present.clone();
        let changed = self.amend(change)?;
        if changed {
            self.history.record(before);
        }
        Ok(changed)
    }

    /// Adds to the last edit, so that one undo takes back both.
    pub fn amend(
        &mut self,
        change: impl FnOnce(&mut Universe) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let (before, mut after) = (self.universe(), self.universe().clone());
        change(&mut after)?;
        if after.has_same_cells(before) && after.rule() == before.rule() {
            return Ok(false);
        }
        if before.extent().is_none() || self.generation() == self.first_generation() {
            self.present.start = after.clone();
        }
        self.present.base = after.clone();
        self.present.now = after;
        self.present.unsaved = true;
        self.note_edit();
        Ok(true)
    }

    /// Changes the name and comments, in every generation. It can be undone.
    pub fn set_notes(&mut self, notes: &Notes) {
        if *notes != self.universe().notes {
            self.history.record(self.present.clone());
            self.present.now.notes = notes.clone();
            self.present.base.notes = notes.clone();
            self.present.unsaved = true;
            self.note_edit();
        }
    }

    /// An edit that is not the player's work, so it gives no cause to save the board.
    pub fn disturb(
        &mut self,
        change: impl FnOnce(&mut Universe) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let (unsaved, unsaved_work) = (self.present.unsaved, self.unsaved_work.clone());
        let changed = self.edit(change)?;
        if !unsaved {
            (self.present.unsaved, self.unsaved_work) = (false, unsaved_work);
        }
        Ok(changed)
    }

    /// Starts afresh with another pattern. It can be undone.
    pub fn replace(&mut self, pattern: &Universe, unsaved: bool) -> Result<(), Error> {
        // A clone shares the engines' caches, so that the history holds one set and not one a file.
        let mut universe = self.universe().clone();
        universe.clear(Rect::EVERYTHING);
        universe.set_rule(pattern.rule())?;
        universe.paste(pattern, 0, 0)?;
        universe.set_generation(pattern.generation());
        universe.notes = pattern.notes.clone();
        let before =
            std::mem::replace(&mut self.present, Version::starting_with(universe, unsaved));
        self.history.record(before);
        self.note_break();
        Ok(())
    }

    pub fn undo(&mut self) -> bool {
        let moved = self.history.undo(&mut self.present);
        if moved {
            self.note_break();
        }
        moved
    }

    pub fn redo(&mut self) -> bool {
        let moved = self.history.redo(&mut self.present);
        if moved {
            self.note_break();
        }
        moved
    }

    /// `generation` must not be before the first.
    pub fn route_to(&self, generation: u64) -> Route {
        let Version {
            now, base, start, ..
        } = &self.present;
        let crosses_edit = generation < base.generation();
        let from = if generation >= now.generation() {
            now
        } else if crosses_edit {
            let mut bases = self.history.past().map(|version| &version.base);
            bases
                .find(|base| base.generation() <= generation)
                .filter(|edited| edited.generation() > start.generation())
                .unwrap_or(start)
        } else {
            self.checkpoints.latest_until(generation).unwrap_or(base)
        };
        Route {
            from: from.clone(),
            crosses_edit,
        }
    }

    /// Takes up the generation that `route` has led to, which holds `bytes`.
    pub fn arrive(&mut self, route: Route, mut universe: Universe, bytes: usize, undoable: bool) {
        universe.notes = self.universe().notes.clone();
        if undoable || route.crosses_edit {
            self.history.record(self.present.clone());
        }
        if undoable || universe.generation() < self.generation() {
            self.stamp.lineage += 1;
        }
        if route.crosses_edit {
            self.present.base = route.from;
        }
        self.checkpoints.add(universe.clone(), bytes);
        self.present.now = universe;
        self.note_change();
    }

    fn note_break(&mut self) {
        self.stamp.lineage += 1;
        self.populations.clear();
        self.note_edit();
    }

    fn note_edit(&mut self) {
        self.stamp.edition += 1;
        self.checkpoints = Checkpoints::default();
        self.note_change();
    }

    fn note_change(&mut self) {
        let Version {
            now, base, unsaved, ..
        } = &self.present;
        self.stamp.revision += 1;
        self.populations
            .retain(|&(generation, _)| generation < now.generation());
        self.populations
            .push_back((now.generation(), now.population()));
        self.populations
            .drain(..self.populations.len().saturating_sub(GRAPH_LENGTH));
        // A drawing that has died out is kept as it was drawn.
        if let Some(work) = [now, base]
            .into_iter()
            .find(|work| *unsaved && work.extent().is_some())
        {
            self.unsaved_work = Some(work.clone());
        }
    }
}
