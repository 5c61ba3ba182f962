//! Applies the edits that need no pointer.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rand::{Rng, SeedableRng};

use super::bulk_edit::{MAX_QUICK_CELLS, StartBulkEdit};
use super::camera::MoveCamera;
use super::new_board::ReplaceBoard;
use super::notices::refusal;
use super::playback::Playback;
use super::tasks::Tasks;
use crate::automaton::{Error, Notes, Rect, Rule, Turn, Universe};
use crate::scenes::life::model::board::{LifeBoard, Shown};
use crate::scenes::life::model::bulk_edit::{BulkEdit, SOUP_LIVE_SHARE};
use crate::scenes::life::model::camera::BoardCamera;
use crate::scenes::life::model::pace::Pace;
use crate::scenes::life::model::tool::{Pen, Tool};
use crate::scenes::life::model::version::Version;
use crate::scenes::life::model::{CellPosition, shapes};
use crate::shell::notice::Notice;
use crate::shell::seed::{Seed, SeededRng};

/// A soup fills the view up to this many cells a side.
const MAX_SOUP_SIDE: u64 = 4096;
/// A spark reaches this many cells on each side of where it lands.
const SPARK_REACH: u64 = 3;

pub(super) fn plugin(app: &mut App) {
    let seed = *app.world().resource::<Seed>();
    app.insert_resource(SoupRng(seed.stream("life soups")))
        .add_observer(apply_edit)
        .add_observer(|_: On<Remove, Shown>, mut tool: ResMut<Tool>| *tool = Tool::default());
}

/// Asks to change the board, the selection or the pen.
#[derive(Event, Clone)]
pub(crate) enum Edit {
    Undo,
    Redo,
    /// Fills the selection with random cells, or else starts a new board with the view full of them.
    Soup,
    /// Scatters random live cells around this position, where lightning has struck.
    Spark(CellPosition),
    SetRule(Rule),
    /// Makes the pen draw this state.
    ChooseState(u8),
    /// Adds this number to the pen's state, wrapping around at the rule's number of states.
    CycleState(isize),
    SelectAll,
    /// Kills the selected cells.
    Erase,
    /// Kills the cells outside the selection.
    EraseOutside,
    /// Runs the cells inside the selection for a generation, or those outside it.
    Advance {
        is_inside: bool,
    },
    /// Changes the pattern's name, author and comments.
    SetNotes(Notes),
    /// Turns or flips the ghost, or else the selection.
    Turn(Turn),
    /// Discards the ghost, or deselects if there is no ghost.
    LetGo,
}

#[derive(Resource)]
struct SoupRng(SeededRng);

#[derive(SystemParam)]
struct Editor<'w, 's> {
    board: Single<'w, 's, &'static mut LifeBoard>,
    camera: Single<'w, 's, &'static BoardCamera>,
    tool: ResMut<'w, Tool>,
    pen: ResMut<'w, Pen>,
    rng: ResMut<'w, SoupRng>,
    tasks: Tasks<'w, 's>,
    notices: MessageWriter<'w, Notice>,
    commands: Commands<'w, 's>,
}

fn apply_edit(edit: On<Edit>, mut editor: Editor, mut pace: ResMut<Pace>) {
    let edits = editor.board.changes().edits;
    if let Err(error) = editor.apply(edit.event()) {
        editor.notices.write(refusal(error));
    }
    if editor.board.changes().edits != edits {
        pace.restart_step_timer();
    }
}

impl Editor<'_, '_> {
    fn apply(&mut self, edit: &Edit) -> Result<(), Error> {
        match *edit {
            Edit::Undo => self.undo_or_redo(LifeBoard::undo, "There is nothing to undo."),
            Edit::Redo => self.undo_or_redo(LifeBoard::redo, "There is nothing to redo."),
            Edit::Soup => self.soup(),
            Edit::Spark(position) => self.spark(position)?,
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
            Edit::LetGo => {
                if std::mem::take(&mut *self.tool).ghost.is_none() {
                    self.board.select(None);
                }
            }
        }
        Ok(())
    }

    /// Undoes or redoes a change, and pauses the board so that the player can see the result.
    fn undo_or_redo(&mut self, step: fn(&mut LifeBoard) -> bool, if_nothing: &str) {
        *self.tool = Tool::default();
        if step(&mut self.board) {
            self.commands.trigger(Playback::Pause);
            self.commands.trigger(MoveCamera::FitIfLost);
        } else {
            self.notices.write(Notice::news(if_nothing));
        }
    }

    fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        let before = self.board.universe().clone();
        self.board.choose_rule(rule)?;
        if !self.board.universe().has_same_cells(&before) {
            let news = format!("The states that {rule} lacks are gone. Undo brings them back.");
            self.notices.write(Notice::news(news));
        }
        Ok(())
    }

    fn soup(&mut self) {
        let rng = self.rng.0.clone();
        self.rng.0 = SeededRng::seed_from_u64(self.rng.0.next_u64());
        if let Some(area) = self.board.selection() {
            return (self.commands).trigger(StartBulkEdit(BulkEdit::Soup { area, rng }));
        }
        let view = self.camera.visible();
        let (x, y) = shapes::middle(view);
        let [width, height] = [view.width, view.height].map(|side| side.min(MAX_SOUP_SIDE));
        let area = Rect::new(x - width as i64 / 2, y - height as i64 / 2, width, height);
        let empty = Version::starting_with(Universe::new(self.board.universe().rule()));
        let soup = BulkEdit::Soup { area, rng };
        let is_quick = soup.cell_count(&empty.now) <= MAX_QUICK_CELLS;
        self.tasks.start("Making a soup", is_quick, async move |_| {
            soup.applied_to(&empty).map(ReplaceBoard::Soup)
        });
    }

    fn spark(&mut self, (x, y): CellPosition) -> Result<(), Error> {
        let area = Rect::new(x, y, 1, 1).widened(SPARK_REACH);
        let mut sparks = Universe::new(self.board.universe().rule());
        sparks.fill_soup(area, SOUP_LIVE_SHARE, &mut self.rng.0)?;
        self.board.disturb(|cells| cells.paste(&sparks, 0, 0))?;
        Ok(())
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

    fn turn(&mut self, turn: Turn) -> Result<(), Error> {
        if let Some(ghost) = &mut self.tool.ghost {
            ghost.turn(turn)?;
        } else if let Some(area) = self.board.selection() {
            (self.commands).trigger(StartBulkEdit(BulkEdit::Turn(area, turn)));
        }
        Ok(())
    }

    fn advance(&mut self, is_inside: bool) {
        if let Some(area) = self.board.selection() {
            self.commands.trigger(Playback::Pause);
            (self.commands).trigger(StartBulkEdit(BulkEdit::Advance { area, is_inside }));
        }
    }
}
