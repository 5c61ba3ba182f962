//! Edits that need no pointer.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rand::{Rng, SeedableRng};

use super::camera::MoveCamera;
use super::tasks::BoardTask;
use super::{Playback, problem};
use crate::automaton::{Error, Notes, Rect, Rule, Turn, Universe};
use crate::scenes::life::model::Place;
use crate::scenes::life::model::board::{LifeBoard, Shown, Stamp};
use crate::scenes::life::model::camera::BoardCamera;
use crate::scenes::life::model::pace::Pace;
use crate::scenes::life::model::rearrangement::{Rearrangement, SOUP_LIVE_SHARE};
use crate::scenes::life::model::shapes;
use crate::scenes::life::model::tool::{Ghost, Pen, Tool};
use crate::shell::notice::Notice;
use crate::shell::seed::{Seed, SeededRng};

/// A soup fills the view up to this many cells a side.
const MAX_SOUP_SIDE: u64 = 4096;
/// The cells that a spark reaches on each side of where it lands.
const SPARK_REACH: i64 = 3;

pub(super) fn plugin(app: &mut App) {
    let seed = *app.world().resource::<Seed>();
    app.insert_resource(SoupRng(seed.stream("life soups")))
        .add_observer(apply_edit)
        .add_observer(|_: On<Remove, Shown>, mut tool: ResMut<Tool>| *tool = Tool::default());
}

#[derive(Event, Clone)]
pub(crate) enum Edit {
    Undo,
    Redo,
    Clear,
    /// Fills the selection with random cells, or else starts afresh with a viewful of them.
    Soup,
    /// Scatters cells around this one, as a bolt does.
    Spark(Place),
    SetRule(Rule),
    /// Gives the pen a state.
    ChooseState(u8),
    /// Moves it on to the next state, or back to the last.
    CycleState(isize),
    SelectAll,
    /// Kills the selected cells.
    Erase,
    /// Kills all others.
    EraseOutside,
    /// Runs the selected cells for a generation, or all others.
    Advance {
        is_inside: bool,
    },
    SetNotes(Notes),
    /// Turns the ghost, or else the selection.
    Turn(Turn),
    /// Makes the pattern a ghost.
    Hold(Universe),
    /// The end of a turn, a placing or a soup: `result` is what it made `of` the board with that stamp.
    Rearranged {
        rearrangement: Rearrangement,
        of: Stamp,
        result: Box<Universe>,
    },
    /// Drops the ghost, or else the selection.
    LetGo,
    /// Replaces the board. `unsaved` says that the pattern is in no file of the player's.
    Open {
        pattern: Universe,
        unsaved: bool,
    },
}

#[derive(Resource)]
struct SoupRng(SeededRng);

#[derive(SystemParam)]
struct Editor<'w, 's> {
    board: Single<'w, 's, &'static mut LifeBoard>,
    camera: Single<'w, 's, &'static BoardCamera>,
    tool: ResMut<'w, Tool>,
    pen: ResMut<'w, Pen>,
    pace: ResMut<'w, Pace>,
    rng: ResMut<'w, SoupRng>,
    notices: MessageWriter<'w, Notice>,
    commands: Commands<'w, 's>,
}

fn apply_edit(edit: On<Edit>, mut editor: Editor) {
    let edition = editor.board.stamp().edition;
    if let Err(error) = editor.apply(edit.event()) {
        editor.notices.write(problem(error));
    }
    if editor.board.stamp().edition != edition {
        editor.pace.start_over();
    }
}

impl Editor<'_, '_> {
    fn apply(&mut self, edit: &Edit) -> Result<(), Error> {
        match *edit {
            Edit::Undo => self.retrace(LifeBoard::undo, "There is nothing to undo."),
            Edit::Redo => self.retrace(LifeBoard::redo, "There is nothing to redo."),
            Edit::Clear => {
                self.start_afresh(&Universe::new(self.board.universe().rule()), false)?;
                self.commands.trigger(Playback::Pause);
            }
            Edit::Soup => self.soup(),
            Edit::Spark(place) => self.spark(place)?,
            Edit::SetRule(rule) => self.set_rule(rule)?,
            Edit::ChooseState(state) => self.pen.0 = state,
            Edit::CycleState(step) => {
                let rule = self.board.universe().rule();
                let next = isize::from(self.pen.state_under(rule)) + step;
                self.pen.0 = next.rem_euclid(rule.states() as isize) as u8;
            }
            Edit::SelectAll => {
                let all = self.board.universe().extent();
                self.board.select(all);
            }
            Edit::Erase => self.erase(Universe::clear)?,
            Edit::EraseOutside => self.erase(Universe::clear_outside)?,
            Edit::Advance { is_inside } => self.advance(is_inside),
            Edit::SetNotes(ref notes) => self.board.set_notes(notes),
            Edit::Turn(turn) => self.turn(turn)?,
            // A `.rule` file by itself.
            Edit::Hold(ref pattern)
                if pattern.extent().is_none() && pattern.rule().file_text().is_some() =>
            {
                self.set_rule(pattern.rule())?;
            }
            Edit::Hold(ref pattern) => self.hold(pattern),
            Edit::Rearranged {
                of,
                ref rearrangement,
                ..
            } if of != self.board.stamp() && !rearrangement.is_afresh() => {
                let cause = "the board changed while the cells were on their way";
                self.notices.write(problem(cause));
            }
            Edit::Rearranged {
                ref rearrangement,
                ref result,
                ..
            } => self.take_up(rearrangement, result)?,
            Edit::LetGo => {
                if std::mem::take(&mut *self.tool).ghost.is_none() {
                    self.board.select(None);
                }
            }
            Edit::Open {
                ref pattern,
                unsaved,
            } => {
                self.start_afresh(pattern, unsaved)?;
                self.pass_on_warnings(pattern);
                self.commands.trigger(MoveCamera::Fit);
            }
        }
        Ok(())
    }

