//! The fractal on screen, how far it is built, and where the view is.

use bevy::math::DVec2;
use bevy::prelude::*;

use crate::geometry::fractal::rule::Rule;
use crate::geometry::fractal::zoom::{Placement, SelfSimilar, Zoom};
use crate::geometry::fractal::{Fractal, Method, Source};
use crate::shell::clock::{TICK_S, TICKS_PER_S};

/// The time in which one step of a construction is drawn.
const STEP_S: f64 = 0.9;
/// The time in which a step that the zoom adds is drawn.
const ZOOM_STEP_S: f64 = 0.25;
/// In a fast zoom, what is drawn falls no more steps behind than this.
const MAX_ZOOM_STEP_LAG: f64 = 1.5;
/// The length of one step of a replay, which includes a short rest after it is drawn.
const REPLAY_TICKS_PER_STEP: u32 = TICKS_PER_S * 5 / 4;
/// The time in which the view closes all but 1/e of the gap to where it should be.
const GLIDE_S: f64 = 0.07;
/// The share of the free area that the figure takes before any zoom.
const FILL: f64 = 0.92;
/// Up to this depth, the numbers of Pascal's triangle can be read by zooming in a little.
const READABLE_PASCAL_DEPTH: u32 = 5;
/// A zoom adds no rows to Pascal's triangle for this many levels, and then catches up.
const READING_LEVELS: u32 = 3;
const DIVE_NOTCHES_PER_S: f64 = 5.0;
/// How far from the pointer a zoom looks for the figure, in view units.
const AIMING_REACH: f64 = 1.5;
/// The box that the editor shows around a generator, whose line runs from (0, 0) to (1, 0).
const DRAGGING_ROOM: (DVec2, DVec2) = (DVec2::new(-0.15, -0.35), DVec2::new(1.15, 0.55));

/// The fractal on screen and the view of it.
#[derive(Component)]
pub(in crate::scenes::fractals) struct Explorer {
    fractal: Fractal,
    /// The box that fills the figure's area before any zoom. It stands still while a generator is dragged.
    frame: (DVec2, DVec2),
    is_editing: bool,
    pub zoom: Zoom,
    /// The depth on screen, which follows the fractal's. A fraction is a step under way.
    shown_depth: f64,
    /// The steps on screen that the zoom has added. A fraction is a step under way.
    zoom_steps: f64,
    replay: Option<Replay>,
}

#[derive(Clone, Copy)]
struct Replay {
    last_depth: u32,
    ticks_to_next_step: u32,
}

impl Explorer {
    pub fn new(fractal: Fractal) -> Self {
        Self::framing(fractal, false)
    }

    fn framing(fractal: Fractal, is_editing: bool) -> Self {
        let (mut low, mut high) = fractal.bounds();
        if is_editing && let Some(Rule::Generator(_)) = fractal.rule() {
            (low, high) = (low.min(DRAGGING_ROOM.0), high.max(DRAGGING_ROOM.1));
        }
        let centre = low.midpoint(high);
        Self {
            frame: (low, high),
            is_editing,
            zoom: match fractal.source() {
                Source::Sierpinski => Zoom::new(Some(SelfSimilar::Sierpinski), centre),
                Source::Snowflake => Zoom::new(Some(SelfSimilar::Snowflake), centre),
                Source::KochCurve => Zoom::new(Some(SelfSimilar::KochCurve), centre),
                Source::Ridge | Source::PythagorasTree => Zoom::new(None, centre),
                Source::Design(_) => Zoom::deep(centre),
            },
            shown_depth: fractal.depth.into(),
            zoom_steps: 0.0,
            replay: None,
            fractal,
        }
    }

    pub fn fractal(&self) -> &Fractal {
        &self.fractal
    }

    pub fn frame(&self) -> (DVec2, DVec2) {
        self.frame
    }

    pub fn is_editing(&self) -> bool {
        self.is_editing
    }

