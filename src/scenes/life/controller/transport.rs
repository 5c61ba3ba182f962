//! Moves the board through time: running, stepping, going back, and going to a generation.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::work::Work;
use super::{Settle, problem};
use crate::automaton::Universe;
use crate::scenes::life::model::board::{Board, OnShow, Route};
use crate::scenes::life::model::hand::Hand;
use crate::scenes::life::model::pace::{Pace, Speed};
use crate::shell::clock::Tick;
use crate::shell::job::Jobs;
use crate::shell::options::Options;
use crate::shell::ui::notices::Notice;

/// One generation of so few cells takes less time than waiting a frame for a thread would.
const FEW_CELLS: u128 = 4000;
/// Work that has taken this long shows its progress.
const LONG_TICKS: u32 = 15;

pub(super) fn plugin(app: &mut App) {
    let classic = app.world().resource::<Options>().classic;
    app.insert_resource(Pace::running_at(if classic {
        Speed::CLASSIC
    } else {
        Speed::USUAL
    }))
    .init_resource::<Journey>()
    .add_observer(obey)
    .add_observer(|_: On<Remove, OnShow>, mut journey: ResMut<Journey>| {
        *journey = Journey::default()
    })
    .add_systems(
        FixedUpdate,
        (run.in_set(Tick::Advance), collect.in_set(Settle::Collect))
            .run_if(any_with_component::<OnShow>),
    );
}

#[derive(Event, Clone, Copy)]
pub(crate) enum Transport {
    RunOrPause,
    Step,
    StepBack,
    GoTo(u64),
    Reset,
    Faster,
    Slower,
    SetSpeed(Speed),
    /// Gives up a long step, and pauses.
    Cancel,
}

/// Why the board is going to another generation.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Run,
    Step,
    /// It can be undone.
    Jump,
}

/// The generation that the board is on its way to.
#[derive(Resource, Default)]
pub(crate) struct Journey {
    leg: Option<Leg>,
    /// Where steps asked for in the meantime lead.
    next: Option<u64>,
}

/// One run of the engine.
struct Leg {
    route: Route,
    to: u64,
    purpose: Purpose,
    /// An edit makes the result useless.
    edition: u64,
    ticks: u32,
    /// Gives the new generation, and the bytes that it holds.
    work: Work<(Universe, usize)>,
}

impl Journey {
    pub fn is_under_way(&self) -> bool {
        self.leg.is_some()
    }

    /// Whether Esc has something to cancel: not so the short steps of a running board.
    pub fn is_long(&self) -> bool {
        self.leg
            .as_ref()
            .is_some_and(|leg| leg.purpose != Purpose::Run || leg.ticks >= LONG_TICKS)
    }

    /// The goal and the share done, once there has been time to wonder.
    pub fn progress(&self) -> Option<(u64, f32)> {
        let leg = self.leg.as_ref().filter(|leg| leg.ticks >= LONG_TICKS)?;
        let length = (leg.to - leg.route.from.generation()).max(1);
        Some((
            leg.to,
            leg.work.progress.generations_done() as f32 / length as f32,
        ))
    }
}

#[derive(SystemParam)]
struct Traveller<'w, 's> {
    board: Single<'w, 's, &'static mut Board>,
    journey: ResMut<'w, Journey>,
    pace: ResMut<'w, Pace>,
    jobs: Res<'w, Jobs>,
    notices: MessageWriter<'w, Notice>,
}

impl Traveller<'_, '_> {
    fn stop(&mut self) {
        self.pace.set_running(false);
        *self.journey = Journey::default();
    }

