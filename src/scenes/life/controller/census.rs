//! Takes a census of the board, and goes to the objects in it.

use bevy::prelude::*;

use super::camera::MoveCamera;
use super::playback::StepQueue;
use super::{Playback, Settle, problem};
use crate::automaton::{Error, Rect as Cells};
use crate::scenes::life::model::study::{Study, Tally};
use crate::scenes::life::{LifeBoard, SCENE};
use crate::shell::job::{Job, Jobs};
use crate::shell::notice::Notice;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BoardCensus>()
        .init_resource::<Study>()
        .add_observer(ask)
        .add_systems(
            FixedUpdate,
            (forget_replaced, count, find)
                .chain()
                .in_set(Settle::MoveCamera)
                .run_if(in_state(SCENE)),
        );
}

#[derive(Event, Clone)]
pub(crate) enum AskCensus {
    /// Of the selection, or else of the whole board.
    Take,
    /// Goes to the next object with this apgcode, which is there from a generation on.
    Find { code: String, from_generation: u64 },
    /// Hides whatever answers are on show.
    Close,
}

#[derive(Resource, Default)]
pub(crate) struct BoardCensus {
    pub tally: Option<Tally>,
    area: Option<Cells>,
    is_wanted: bool,
    job: Option<Job<Result<Tally, Error>>>,
    /// The apgcode to find, once the tally is of the present board.
    sought: Option<String>,
    /// The last one found, and which of its objects.
    found: Option<(String, usize)>,
}

impl BoardCensus {
    pub fn is_under_way(&self) -> bool {
        self.is_wanted || self.job.is_some()
    }

    fn fresh_tally(&self, board: &LifeBoard) -> Option<&Tally> {
        (self.tally.as_ref()).filter(|tally| tally.of == board.stamp())
    }

    /// The apgcode last found, all of its objects, and which of them. It holds until the board changes.
    pub fn found(&self, board: &LifeBoard) -> Option<(&str, &[Cells], usize)> {
        let (code, index) = self.found.as_ref()?;
        Some((code, self.fresh_tally(board)?.places_of(code), *index))
    }
}

fn ask(
    request: On<AskCensus>,
    board: Single<&LifeBoard>,
    (mut census, mut study): (ResMut<BoardCensus>, ResMut<Study>),
    mut commands: Commands,
) {
    match request.event().clone() {
        AskCensus::Take => {
            *census = BoardCensus::default();
            (census.area, census.is_wanted, *study) = (board.selection(), true, Study::Census);
            commands.trigger(Playback::Pause);
        }
        AskCensus::Find {
            code,
            from_generation,
        } => {
            if *study != Study::Census {
                census.area.take().inspect(|_| census.tally = None);
            }
            let generation = from_generation.max(board.generation());
            census.is_wanted =
                generation > board.generation() || census.fresh_tally(&board).is_none();
            census.sought = Some(code);
            commands.trigger(Playback::GoTo(generation));
        }
        AskCensus::Close => (*census, *study) = default(),
    }
}

/// A census of another pattern is no use.
fn forget_replaced(
    board: Single<&LifeBoard>,
    mut census: ResMut<BoardCensus>,
    mut study: ResMut<Study>,
) {
    let is_replaced = |tally: &Tally| {
        tally.of.edition != board.stamp().edition && tally.of.lineage != board.stamp().lineage
    };
    if !census.is_under_way() && census.tally.as_ref().is_some_and(is_replaced) {
        *census = default();
        if *study == Study::Census {
            *study = Study::None;
        }
    }
}

fn count(
    board: Single<&LifeBoard>,
    (jobs, steps): (Res<Jobs>, Res<StepQueue>),
    mut census: ResMut<BoardCensus>,
    mut notices: MessageWriter<Notice>,
) {
    if census.is_wanted && !steps.is_under_way() {
        let (mut subject, of) = (board.universe().clone(), board.stamp());
        subject.clear_outside(census.area.unwrap_or(Cells::EVERYTHING));
        census.is_wanted = false;
        census.job = Some(jobs.start_with_progress(async move |progress| {
            let objects = subject.census(&progress.engine).await?;
            Ok(Tally::new(&objects, of, subject.generation()))
        }));
    }
    let Some(outcome) = census.job.as_mut().and_then(Job::poll) else {
        return;
    };
    (census.job, census.found) = (None, None);
    census.tally = outcome.map_err(|error| notices.write(problem(error))).ok();
}

fn find(
    mut census: ResMut<BoardCensus>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    if census.is_under_way() {
        return;
    }
    let Some(code) = census.sought.take() else {
        return;
    };
    let places = (census.tally.as_ref()).map_or(&[][..], |tally| tally.places_of(&code));
    if places.is_empty() {
        notices.write(Notice::news("There is none on the board now."));
        return;
    }
    let index = match &census.found {
        Some((last, index)) if *last == code => (index + 1) % places.len(),
        _ => 0,
    };
    commands.trigger(MoveCamera::Show(places[index]));
    census.found = Some((code, index));
}