    pub fn set_editing(&mut self, is_editing: bool) {
        *self = Self::framing(self.fractal.clone(), is_editing);
    }

    /// Resets the zoom and the pan, so that the whole figure is in view.
    pub fn fit_whole(&mut self) {
        self.set_editing(self.is_editing);
    }

    /// Shows a changed rule at once. The view stays if the rule is the same kind on the same base.
    pub fn show_edited(&mut self, fractal: Fractal) {
        let stays = match (self.fractal.rule(), fractal.rule()) {
            (Some(Rule::Generator(old)), Some(Rule::Generator(new))) => old.base == new.base,
            (Some(Rule::Cells(old)), Some(Rule::Cells(new))) => old.base == new.base,
            _ => false,
        };
        (self.shown_depth, self.replay, self.fractal) = (fractal.depth.into(), None, fractal);
        if !(stays && self.is_editing) {
            self.fit_whole();
        }
    }

    pub fn shown_depth(&self) -> f64 {
        self.shown_depth
    }

    pub fn zoom_steps(&self) -> f64 {
        self.zoom_steps
    }

    pub fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    /// Shows `fractal`. A new depth is animated, a new method keeps the view, and a new figure resets it.
    pub fn show(&mut self, mut fractal: Fractal) {
        fractal.depth = fractal.depth.min(fractal.max_depth());
        if (fractal.figure(), fractal.design()) != (self.fractal.figure(), self.fractal.design()) {
            *self = Self::new(fractal.clone());
        }
        if fractal.method() != self.fractal.method() {
            self.shown_depth = fractal.depth.into();
        }
        self.fractal = fractal;
        self.replay = None;
    }

    /// Goes back to step 0 at once.
    pub fn start_over(&mut self) {
        (self.fractal.depth, self.shown_depth, self.replay) = (0, 0.0, None);
    }

    /// Zooms in on the figure near `pointer`, which is in view units, or back out.
    pub fn turn_wheel(&mut self, notches: f64, pointer: DVec2) {
        let Some(design) = self.fractal.design() else {
            return self.zoom.turn_wheel(notches, pointer);
        };
        let nearest = |zoom: &Zoom| {
            let depth = match self.fractal.method() {
                Method::Chaos => design.max_depth(),
                _ => self.fractal.depth + steps_added_by_zoom(&self.fractal, zoom),
            };
            let to_view = zoom.target_placement();
            let (target, reach) = (to_view.source_of(pointer), AIMING_REACH / to_view.scale);
            // In the editor the zoom goes to the pointer, so that it can reach a handle.
            let point = (!self.is_editing).then(|| design.nearest_point(depth, target, reach))?;
            Some(to_view.place(point?))
        };
        self.zoom.turn_wheel_toward(notches, pointer, nearest);
    }

    /// Returns the depth with the steps that the zoom adds, so that the smallest pieces keep their size.
    pub fn depth_in_view(&self) -> u32 {
        self.fractal.depth + self.target_zoom_steps()
    }

    fn target_zoom_steps(&self) -> u32 {
        steps_added_by_zoom(&self.fractal, &self.zoom)
    }

    /// Starts a replay, which builds the figure again from depth 0, or stops the running one.
    pub fn toggle_replay(&mut self) {
        if self.replay.take().is_none() {
            let last_depth = match self.fractal.depth {
                0 => self.fractal.default_depth(),
                depth => depth,
            };
            self.start_over();
            self.replay = (last_depth > 0).then_some(Replay {
                last_depth,
                ticks_to_next_step: TICKS_PER_S / 2,
            });
        }
    }

    pub fn advance_replay(&mut self) {
        let Some(replay) = &mut self.replay else {
            return;
        };
        replay.ticks_to_next_step -= 1;
        if replay.ticks_to_next_step == 0 {
            replay.ticks_to_next_step = REPLAY_TICKS_PER_STEP;
            self.fractal.depth += 1;
            self.replay
                .take_if(|replay| replay.last_depth == self.fractal.depth);
        }
    }

