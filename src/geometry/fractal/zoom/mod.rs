//! A zoom that never runs out of precision.
//!
//! The centre of the view is kept as one whole-number digit for each level of the figure, and a
//! fraction. Beside each digit stand the few pieces of that level that are near. Drawing starts
//! from the last level, so it works with numbers of the same size at 10¹⁰⁰ as at 10³.
//!
//! View units are those of the figure before any zoom, from the centre of the view, with y up.

mod figure;
mod placement;
mod saved;
pub(crate) mod visible;

use glam::{DVec2, I64Vec2};

pub(crate) use self::figure::SelfSimilar;
pub(crate) use self::placement::Placement;
pub(crate) use self::saved::SavedZoom;
use super::lattice::{self, Piece};

pub(crate) const NOTCHES_PER_DECADE: f64 = 10.0;
/// The zoom limit for the ridge and the tree, which have no finer detail.
const PLAIN_LIMIT_NOTCHES: f64 = 2.0 * NOTCHES_PER_DECADE;
/// The zoom limit for a design, beyond which an `f64` no longer draws well.
const DEEP_LIMIT_NOTCHES: f64 = 9.0 * NOTCHES_PER_DECADE;
/// One turn of the wheel counts for no more than this, so that it can't stall the game.
const MAX_NOTCHES_AT_ONCE: f64 = 1000.0 * NOTCHES_PER_DECADE;
/// The pieces of the last level are at least this many view units long, so the few that are
/// near reach far beyond any window.
const MIN_STEP: f64 = 256.0;
/// A piece is near if it is within this many steps of the middle of a lattice cell.
/// The terms are the distance to the cell's corner, a piece's radius, and a margin.
const NEAR_STEPS: f64 = 0.87 + 0.58 + 0.25;
/// After a notch, the figure is at most this many view units from the pointer.
const WIDEST_GAP: f64 = 0.3;
/// How far a drag may move the figure's middle from the centre, in sides of the figure.
const MAX_PAN_SIDES: f64 = 0.6;
/// The distance in view units that a drag may add to [`MAX_PAN_SIDES`].
const MAX_PAN_VIEW_UNITS: f64 = 0.3;
/// How many times larger or smaller than its target the view on screen may be.
const MAX_LAG: f64 = 8.0;

/// A view of a figure: its magnification, and the place that it looks at.
pub(crate) struct Zoom {
    figure: Option<SelfSimilar>,
    /// The middle of the figure, in the plane.
    home: DVec2,
    /// The levels from the whole figure down. There is at least one.
    levels: Vec<Level>,
    /// The centre of the view on the last level's lattice, from (0, 0) up to (1, 1).
    fraction: DVec2,
    notches: f64,
    /// The greatest zoom, in notches of the wheel. A self-similar figure has no limit.
    limit_notches: f64,
    /// The pivot and the size of each step in. Zooming out takes them back in turn.
    steps_in: Vec<(DVec2, f64)>,
    /// The map from the target view to the one on screen, which glides after it.
    lag: Placement,
}

#[derive(Default)]
struct Level {
    /// The lattice cell that holds the centre, counted from the corner of the previous level's.
    digit: I64Vec2,
    /// The near pieces, counted from the corner of that cell.
    pieces: Vec<Piece>,
    /// The near triangles that lie wholly inside the snowflake, counted from the same corner.
    solids: Vec<Piece>,
}

impl Zoom {
    /// Creates a view of `home`. Only with a self-similar `figure` does it zoom without end.
    pub(crate) fn new(figure: Option<SelfSimilar>, home: DVec2) -> Self {
        let mut zoom = Self {
            figure,
            home,
            levels: vec![Level::default()],
            fraction: lattice::from_plane(home),
            notches: 0.0,
            limit_notches: PLAIN_LIMIT_NOTCHES,
            steps_in: Vec::new(),
            lag: Placement::IDENTITY,
        };
        zoom.carry();
        zoom.find_near_pieces(0);
        zoom
    }