    /// Counts from where earlier steps will lead, so that none is lost while the engine is busy.
    fn step(&mut self, way: fn(u64, u64) -> u64) {
        if self.pace.is_running() {
            self.stop();
        }
        let bound_for = self
            .journey
            .next
            .or(self.journey.leg.as_ref().map(|leg| leg.to));
        let from = bound_for.unwrap_or(self.board.generation());
        let to =
            way(from, self.pace.speed.generations_per_step()).max(self.board.first_generation());
        if to == from {
            self.notices.write(Notice::news(format!(
                "There is no going past generation {to}."
            )));
        } else if bound_for.is_some() {
            self.journey.next = Some(to);
        } else {
            self.set_out(to, Purpose::Step);
        }
    }

    fn jump(&mut self, to: u64) {
        let first = self.board.first_generation();
        if to < first {
            self.notices.write(problem(format_args!(
                "this pattern starts at generation {first}"
            )));
            return;
        }
        self.stop();
        if to != self.board.generation() {
            self.set_out(to, Purpose::Jump);
        }
    }

    fn set_out(&mut self, to: u64, purpose: Purpose) {
        let route = self.board.route_to(to);
        let mut universe = route.from.clone();
        let generations = to - universe.generation();
        let is_quick = generations <= 1 && universe.population() <= FEW_CELLS;
        let work = Work::start(&self.jobs, is_quick, move |progress| {
            universe.advance_with(generations, progress)?;
            let bytes = universe.snapshot_bytes();
            Ok((universe, bytes))
        });
        let edition = self.board.stamp().edition;
        self.journey.leg = Some(Leg {
            route,
            to,
            purpose,
            edition,
            ticks: 0,
            work,
        });
        self.collect();
    }

    fn collect(&mut self) {
        let edition = self.board.stamp().edition;
        let Some(mut leg) = self.journey.leg.take().filter(|leg| leg.edition == edition) else {
            self.journey.next = None;
            return;
        };
        match leg.work.job.poll() {
            None => self.journey.leg = Some(leg),
            Some(Ok((universe, bytes))) => {
                self.board
                    .arrive(leg.route, universe, bytes, leg.purpose == Purpose::Jump);
                if let Some(next) = self.journey.next.take() {
                    self.set_out(next, Purpose::Step);
                }
            }
            Some(Err(error)) => {
                self.stop();
                self.notices
                    .write(Notice::problem(format!("The board has stopped: {error}.")));
            }
        }
    }
}

fn obey(order: On<Transport>, mut traveller: Traveller) {
    let rung = traveller.pace.speed.rung();
    match *order {
        Transport::RunOrPause if !traveller.pace.is_running() => traveller.pace.set_running(true),
        Transport::RunOrPause | Transport::Cancel => traveller.stop(),
        Transport::Step => traveller.step(u64::saturating_add),
        Transport::StepBack => traveller.step(u64::saturating_sub),
        Transport::GoTo(generation) => traveller.jump(generation),
        Transport::Reset => traveller.jump(traveller.board.first_generation()),
        Transport::Faster => traveller.pace.speed = Speed::at_rung(rung + 1),
        Transport::Slower => traveller.pace.speed = Speed::at_rung(rung.saturating_sub(1)),
        Transport::SetSpeed(speed) => traveller.pace.speed = speed,
    }
    // Whoever slows down does not want to sit out a step at the old speed.
    if traveller.pace.speed.rung() < rung {
        traveller
            .journey
            .leg
            .take_if(|leg| leg.purpose == Purpose::Run);
    }
}

fn run(mut traveller: Traveller, hand: Res<Hand>) {
    if hand.holds_time() {
        traveller.pace.start_over();
    } else if traveller.pace.is_running() && traveller.pace.tick() {
        traveller.collect();
        let step = traveller.pace.speed.generations_per_step();
        match traveller.board.generation().checked_add(step) {
            _ if traveller.journey.is_under_way() || !traveller.pace.is_running() => {}
            Some(to) => traveller.set_out(to, Purpose::Run),
            None => traveller.step(u64::saturating_add),
        }
    }
}

fn collect(mut traveller: Traveller) {
    if let Some(leg) = &mut traveller.journey.leg {
        leg.ticks += 1;
        traveller.collect();
    }
}