    /// Pauses, so that what has come back can be seen.
    fn retrace(&mut self, way: fn(&mut LifeBoard) -> bool, otherwise: &str) {
        *self.tool = Tool::default();
        if way(&mut self.board) {
            self.commands.trigger(Playback::Pause);
            self.commands.trigger(MoveCamera::FitIfLost);
        } else {
            self.notices.write(Notice::news(otherwise));
        }
    }

    fn start_afresh(&mut self, pattern: &Universe, unsaved: bool) -> Result<(), Error> {
        self.tool.gesture = None;
        self.tool.ghost.take_if(|ghost| ghost.lifted_from.is_some());
        self.board.replace(pattern, unsaved)
    }

    fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        let before = self.board.universe().clone();
        self.board.edit(|universe| universe.set_rule(rule))?;
        if !self.board.universe().has_same_cells(&before) {
            let news = format!("The states that {rule} lacks are gone. Undo brings them back.");
            self.notices.write(Notice::news(news));
        }
        Ok(())
    }

    fn soup(&mut self) {
        let view = self.camera.visible();
        let (x, y) = shapes::middle(view);
        let [width, height] = [view.width, view.height].map(|side| side.min(MAX_SOUP_SIDE));
        let view = Rect::new(x - width as i64 / 2, y - height as i64 / 2, width, height);
        let soup = Rearrangement::Soup {
            area: self.board.selection().unwrap_or(view),
            afresh: self.board.selection().is_none(),
            rng: self.rng.0.clone(),
        };
        self.rng.0 = SeededRng::seed_from_u64(self.rng.0.next_u64());
        self.commands.trigger(BoardTask::Rearrange(soup));
    }

    fn spark(&mut self, (x, y): Place) -> Result<(), Error> {
        let board = &mut self.board;
        let area = Rect::spanning(
            (x - SPARK_REACH, y - SPARK_REACH),
            (x + SPARK_REACH, y + SPARK_REACH),
        );
        let mut sparks = Universe::new(board.universe().rule());
        sparks.fill_soup(area, SOUP_LIVE_SHARE, &mut self.rng.0)?;
        board
            .disturb(|universe| universe.paste(&sparks, 0, 0))
            .map(drop)
    }

    fn erase(&mut self, clear: fn(&mut Universe, Rect)) -> Result<(), Error> {
        if let Some(area) = self.board.selection() {
            self.board.edit(|universe| {
                clear(universe, area);
                Ok(())
            })?;
        }
        Ok(())
    }

    fn pass_on_warnings(&mut self, pattern: &Universe) {
        let notice = |warning| Notice::problem(format!("Note that {warning}."));
        self.notices
            .write_batch(pattern.warnings().iter().map(notice));
    }

    fn hold(&mut self, pattern: &Universe) {
        self.pass_on_warnings(pattern);
        self.board.select(None);
        let middle = self.camera.cell_at(self.camera.area.center());
        *self.tool = Tool {
            gesture: None,
            ghost: Ghost::of(pattern.clone(), middle),
        };
        if self.tool.ghost.is_none() {
            self.notices
                .write(Notice::news("That pattern has no live cells."));
        }
    }

    fn turn(&mut self, turn: Turn) -> Result<(), Error> {
        if let Some(ghost) = &mut self.tool.ghost {
            ghost.turn(turn)?;
        } else if let Some(area) = self.board.selection() {
            self.commands
                .trigger(BoardTask::Rearrange(Rearrangement::Turn(area, turn)));
        }
        Ok(())
    }

    fn advance(&mut self, is_inside: bool) {
        if let Some(area) = self.board.selection() {
            let advance = Rearrangement::Advance { area, is_inside };
            self.commands.trigger(Playback::Pause);
            self.commands.trigger(BoardTask::Rearrange(advance));
        }
    }

    fn take_up(&mut self, rearrangement: &Rearrangement, result: &Universe) -> Result<(), Error> {
        if rearrangement.is_afresh() {
            return self.start_afresh(result, true);
        }
        self.board.edit(|universe| {
            *universe = result.clone();
            Ok(())
        })?;
        match rearrangement {
            Rearrangement::Soup { .. } | Rearrangement::Advance { .. } => {}
            &Rearrangement::Turn(area, turn) => {
                let turned = shapes::turned_in_place(area, turn);
                self.board.select(turned.intersection(Rect::EVERYTHING));
            }
            Rearrangement::Place { ghost, .. } if ghost.lifted_from.is_some() => {
                self.board.select(ghost.footprint());
            }
            Rearrangement::Place {
                ghost,
                stays_in_hand,
                ..
            } => {
                if !stays_in_hand {
                    *self.tool = Tool::default();
                }
                let [rule, meant] = [result, &ghost.pattern].map(|it| it.rule().unbounded());
                if rule != meant {
                    self.notices.write(Notice::news(format!(
                        "That pattern is meant for {meant}. The board keeps {rule}."
                    )));
                }
            }
        }
        Ok(())
    }
}
