//! What is on show, how far it is built, and where the view is.

use bevy::math::DVec2;
use bevy::prelude::*;

use crate::geometry::fractal::design::Rule;
use crate::geometry::fractal::exhibit::{Exhibit, Method};
use crate::geometry::fractal::zoom::{Placement, Zoom};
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
/// In view units, how far from the pointer a zoom looks for the figure.
const AIMING_REACH: f64 = 1.5;
/// The corners of the room for a generator's points. Its line runs from (0, 0) to (1, 0).
const DRAGGING_ROOM: (DVec2, DVec2) = (DVec2::new(-0.15, -0.35), DVec2::new(1.15, 0.55));

#[derive(Component)]
pub(in crate::scenes::fractals) struct Explorer {
    exhibit: Exhibit,
    /// The box that fits the stage before any zoom. It stands still while a generator is dragged.
    frame: (DVec2, DVec2),
    is_editing: bool,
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
        Self::framing(exhibit, false)
    }

    fn framing(exhibit: Exhibit, is_editing: bool) -> Self {
        let (mut low, mut high) = exhibit.bounds();
        if is_editing && let Some(Rule::Generator(_)) = exhibit.rule() {
            (low, high) = (low.min(DRAGGING_ROOM.0), high.max(DRAGGING_ROOM.1));
        }
        Self {
            frame: (low, high),
            is_editing,
            zoom: match exhibit.design {
                Some(_) => Zoom::deep(low.midpoint(high)),
                None => Zoom::new(exhibit.figure.self_similar(), low.midpoint(high)),
            },
            built: exhibit.depth.into(),
            gained: 0.0,
            replay: None,
            exhibit,
        }
    }

    pub fn exhibit(&self) -> &Exhibit {
        &self.exhibit
    }

    pub fn frame(&self) -> (DVec2, DVec2) {
        self.frame
    }

    pub fn is_editing(&self) -> bool {
        self.is_editing
    }

    pub fn set_editing(&mut self, is_editing: bool) {
        *self = Self::framing(self.exhibit.clone(), is_editing);
    }

    pub fn fit_whole(&mut self) {
        self.set_editing(self.is_editing);
    }

    /// Shows a changed rule at once. The view stays if the rule is the same kind on the same base.
    pub fn show_edited(&mut self, exhibit: Exhibit) {
        let stays = match (self.exhibit.rule(), exhibit.rule()) {
            (Some(Rule::Generator(old)), Some(Rule::Generator(new))) => old.base == new.base,
            (Some(Rule::Cells(old)), Some(Rule::Cells(new))) => old.base == new.base,
            _ => false,
        };
        (self.built, self.replay, self.exhibit) = (exhibit.depth.into(), None, exhibit);
        if !(stays && self.is_editing) {
            self.fit_whole();
        }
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
    pub fn show(&mut self, mut exhibit: Exhibit) {
        exhibit.depth = exhibit.depth.min(exhibit.max_depth());
        if (exhibit.figure, &exhibit.design) != (self.exhibit.figure, &self.exhibit.design) {
            *self = Self::new(exhibit.clone());
        }
        if exhibit.method != self.exhibit.method {
            self.built = exhibit.depth.into();
        }
        self.exhibit = exhibit;
        self.replay = None;
    }

    /// Goes back to step 0 at once.
    pub fn start_over(&mut self) {
        (self.exhibit.depth, self.built, self.replay) = (0, 0.0, None);
    }

    /// Zooms in on the figure near `pointer`, which is in view units, or back out.
    pub fn turn_wheel(&mut self, notches: f64, pointer: DVec2) {
        let Some(design) = &self.exhibit.design else {
            return self.zoom.turn_wheel(notches, pointer);
        };
        let nearest = |zoom: &Zoom| {
            let depth = match self.exhibit.method {
                Method::Chaos => design.max_depth(),
                _ => self.exhibit.depth + gain_of(&self.exhibit, zoom),
            };
            let to_view = zoom.true_placement();
            let (target, reach) = (to_view.source_of(pointer), AIMING_REACH / to_view.scale);
            // An editor's zoom is for its handles.
            let point = (!self.is_editing).then(|| design.nearest_point(depth, target, reach))?;
            Some(to_view.place(point?))
        };
        self.zoom.turn_wheel_toward(notches, pointer, nearest);
    }

    /// The depth in view. The zoom adds steps, so that the smallest pieces keep their size.
    pub fn depth_in_view(&self) -> u32 {
        self.exhibit.depth + self.gain()
    }

    fn gain(&self) -> u32 {
        gain_of(&self.exhibit, &self.zoom)
    }

    /// Builds the figure again from depth 0, or stops doing so.
    pub fn toggle_replay(&mut self) {
        if self.replay.take().is_none() {
            let last_depth = match self.exhibit.depth {
                0 => self.exhibit.usual_depth(),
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
        let (low, high) = self.frame;
        let scale = FILL * (free_area.size().as_dvec2() / (high - low)).min_element();
        Placement {
            scale,
            offset: free_area.center().as_dvec2(),
        }
    }

    /// From the world to view units.
    pub fn point_in_view(&self, free_area: Rect, world: Vec2) -> DVec2 {
        self.fit(free_area).source_of(world.as_dvec2())
    }

    /// From the figure's own plane to the world.
    pub fn to_world(&self, free_area: Rect) -> Placement {
        self.zoom.whole_placement().then(self.fit(free_area))
    }
}

/// The steps that a zoom adds.
fn gain_of(exhibit: &Exhibit, zoom: &Zoom) -> u32 {
    let levels = zoom.levels_deep().round() as u32;
    match (&exhibit.design, exhibit.method) {
        (Some(_), Method::Chaos) => 0,
        (Some(design), _) => design.shrinking().map_or(0, |shrinking| {
            let levels = (zoom.log10() / shrinking.log10()).round() as u32;
            levels.min(design.max_depth().saturating_sub(exhibit.depth))
        }),
        (_, Method::Pascal) if exhibit.depth <= READABLE_PASCAL_DEPTH => {
            levels.min(2 * levels.saturating_sub(READING_LEVELS))
        }
        _ => levels,
    }
}

/// A zoom that goes on by itself.
#[derive(Component, Default)]
pub(in crate::scenes::fractals) struct Dive {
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
    pub fn advance(&mut self, explorer: &mut Explorer) {
        let before = explorer.zoom.log10();
        explorer.turn_wheel(DIVE_NOTCHES_PER_S * f64::from(TICK_S), self.toward);
        self.is_on = explorer.zoom.log10() > before;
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
