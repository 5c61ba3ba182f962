//! Tells taps, holds, drags and pinches apart.

use std::time::Duration;

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;

/// A finger that moves less is standing still, in logical pixels.
const SLOP_PX: f32 = 10.0;
const HOLD_TIME: Duration = Duration::from_millis(450);

/// Whether the player last used a finger, and not the mouse. Panels then have room for one.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct UsesTouch(pub bool);

/// The fingers on the scene, the earliest first. One that came down on a panel is not among them.
#[derive(Resource, Default)]
pub(crate) struct Fingers {
    down: Vec<Finger>,
    state: State,
}

/// In logical pixels from the top left.
#[derive(Clone, Copy)]
pub(crate) struct Finger {
    id: u64,
    pub start: Vec2,
    pub now: Vec2,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum State {
    /// Nothing more happens until all have lifted.
    #[default]
    Over,
    /// Since this time.
    Undecided(Duration),
    One,
    Two,
}

#[derive(Clone, Copy)]
pub(super) enum Gesture {
    Begin(Grip, Vec2),
    MoveTo(Vec2),
    /// Two fingers have spread by this share.
    Pinch(f32),
    End,
}

#[derive(Clone, Copy)]
pub(super) enum Grip {
    Tap,
    Hold,
    Drag,
    TwoFingers,
}

impl Fingers {
    pub fn iter(&self) -> impl Iterator<Item = Finger> {
        self.down.iter().copied()
    }

    pub(super) fn follow(&mut self, touch: &TouchInput, now: Duration) -> Vec<Gesture> {
        let place = self.down.iter().position(|finger| finger.id == touch.id);
        match (touch.phase, place) {
            (TouchPhase::Started, None) => self.land(touch.id, touch.position, now),
            (TouchPhase::Moved, Some(place)) => self.slide(place, touch.position),
            (TouchPhase::Ended, Some(place)) => self.lift(place, true),
            (TouchPhase::Canceled, Some(place)) => self.lift(place, false),
            _ => Vec::new(),
        }
    }

    /// The hold that has begun by `now`, if one has.
    pub(super) fn wait(&mut self, now: Duration) -> Option<Gesture> {
        matches!(self.state, State::Undecided(since) if now - since >= HOLD_TIME).then(|| {
            self.state = State::One;
            Gesture::Begin(Grip::Hold, self.down[0].start)
        })
    }

    fn land(&mut self, id: u64, at: Vec2, now: Duration) -> Vec<Gesture> {
        self.down.push(Finger {
            id,
            start: at,
            now: at,
        });
        match self.down.len() {
            1 => self.state = State::Undecided(now),
            2 => {
                self.state = State::Two;
                return vec![
                    Gesture::End,
                    Gesture::Begin(Grip::TwoFingers, self.pair().0),
                ];
            }
            _ => {}
        }
        Vec::new()
    }

    fn slide(&mut self, place: usize, to: Vec2) -> Vec<Gesture> {
        let gap_before = (self.state == State::Two).then(|| self.pair().1);
        let finger = &mut self.down[place];
        finger.now = to;
        match (self.state, gap_before) {
            (State::Undecided(_), _) if finger.start.distance(to) > SLOP_PX => {
                self.state = State::One;
                vec![
                    Gesture::Begin(Grip::Drag, finger.start),
                    Gesture::MoveTo(to),
                ]
            }
            (State::One, _) => vec![Gesture::MoveTo(to)],
            (_, Some(before)) => {
                let (middle, gap) = self.pair();
                vec![Gesture::MoveTo(middle), Gesture::Pinch(gap / before - 1.0)]
            }
            _ => Vec::new(),
        }
    }

    fn lift(&mut self, place: usize, is_meant: bool) -> Vec<Gesture> {
        let finger = self.down.remove(place);
        match std::mem::take(&mut self.state) {
            State::Undecided(_) if is_meant => {
                vec![Gesture::Begin(Grip::Tap, finger.start), Gesture::End]
            }
            _ => vec![Gesture::End],
        }
    }

    /// The point between the first two, and their distance.
    fn pair(&self) -> (Vec2, f32) {
        let [one, other] = [0, 1].map(|place| self.down[place].now);
        (one.midpoint(other), one.distance(other))
    }
}
