//! What is on show, how far it is built, and where the view is.

use bevy::math::DVec2;
use bevy::prelude::*;

use crate::geometry::exhibit::{Exhibit, Method};
use crate::geometry::zoom::{Placement, Zoom};
use crate::shell::clock::{TICK_S, TICKS_PER_S};

/// The time in which one step of a construction is drawn.
const STEP_S: f64 = 0.9;
/// The same for the steps that a zoom adds.
const GAIN_STEP_S: f64 = 0.25;
/// In a fast zoom, what is drawn falls no more steps behind than this.
const MAX_GAIN_LAG: f64 = 1.5;
/// A replay rests a little after each step.
const REPLAY_TICKS_PER_STEP: u32 = TICKS_PER_S * 5 / 4;
/// The time in which the view closes all but 1/e of the gap to where it should be.
const GLIDE_S: f64 = 0.07;
/// The share of the free area that the figure takes before any zoom.
const FILL: f64 = 0.92;
/// Up to this depth, the numbers of Pascal's triangle can be read by zooming in a little.
const READABLE_PASCAL_DEPTH: u32 = 5;
/// A zoom adds no rows to them for this many levels, and then catches up.
const READING_LEVELS: u32 = 3;
const DIVE_NOTCHES_PER_S: f64 = 5.0;

/// The exhibit that the scene opens with.
#[derive(Resource, Default)]
pub(crate) struct FirstExhibit(pub Exhibit);

#[derive(Component)]
pub(super) struct Explorer {
    exhibit: Exhibit,
    pub zoom: Zoom,
    /// The depth on screen, which follows the exhibit's. A fraction is a step under way.
    built: f64,
    /// Likewise for the steps that the zoom adds.
    gained: f64,
    replay: Option<Replay>,
}

#[derive(Clone, Copy)]
struct Replay {
    last_depth: u32,
    ticks_to_next_step: u32,
}

impl Explorer {
    pub fn new(exhibit: Exhibit) -> Self {
        let (low, high) = exhibit.figure.bounds();
        Self {
            exhibit,
            zoom: Zoom::new(exhibit.figure.self_similar(), low.midpoint(high)),
            built: exhibit.depth.into(),
            gained: 0.0,
            replay: None,
        }
    }

    pub fn exhibit(&self) -> Exhibit {
        self.exhibit
    }

    pub fn built(&self) -> f64 {
        self.built
    }

    pub fn gained(&self) -> f64 {
        self.gained
    }

    pub fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    /// A change of depth is animated. Another figure is shown whole, and another method in place.
    pub fn show(&mut self, exhibit: Exhibit) {
        if exhibit.figure != self.exhibit.figure {
            *self = Self::new(exhibit);
        }
        if exhibit.method != self.exhibit.method {
            self.built = exhibit.depth.into();
        }
        let depth = exhibit.depth.min(exhibit.figure.max_depth());
        self.exhibit = Exhibit { depth, ..exhibit };
        self.replay = None;
    }

    /// The depth in view. The zoom adds steps, so that the smallest pieces keep their size.
    pub fn depth_in_view(&self) -> u32 {
        self.exhibit.depth + self.gain()
    }

    fn gain(&self) -> u32 {
        let levels = self.zoom.levels_deep().round() as u32;
        match self.exhibit.method {
            Method::Pascal if self.exhibit.depth <= READABLE_PASCAL_DEPTH => {
                levels.min(2 * levels.saturating_sub(READING_LEVELS))
            }
            _ => levels,
        }
    }

    /// Builds the figure again from depth 0, or stops doing so.
    pub fn toggle_replay(&mut self) {
        if self.replay.take().is_none() {
            let Exhibit {
                figure,
                method,
                depth,
                ..
            } = self.exhibit;
            let last_depth = if depth > 0 {
                depth
            } else {
                Exhibit::new(figure, method).depth
            };
            self.replay = Some(Replay {
                last_depth,
                ticks_to_next_step: TICKS_PER_S / 2,
            });
            (self.exhibit.depth, self.built) = (0, 0.0);
        }
    }

    pub fn advance_replay(&mut self) {
        let Some(replay) = &mut self.replay else {
            return;
        };
        replay.ticks_to_next_step -= 1;
        if replay.ticks_to_next_step == 0 {
            replay.ticks_to_next_step = REPLAY_TICKS_PER_STEP;
            self.exhibit.depth += 1;
            self.replay
                .take_if(|replay| replay.last_depth == self.exhibit.depth);
        }
    }

    /// Whether what is on screen has yet to catch up.
    pub fn is_easing(&self) -> bool {
        self.zoom.is_gliding()
            || self.built != f64::from(self.exhibit.depth)
            || self.gained != f64::from(self.gain())
    }

    /// If it `holds_a_step`, the construction stands still and only the view moves.
    pub fn ease(&mut self, seconds: f64, holds_a_step: bool) {
        self.zoom.glide(1.0 - (-seconds / GLIDE_S).exp());
        if !holds_a_step {
            self.built = approach(self.built, self.exhibit.depth.into(), seconds / STEP_S);
        }
        let gain = f64::from(self.gain());
        self.gained = approach(
            self.gained.clamp(gain - MAX_GAIN_LAG, gain + MAX_GAIN_LAG),
            gain,
            seconds / GAIN_STEP_S,
        );
    }

    /// From view units to the world, so that the whole figure fits `free_area`.
    pub fn fit(&self, free_area: Rect) -> Placement {
        let (low, high) = self.exhibit.figure.bounds();
        let scale = FILL * (free_area.size().as_dvec2() / (high - low)).min_element();
        Placement {
            scale,
            offset: free_area.center().as_dvec2(),
        }
    }

    /// From the world to view units.
    pub fn point_in_view(&self, free_area: Rect, world: Vec2) -> DVec2 {
        let fit = self.fit(free_area);
        (world.as_dvec2() - fit.offset) / fit.scale
    }
}

/// A zoom that goes on by itself.
#[derive(Component, Default)]
pub(super) struct Dive {
    pub is_on: bool,
    /// In view units: where the wheel last turned.
    toward: DVec2,
}

impl Dive {
    /// Zooming in steers it, and zooming out ends it.
    pub fn follow_wheel(&mut self, notches: f32, toward: DVec2) {
        self.is_on &= notches > 0.0;
        self.toward = toward;
    }

    /// Lets a tick pass. It ends where the zoom does.
    pub fn advance(&mut self, zoom: &mut Zoom) {
        let before = zoom.log10();
        zoom.turn_wheel(DIVE_NOTCHES_PER_S * f64::from(TICK_S), self.toward);
        self.is_on = zoom.log10() > before;
    }
}

/// Moves by `step`, and faster while the target is more than one away.
fn approach(value: f64, target: f64, step: f64) -> f64 {
    let gap = target - value;
    let step = step * (3.0 * gap.abs() - 2.0).max(1.0);
    if gap.abs() <= step {
        target
    } else {
        value + step.copysign(gap)
    }
}
