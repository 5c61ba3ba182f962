//! Takes a census of the board, and goes to the objects in it.

use bevy::prelude::*;

use super::camera::MoveCamera;
use super::notices::refusal;
use super::playback::Playback;
use super::playback::StepQueue;
use super::schedule::Settle;
use crate::automaton::{Error, Rect as Cells};
use crate::scenes::life::model::study::{CensusResult, OpenCard};
use crate::scenes::life::{LifeBoard, SCENE};
use crate::shell::job::{Job, Jobs};
use crate::shell::notice::Notice;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BoardCensus>()
        .init_resource::<OpenCard>()
        .add_observer(handle_request)
        .add_systems(
            FixedUpdate,
            (forget_replaced, count, find)
                .chain()
                .in_set(Settle::MoveCamera)
                .run_if(in_state(SCENE)),
        );
}

/// Asks for a census, or for one of its objects.
#[derive(Event, Clone)]
pub(crate) enum AskCensus {
    /// Counts the objects in the selection, or else on the whole board.
    Take,
    /// Goes to the next object with this apgcode, after running the board up to `from_generation`.
    Find { code: String, from_generation: u64 },
    /// Closes the card of results.
    Close,
}

/// The latest census, and the one that is being taken.
#[derive(Resource, Default)]
pub(crate) struct BoardCensus {
    pub result: Option<CensusResult>,
    area: Option<Cells>,
    /// Whether a census is to start as soon as the board has stopped.
    is_wanted: bool,
    job: Option<Job<Result<CensusResult, Error>>>,
    /// The apgcode to go to, as soon as the census is up to date with the board.
    sought: Option<String>,
    /// The apgcode that was last found, and the index of the object that was shown.
    found: Option<(String, usize)>,
}

impl BoardCensus {
    pub fn is_under_way(&self) -> bool {
        self.is_wanted || self.job.is_some()
    }

    fn fresh_result(&self, board: &LifeBoard) -> Option<&CensusResult> {
        (self.result.as_ref()).filter(|result| result.board_changes == board.changes())
    }

    /// Returns the apgcode that was last found, the boxes of its objects and the index of the one
    /// shown. Returns `None` once the board has changed.
    pub fn found(&self, board: &LifeBoard) -> Option<(&str, &[Cells], usize)> {
        let (code, index) = self.found.as_ref()?;
        Some((code, self.fresh_result(board)?.boxes_of(code), *index))
    }
}

fn handle_request(
    request: On<AskCensus>,
    board: Single<&LifeBoard>,
    mut census: ResMut<BoardCensus>,
    mut open_card: ResMut<OpenCard>,
    mut commands: Commands,
) {
    match request.event().clone() {
        AskCensus::Take => {
            *census = BoardCensus::default();
            (census.area, census.is_wanted, *open_card) =
                (board.selection(), true, OpenCard::Census);
            commands.trigger(Playback::Pause);
        }
        AskCensus::Find {
            code,
            from_generation,
        } => {
            // A row of another card may name an object anywhere, so drop a census of a selection.
            if *open_card != OpenCard::Census && census.area.take().is_some() {
                census.result = None;
            }
            let generation = from_generation.max(board.generation());
            census.is_wanted =
                generation > board.generation() || census.fresh_result(&board).is_none();
            census.sought = Some(code);
            commands.trigger(Playback::GoTo(generation));
        }
        AskCensus::Close => (*census, *open_card) = default(),
    }
}

/// Forgets the census once another pattern has replaced the one that was counted.
fn forget_replaced(
    board: Single<&LifeBoard>,
    mut census: ResMut<BoardCensus>,
    mut open_card: ResMut<OpenCard>,
) {
    let is_replaced = |result: &CensusResult| {
        result.board_changes.edits != board.changes().edits
            && result.board_changes.breaks != board.changes().breaks
    };
    if !census.is_under_way() && census.result.as_ref().is_some_and(is_replaced) {
        *census = default();
        if *open_card == OpenCard::Census {
            *open_card = OpenCard::None;
        }
    }
}

fn count(
    board: Single<&LifeBoard>,
    jobs: Res<Jobs>,
    steps: Res<StepQueue>,
    mut census: ResMut<BoardCensus>,
    mut notices: MessageWriter<Notice>,
) {
    if census.is_wanted && !steps.is_under_way() {
        let (mut subject, changes) = (board.universe().clone(), board.changes());
        subject.clear_outside(census.area.unwrap_or(Cells::EVERYTHING));
        census.is_wanted = false;
        let mut job = jobs.start_with_progress(async move |progress| {
            let objects = subject.census(&progress.engine).await?;
            Ok(CensusResult::new(&objects, changes, subject.generation()))
        });
        jobs.show(&mut job, "Counting objects");
        census.job = Some(job);
    }
    if census.job.as_ref().is_some_and(Job::is_cancelled) {
        *census = default();
    }
    let Some(outcome) = census.job.as_mut().and_then(Job::poll) else {
        return;
    };
    (census.job, census.found) = (None, None);
    census.result = outcome.map_err(|error| notices.write(refusal(error))).ok();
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
    let boxes = (census.result.as_ref()).map_or(&[][..], |result| result.boxes_of(&code));
    if boxes.is_empty() {
        notices.write(Notice::news("There is none on the board now."));
        return;
    }
    let index = match &census.found {
        Some((last, index)) if *last == code => (index + 1) % boxes.len(),
        _ => 0,
    };
    commands.trigger(MoveCamera::Show(boxes[index]));
    census.found = Some((code, index));
}
