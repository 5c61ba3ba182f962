//! Edits that need no pointer.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::errands::Errand;
use super::look::Look;
use super::{Transport, problem};
use crate::automaton::{Error, Rect, Rule, Turn, Universe};
use crate::scenes::life::model::board::{Board, OnShow, Stamp};
use crate::scenes::life::model::hand::{Ghost, Hand};
use crate::scenes::life::model::lens::Lens;
use crate::scenes::life::model::pace::Pace;
use crate::scenes::life::model::rearrangement::Rearrangement;
use crate::scenes::life::model::shapes;
use crate::shell::seed::{Seed, Stream};
use crate::shell::ui::notices::Notice;

const SOUP_LIVE_SHARE: f64 = 0.5;
/// A soup fills the view up to this many cells a side.
const MAX_SOUP_SIDE: u64 = 4096;
/// The cells that a spark reaches on each side of where it lands.
const SPARK_REACH: i64 = 3;

pub(super) fn plugin(app: &mut App) {
    let seed = *app.world().resource::<Seed>();
    app.insert_resource(SoupRng(seed.stream("life soups")))
        .add_observer(obey)
        .add_observer(|_: On<Remove, OnShow>, mut hand: ResMut<Hand>| *hand = Hand::default());
}

#[derive(Event, Clone)]
pub(crate) enum Edit {
    Undo,
    Redo,
    Clear,
    /// Fills the selection with random cells, or else starts afresh with a viewful of them.
    Soup,
    /// Scatters cells around this pixel, as a bolt does.
    Spark(Vec2),
    SetRule(Rule),
    SelectAll,
    /// Kills the selected cells.
    Erase,
    /// Turns the ghost, or else the selection.
    Turn(Turn),
    /// Makes the pattern a ghost.
    Hold(Universe),
    /// Puts the ghost down.
    Place,
    /// The end of a turn or a placing: `result` is what it made `of` the board with that stamp.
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
struct SoupRng(Stream);

#[derive(SystemParam)]
struct Editor<'w, 's> {
    board: Single<'w, 's, &'static mut Board>,
    lens: Single<'w, 's, &'static Lens>,
    hand: ResMut<'w, Hand>,
    pace: ResMut<'w, Pace>,
    rng: ResMut<'w, SoupRng>,
    notices: MessageWriter<'w, Notice>,
    commands: Commands<'w, 's>,
}

fn obey(edit: On<Edit>, mut editor: Editor) {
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
            Edit::Undo => self.retrace(Board::undo, "There is nothing to undo."),
            Edit::Redo => self.retrace(Board::redo, "There is nothing to redo."),
            Edit::Clear => {
                self.start_afresh(&Universe::new(self.board.universe().rule()), false)?
            }
            Edit::Soup => self.soup()?,
            Edit::Spark(pixel) => self.spark(pixel)?,
            Edit::SetRule(rule) => drop(self.board.edit(|universe| universe.set_rule(rule))?),
            Edit::SelectAll => {
                let all = self.board.universe().bounds();
                self.board.select(all);
            }
            Edit::Erase => self.erase()?,
            Edit::Turn(turn) => self.turn(turn)?,
            Edit::Hold(ref pattern) => self.hold(pattern),
            Edit::Place => self.place(),
            Edit::Rearranged { of, .. } if of != self.board.stamp() => {
                let cause = "the board changed while the cells were on their way";
                self.notices.write(problem(cause));
            }
            Edit::Rearranged {
                ref rearrangement,
                ref result,
                ..
            } => self.take_up(rearrangement, result)?,
            Edit::LetGo => {
                if std::mem::take(&mut *self.hand).ghost.is_none() {
                    self.board.select(None);
                }
            }
            Edit::Open {
                ref pattern,
                unsaved,
            } => {
                self.start_afresh(pattern, unsaved)?;
                self.commands.trigger(Look::Fit);
            }
        }
        Ok(())
    }

    /// Pauses, so that what has come back can be seen.
    fn retrace(&mut self, way: fn(&mut Board) -> bool, otherwise: &str) {
        *self.hand = Hand::default();
        if way(&mut self.board) {
            self.commands.trigger(Transport::Cancel);
            self.commands.trigger(Look::FitIfLost);
        } else {
            self.notices.write(Notice::news(otherwise));
        }
    }

    fn start_afresh(&mut self, pattern: &Universe, unsaved: bool) -> Result<(), Error> {
        self.hand.gesture = None;
        self.hand.ghost.take_if(|ghost| ghost.lifted_from.is_some());
        self.board.replace(pattern, unsaved)
    }

    fn soup(&mut self) -> Result<(), Error> {
        let (board, lens) = (&mut self.board, &self.lens);
        let rng = &mut self.rng.0;
        if let Some(area) = board.selection() {
            return board
                .edit(|universe| universe.fill_soup(area, SOUP_LIVE_SHARE, rng))
                .map(drop);
        }
        let view = lens.visible();
        let (x, y) = shapes::middle(view);
        let [width, height] = [view.width, view.height].map(|side| side.min(MAX_SOUP_SIDE));
        let mut soup = Universe::new(board.universe().rule());
        soup.fill_soup(
            Rect::new(x - width as i64 / 2, y - height as i64 / 2, width, height),
            SOUP_LIVE_SHARE,
            rng,
        )?;
        self.start_afresh(&soup, true)
    }

    fn spark(&mut self, pixel: Vec2) -> Result<(), Error> {
        let (board, lens) = (&mut self.board, &self.lens);
        let (x, y) = lens.cell_at(pixel);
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

    fn erase(&mut self) -> Result<(), Error> {
        if let Some(area) = self.board.selection() {
            self.board.edit(|universe| {
                universe.clear(area);
                Ok(())
            })?;
        }
        Ok(())
    }

    fn hold(&mut self, pattern: &Universe) {
        self.board.select(None);
        let middle = self.lens.cell_at(self.lens.stage.center());
        *self.hand = Hand {
            gesture: None,
            ghost: Ghost::of(pattern.clone(), middle),
        };
        if self.hand.ghost.is_none() {
            self.notices
                .write(Notice::news("That pattern has no live cells."));
        }
    }

    fn turn(&mut self, turn: Turn) -> Result<(), Error> {
        if let Some(ghost) = &mut self.hand.ghost {
            ghost.turn(turn)?;
        } else if let Some(area) = self.board.selection() {
            self.commands
                .trigger(Errand::Rearrange(Rearrangement::Turn(area, turn)));
        }
        Ok(())
    }

    /// A pasted ghost stays in hand until it has landed, since it may not fit.
    fn place(&mut self) {
        let Some(ghost) = self.hand.ghost.clone() else {
            return;
        };
        if ghost.lifted_from.is_some() {
            *self.hand = Hand::default();
        }
        self.commands
            .trigger(Errand::Rearrange(Rearrangement::Place(Box::new(ghost))));
    }

    fn take_up(&mut self, rearrangement: &Rearrangement, result: &Universe) -> Result<(), Error> {
        self.board.edit(|universe| {
            *universe = result.clone();
            Ok(())
        })?;
        match rearrangement {
            &Rearrangement::Turn(area, turn) => {
                let turned = shapes::turned_in_place(area, turn);
                self.board.select(turned.intersection(Rect::EVERYTHING));
            }
            Rearrangement::Place(ghost) if ghost.lifted_from.is_some() => {
                self.board.select(ghost.footprint());
            }
            Rearrangement::Place(ghost) => {
                *self.hand = Hand::default();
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