    /// Tells whether what is on screen has yet to catch up.
    pub fn is_easing(&self) -> bool {
        self.zoom.is_gliding()
            || self.shown_depth != f64::from(self.fractal.depth)
            || self.zoom_steps != f64::from(self.target_zoom_steps())
    }

    /// Moves what is on screen toward its target. While `is_paused`, only the view moves.
    pub fn ease(&mut self, seconds: f64, is_paused: bool) {
        self.zoom.glide(1.0 - (-seconds / GLIDE_S).exp());
        if !is_paused {
            self.shown_depth = approach(
                self.shown_depth,
                self.fractal.depth.into(),
                seconds / STEP_S,
            );
        }
        let target_zoom_steps = f64::from(self.target_zoom_steps());
        self.zoom_steps = approach(
            self.zoom_steps.clamp(
                target_zoom_steps - MAX_ZOOM_STEP_LAG,
                target_zoom_steps + MAX_ZOOM_STEP_LAG,
            ),
            target_zoom_steps,
            seconds / ZOOM_STEP_S,
        );
    }

    /// Returns the map from view units to the world, so that the whole figure fits `free_area`.
    pub fn fit(&self, free_area: Rect) -> Placement {
        let (low, high) = self.frame;
        let scale = FILL * (free_area.size().as_dvec2() / (high - low)).min_element();
        Placement {
            scale,
            offset: free_area.center().as_dvec2(),
        }
    }

    /// Converts a point of the world to view units.
    pub fn point_in_view(&self, free_area: Rect, world: Vec2) -> DVec2 {
        self.fit(free_area).source_of(world.as_dvec2())
    }

    /// Returns the map from the figure's own plane to the world.
    pub fn to_world(&self, free_area: Rect) -> Placement {
        self.zoom.shown_placement().then(self.fit(free_area))
    }
}

fn steps_added_by_zoom(fractal: &Fractal, zoom: &Zoom) -> u32 {
    let levels = zoom.levels_deep().round() as u32;
    match (fractal.design(), fractal.method()) {
        (Some(_), Method::Chaos) => 0,
        (Some(design), _) => design.shrinking().map_or(0, |shrinking| {
            let levels = (zoom.log10() / shrinking.log10()).round() as u32;
            levels.min(design.max_depth().saturating_sub(fractal.depth))
        }),
        (None, Method::Pascal) if fractal.depth <= READABLE_PASCAL_DEPTH => {
            levels.min(2 * levels.saturating_sub(READING_LEVELS))
        }
        (None, _) => levels,
    }
}

/// An automatic zoom into the figure, which runs until it is stopped or reaches the limit.
#[derive(Component, Default)]
pub(in crate::scenes::fractals) struct Dive {
    pub is_on: bool,
    /// Where the wheel last turned, in view units.
    toward: DVec2,
}

impl Dive {
    /// Steers the dive when the player zooms in, and ends it when they zoom out.
    pub fn follow_wheel(&mut self, notches: f32, toward: DVec2) {
        self.is_on &= notches > 0.0;
        self.toward = toward;
    }

    /// Zooms in for one tick, and ends the dive at the zoom's limit.
    pub fn advance(&mut self, explorer: &mut Explorer) {
        let before = explorer.zoom.log10();
        explorer.turn_wheel(DIVE_NOTCHES_PER_S * f64::from(TICK_S), self.toward);
        self.is_on = explorer.zoom.log10() > before;
    }
}

/// Moves `value` toward `target` by `step`, and faster while the target is more than one away.
fn approach(value: f64, target: f64, step: f64) -> f64 {
    let gap = target - value;
    let step = step * (3.0 * gap.abs() - 2.0).max(1.0);
    if gap.abs() <= step {
        target
    } else {
        value + step.copysign(gap)
    }
}
