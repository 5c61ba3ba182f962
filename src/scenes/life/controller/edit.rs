//! Edits that need no pointer.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::look::Look;
use super::{Transport, problem};
use crate::automaton::{Error, Rect, Rule, Turn, Universe};
use crate::scenes::life::model::board::{Board, OnShow};
use crate::scenes::life::model::hand::{self, Ghost, Hand};
use crate::scenes::life::model::lens::Lens;
use crate::scenes::life::model::pace::Pace;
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
    board: Single<'w, 's, (&'static mut Board, &'static Lens)>,
    hand: ResMut<'w, Hand>,
    pace: ResMut<'w, Pace>,
    rng: ResMut<'w, SoupRng>,
    notices: MessageWriter<'w, Notice>,
    commands: Commands<'w, 's>,
}

fn obey(edit: On<Edit>, mut editor: Editor) {
    let edition = editor.board.0.stamp().edition;
    if let Err(error) = editor.apply(edit.event()) {
        editor.notices.write(problem(error));
    }
    if editor.board.0.stamp().edition != edition {
        editor.pace.start_over();
    }
}

impl Editor<'_, '_> {
    fn apply(&mut self, edit: &Edit) -> Result<(), Error> {
        let (board, lens) = &mut *self.board;
        match *edit {
            Edit::Undo => self.retrace(Board::undo, "There is nothing to undo."),
            Edit::Redo => self.retrace(Board::redo, "There is nothing to redo."),
            Edit::Clear => {
                self.start_afresh(&Universe::new(self.board.0.universe().rule()), false)?
            }
            Edit::Soup => self.soup()?,
            Edit::Spark(pixel) => self.spark(pixel)?,
            Edit::SetRule(rule) => drop(board.edit(|universe| universe.set_rule(rule))?),
            Edit::SelectAll => {
                let all = board.universe().bounds();
                board.select(all);
            }
            Edit::Erase => {
                if let Some(area) = board.selection() {
                    board.edit(|universe| {
                        universe.clear(area);
                        Ok(())
                    })?;
                }
            }
            Edit::Turn(turn) => self.turn(turn)?,
            Edit::Hold(ref pattern) => {
                board.select(None);
                *self.hand = Hand {
                    gesture: None,
                    ghost: Ghost::of(pattern.clone(), lens.cell_at(lens.stage.center())),
                };
                if self.hand.ghost.is_none() {
                    self.notices
                        .write(Notice::news("That pattern has no live cells."));
                }
            }
            Edit::Place => self.place()?,
            Edit::LetGo => {
                if std::mem::take(&mut *self.hand).ghost.is_none() {
                    board.select(None);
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
        if way(&mut self.board.0) {
            self.commands.trigger(Transport::Cancel);
            self.commands.trigger(Look::FitIfLost);
        } else {
            self.notices.write(Notice::news(otherwise));
        }
    }

    fn start_afresh(&mut self, pattern: &Universe, unsaved: bool) -> Result<(), Error> {
        self.hand.gesture = None;
        self.hand.ghost.take_if(|ghost| ghost.lifted_from.is_some());
        self.board.0.replace(pattern, unsaved)
    }

    fn soup(&mut self) -> Result<(), Error> {
        let (board, lens) = &mut *self.board;
        let rng = &mut self.rng.0;
        if let Some(area) = board.selection() {
            return board
                .edit(|universe| universe.fill_soup(area, SOUP_LIVE_SHARE, rng))
                .map(drop);
        }
        let view = lens.visible();
        let (x, y) = hand::middle(view);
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
        let (board, lens) = &mut *self.board;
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

    fn turn(&mut self, turn: Turn) -> Result<(), Error> {
        let board = &mut self.board.0;
        if let Some(ghost) = &mut self.hand.ghost {
            ghost.turn(turn)?;
        } else if let Some(area) = board.selection() {
            board.edit(|universe| hand::turn_within(universe, area, turn))?;
            board.select(hand::turned_in_place(area, turn).intersection(Rect::EVERYTHING));
        }
        Ok(())
    }

    /// A pasted ghost that does not fit stays in hand.
    fn place(&mut self) -> Result<(), Error> {
        let board = &mut self.board.0;
        let Some(ghost) = self.hand.ghost.clone() else {
            return Ok(());
        };
        if ghost.lifted_from.is_some() {
            *self.hand = Hand::default();
        }
        board.edit(|universe| ghost.place_on(universe))?;
        *self.hand = Hand::default();
        let (rule, meant) = (
            board.universe().rule().unbounded(),
            ghost.pattern.rule().unbounded(),
        );
        if ghost.lifted_from.is_some() {
            board.select(ghost.footprint());
        } else if rule != meant {
            self.notices.write(Notice::news(format!(
                "That pattern is meant for {meant}. The board keeps {rule}."
            )));
        }
        Ok(())
    }
}