    /// Creates a view that zooms as far as an `f64` draws well.
    pub(crate) fn deep(home: DVec2) -> Self {
        Self {
            limit_notches: DEEP_LIMIT_NOTCHES,
            ..Self::new(None, home)
        }
    }

    pub(crate) fn log10(&self) -> f64 {
        self.notches / NOTCHES_PER_DECADE
    }

    /// Returns how many steps of the construction the zoom has gone down.
    pub(crate) fn levels_deep(&self) -> f64 {
        (self.figure).map_or(0.0, |_| self.log10() / self.scale().log10())
    }

    /// Zooms in on the part of the figure nearest to `pointer`, or back out the way it came.
    pub(crate) fn turn_wheel(&mut self, notches: f64, pointer: DVec2) {
        self.turn_wheel_toward(notches, pointer, |zoom| zoom.nearest_point(pointer));
    }

    /// Zooms like [`Self::turn_wheel`], but asks `nearest` for the point of the figure that is
    /// nearest to the pointer.
    pub(crate) fn turn_wheel_toward(
        &mut self,
        notches: f64,
        pointer: DVec2,
        nearest: impl Fn(&Self) -> Option<DVec2>,
    ) {
        let room = match self.figure {
            Some(_) => MAX_NOTCHES_AT_ONCE,
            None => self.limit_notches - self.notches,
        };
        let mut inward = notches.min(room);
        while inward > 1e-9 {
            let step = inward.min(1.0);
            let pivot = nearest(self).map_or(pointer, |it| pivot(it, pointer, magnification(step)));
            self.steps_in.push((pivot, step));
            self.zoom_about(pivot, step);
            inward -= step;
        }

        let mut outward = -notches;
        while outward > 0.0
            && let Some((pivot, taken)) = self.steps_in.pop()
        {
            let step = taken.min(outward);
            if step < taken {
                self.steps_in.push((pivot, taken - step));
            }
            self.zoom_about(pivot, -step);
            outward -= step;
        }
        if self.steps_in.is_empty() {
            self.notches = 0.0;
        }
    }

    /// Moves the figure by `shift` view units. Until the zoom is deep, its middle stays near the
    /// view.
    pub(crate) fn drag(&mut self, shift: DVec2) {
        let mut step = -shift / self.step();
        if let [first] = &self.levels[..] {
            let from_home = lattice::to_plane(first.digit.as_dvec2() + self.fraction) - self.home;
            let max_pan = from_home
                .length()
                .max(MAX_PAN_SIDES + MAX_PAN_VIEW_UNITS / self.step());
            step = (from_home + step).clamp_length_max(max_pan) - from_home;
        }
        self.fraction += lattice::from_plane(step);
        self.carry();
    }

    /// Closes this `share` of the gap between the view on screen and its target.
    pub(crate) fn glide(&mut self, share: f64) {
        let Placement { scale, offset } = self.lag;
        let closer = scale.powf(1.0 - share);
        // The offset shrinks so that the point where both views agree stays still.
        let left = match (scale - 1.0).abs() > 1e-9 {
            true => (closer - 1.0) / (scale - 1.0),
            false => 1.0 - share,
        };
        self.lag = Placement {
            scale: closer,
            offset: offset * left,
        };
        if (closer - 1.0).abs() + self.lag.offset.length() < 1e-4 {
            self.lag = Placement::IDENTITY;
        }
    }

    pub(crate) fn is_gliding(&self) -> bool {
        self.lag != Placement::IDENTITY
    }

    /// Returns the map from the figure's own plane to the view on screen. It is accurate to a zoom of about 10⁹.
    pub(crate) fn shown_placement(&self) -> Placement {
        self.target_placement().then(self.lag)
    }

    /// Returns the map from the figure's own plane to the view that the screen glides toward.
    pub(crate) fn target_placement(&self) -> Placement {
        let centre = (self.levels.iter().rev())
            .fold(self.fraction * self.scale(), |rest, level| {
                level.digit.as_dvec2() + rest / self.scale()
            });
        let scale = magnification(self.notches);
        let offset = -lattice::to_plane(centre) * scale;
        Placement { scale, offset }
    }

    /// Returns the map from the last level's plane to the target view.
    fn placement(&self) -> Placement {
        let scale = self.step();
        let offset = -lattice::to_plane(self.fraction) * scale;
        Placement { scale, offset }
    }

    fn scale(&self) -> f64 {
        self.figure.map_or(1.0, |figure| figure.scale() as f64)
    }

    fn last_level(&self) -> (u32, &Level) {
        let level = self.levels.len() - 1;
        (level as u32, &self.levels[level])
    }

    /// Returns the length of a piece of the last level, in view units.
    fn step(&self) -> f64 {
        10_f64.powf(self.log10() - f64::from(self.last_level().0) * self.scale().log10())
    }

    fn zoom_about(&mut self, pivot: DVec2, notches: f64) {
        let shrink = magnification(-notches);
        let undo = Placement {
            scale: shrink,
            offset: pivot * (1.0 - shrink),
        };
        self.fraction += lattice::from_plane(undo.offset / self.step());
        self.notches += notches;
        self.carry();
        self.rebase();

        self.lag = undo.then(self.lag);
        let excess = self.lag.scale.ln().abs() / MAX_LAG.ln();
        if excess > 1.0 {
            self.glide(1.0 - 1.0 / excess);
        }
    }

    /// Moves digits between the fraction and the levels until a piece is just over [`MIN_STEP`] long.
    fn rebase(&mut self) {
        let scale = self.scale();
        while self.figure.is_some() && self.step() >= MIN_STEP * scale {
            let digit = (self.fraction * scale).floor();
            self.fraction = self.fraction * scale - digit;
            self.levels.push(Level {
                digit: digit.as_i64vec2(),
                ..Level::default()
            });
            self.find_near_pieces(self.levels.len() - 1);
        }
        while self.step() < MIN_STEP
            && let [_, .., last] = &self.levels[..]
        {
            self.fraction = (last.digit.as_dvec2() + self.fraction) / scale;
            self.levels.pop();
        }
    }

    /// Carries the whole part of the fraction into the digits, as in written addition.
    fn carry(&mut self) {
        let base = I64Vec2::splat(self.scale() as i64);
        let mut carried = self.fraction.floor().as_i64vec2();
        self.fraction -= carried.as_dvec2();
        let mut changed = self.levels.len();
        while carried != I64Vec2::ZERO {
            changed -= 1;
            let digit = &mut self.levels[changed].digit;
            *digit += carried;
            if changed == 0 {
                break;
            }
            (carried, *digit) = (digit.div_euclid(base), digit.rem_euclid(base));
        }
        self.find_near_pieces(changed);
    }

    /// Works out the pieces of each level from `first` on, from those of the level before.
    fn find_near_pieces(&mut self, first: usize) {
        let Some(figure) = self.figure else { return };
        for index in first..self.levels.len() {
            let (mut pieces, mut solids) = match index.checked_sub(1) {
                Some(before) => {
                    figure.refine(&self.levels[before].pieces, &self.levels[before].solids)
                }
                None => (
                    figure.first_pieces().to_vec(),
                    figure.first_solids().to_vec(),
                ),
            };
            let level = &mut self.levels[index];
            for list in [&mut pieces, &mut solids] {
                list.retain_mut(|piece| {
                    piece.start -= level.digit;
                    let middle = piece.corners().into_iter().sum::<I64Vec2>().as_dvec2() / 3.0;
                    index == 0 || lattice::to_plane(middle - 0.5).length() < NEAR_STEPS
                });
                list.shrink_to_fit();
            }
            (level.pieces, level.solids) = (pieces, solids);
        }
    }
}

/// Returns the point to magnify about, so that the figure comes closer to the pointer as it grows.
fn pivot(nearest: DVec2, pointer: DVec2, magnification: f64) -> DVec2 {
    let gap = pointer - nearest;
    let closed = gap - (gap / magnification).clamp_length_max(WIDEST_GAP);
    nearest - closed / (magnification - 1.0)
}

fn magnification(notches: f64) -> f64 {
    10_f64.powf(notches / NOTCHES_PER_DECADE)
}

#[cfg(test)]
mod tests;
