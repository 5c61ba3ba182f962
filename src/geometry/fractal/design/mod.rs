//! Figures that are data: a small rule, which a player makes, a file holds, or the game bundles.

pub(crate) mod cells;
mod collection;
mod copies;
pub(crate) mod generator;
pub(crate) mod ifs;
mod lsystem;
mod statement;
#[cfg(test)]
mod tests;
mod text;
mod walk;

use glam::{DAffine2, DVec2};

use self::cells::Cells;
pub(crate) use self::collection::{Collection, UNNAMED};
use self::copies::{Copies, stretches};
use self::generator::Generator;
use self::ifs::Ifs;
use self::lsystem::{Growth, LSystem};
use self::walk::Pieces;
pub(crate) use self::walk::{Mark, Role, Sight, bounds_of, nearest_on};
use super::measure::Measures;

pub(crate) const EXTENSION: &str = "fractal";
pub(crate) const MAX_DEPTH: u32 = 100;
/// A figure opens at the last step with no more pieces than this, and no later than that step.
const USUAL_PIECES: f64 = 8000.0;
const MAX_USUAL_DEPTH: u32 = 14;
/// Nor at one whose segments are this many times smaller than the whole.
const USUAL_FINENESS: f64 = 700.0;
/// Of the chaos game.
const USUAL_CHAOS_DEPTH: u32 = 8;
/// So many steps show what goes wrong with a rule that does not shrink.
const STEPS_WITH_PROBLEM: u32 = 2;
/// A flat figure still gets a frame this share of its length across.
const LEAST_FRAME: f64 = 0.05;
/// Reading so many symbols of an L-system takes as long as drawing one piece.
const SYMBOLS_PER_PIECE: f64 = 40.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rule {
    Generator(Generator),
    Cells(Cells),
    Ifs(Ifs),
    LSystem(LSystem),
}

/// A rule, with all that is worked out once to draw it.
pub(crate) struct Design {
    pub name: String,
    /// A sentence on what a step does, and one on who found it. Either may be empty.
    pub about: String,
    pub credit: String,
    /// One that shows it well.
    pub depth: u32,
    rule: Rule,
    plan: Plan,
    /// The corners of a piece, anticlockwise. A segment has none.
    shape: Vec<DVec2>,
    frame: (DVec2, DVec2),
    problem: Option<String>,
    dimension: Option<f64>,
}

enum Plan {
    Copies(Copies),
    Turtle(Growth),
}

impl Design {
    /// `None` only for an L-system whose steps are beyond an `f64`.
    pub fn new(name: &str, rule: Rule) -> Option<Self> {
        let (plan, shape, problem) = match &rule {
            Rule::Generator(it) => (Plan::Copies(it.copies()), Vec::new(), it.problem()),
            Rule::Cells(it) => (Plan::Copies(it.copies()), it.shape(), None),
            Rule::Ifs(it) => {
                let (copies, shape) = it.copies();
                (Plan::Copies(copies), shape, it.problem())
            }
            Rule::LSystem(it) => (Plan::Turtle(Growth::new(it.clone())?), Vec::new(), None),
        };
        let mut design = Self {
            name: name.into(),
            about: String::new(),
            credit: String::new(),
            depth: 0,
            rule,
            plan,
            shape,
            frame: Default::default(),
            problem,
            dimension: None,
        };
        design.depth = design.usual_depth();
        design.frame = design.find_frame();
        design.dimension = design.measures().dimension;
        Some(design)
    }

    fn usual_depth(&self) -> u32 {
        if let Rule::Ifs(_) = self.rule {
            return USUAL_CHAOS_DEPTH;
        }
        let deepest = self.max_depth().min(MAX_USUAL_DEPTH);
        let is_too_fine =
            |depth| matches!(&self.plan, Plan::Turtle(it) if it.fineness(depth) > USUAL_FINENESS);
        let is_light =
            |&depth: &u32| depth <= 2 || (self.count(depth) <= USUAL_PIECES && !is_too_fine(depth));
        (0..=deepest).take_while(is_light).last().unwrap_or(0)
    }

    fn find_frame(&self) -> (DVec2, DVec2) {
        let (low, high) = match (&self.plan, &self.rule) {
            // Every step is drawn as large as fits, so the frame has the shape of the later ones.
            (Plan::Turtle(growth), _) => {
                let shape = |depth| {
                    let (low, high) = growth.bounds(depth);
                    (high - low) / (high - low).max_element().max(f64::MIN_POSITIVE)
                };
                let shapes = (self.depth.saturating_sub(1)..=self.depth).map(shape);
                (DVec2::ZERO, shapes.fold(DVec2::splat(0.3), DVec2::max))
            }
            (_, Rule::Ifs(_)) => {
                let place = self.first_place();
                (DVec2::ZERO, place.transform_point2(self.shape[2]))
            }
            (Plan::Copies(copies), _) => copies.bounds().unwrap_or_else(|| {
                let mut points = Vec::new();
                self.all(STEPS_WITH_PROBLEM, &mut |mark| points.extend(mark.ends()));
                bounds_of(points).unwrap_or_default()
            }),
        };
        let lacking = (LEAST_FRAME - (high - low)).max(DVec2::ZERO) / 2.0;
        (low - lacking, high + lacking)
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn shape(&self) -> &[DVec2] {
        &self.shape
    }

    /// The lower left and upper right corners of the box that holds every step.
    pub fn frame(&self) -> (DVec2, DVec2) {
        self.frame
    }

    /// Why its steps close in on no figure, in plain words.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    pub fn dimension(&self) -> Option<f64> {
        self.dimension
    }

    pub fn max_depth(&self) -> u32 {
        match &self.plan {
            Plan::Turtle(growth) => growth.deepest(),
            Plan::Copies(_) => MAX_DEPTH,
        }
    }

    /// The last step that is worth drawing.
    pub fn last_drawn(&self) -> u32 {
        match self.problem {
            Some(_) => STEPS_WITH_PROBLEM,
            None => self.max_depth(),
        }
    }

    /// How many times smaller its pieces get at a step, on the whole, if each step lies within the last.
    pub fn shrinking(&self) -> Option<f64> {
        let (Plan::Copies(copies), Some(dimension)) = (&self.plan, self.dimension) else {
            return None;
        };
        Some((copies.count(1) / copies.count(0)).powf(dimension.recip())).filter(|&it| it > 1.05)
    }

    /// The pieces at `depth`.
    pub fn count(&self, depth: u32) -> f64 {
        match &self.plan {
            Plan::Copies(copies) => copies.count(depth),
            Plan::Turtle(growth) => growth.count(depth),
        }
    }

    /// The work of [`Self::all`], in pieces.
    pub fn cost(&self, depth: u32) -> f64 {
        match &self.plan {
            Plan::Copies(copies) => copies.count(depth),
            Plan::Turtle(it) => it.count(depth).max(it.work(depth) / SYMBOLS_PER_PIECE),
        }
    }

    pub fn measures(&self) -> Measures {
        let mut measures = match (&self.rule, &self.plan) {
            (Rule::Generator(generator), _) => generator.measures(MAX_DEPTH),
            (Rule::Cells(cells), _) => return cells.measures(),
            (Rule::Ifs(ifs), _) => ifs.measures(),
            (_, Plan::Turtle(growth)) => growth.measures(),
            (Rule::LSystem(_), Plan::Copies(_)) => unreachable!("a turtle draws an L-system"),
        };
        measures.notes.extend(measures.dimension.map(|dimension| {
            String::from(match dimension > 2.0 + 1e-6 {
                true => "The copies overlap, so this is only an upper bound: nothing flat has a dimension above 2.",
                false => "Where copies overlap, the dimension is only an upper bound.",
            })
        }));
        measures
    }

    /// Where step 0 puts its first piece. For an IFS that leads from its own coordinates to the frame.
    pub fn first_place(&self) -> DAffine2 {
        let mut first = None;
        self.all(0, &mut |mark| _ = first.get_or_insert(mark.place));
        first.unwrap_or_default()
    }

    /// Where an L-system's turtle starts at `depth`, and the length of its step.
    pub fn turtle_start(&self, depth: u32) -> Option<(DVec2, f64)> {
        let Plan::Turtle(growth) = &self.plan else {
            return None;
        };
        let ((low, high), frame) = (growth.bounds(depth), self.frame);
        let scale = Some(((frame.1 - frame.0) / (high - low)).min_element());
        let scale = scale.filter(|it| it.is_finite()).unwrap_or(1.0);
        Some((
            frame.0.midpoint(frame.1) - low.midpoint(high) * scale,
            scale,
        ))
    }

    /// Every piece at `depth`, in order. Ask for the [`Self::cost`] first.
    pub fn all(&self, depth: u32, take: &mut dyn FnMut(Mark)) {
        match &self.plan {
            Plan::Copies(it) => (it.first_pieces(depth).iter()).for_each(|root| it.all(root, take)),
            Plan::Turtle(it) => {
                let (start, scale) = self.turtle_start(depth).unwrap_or_default();
                (it.first_piece(depth, start, scale).iter()).for_each(|root| it.all(root, take));
            }
        }
    }

    /// Roughly the point of step `depth` that is nearest to `target`, if one is within `reach`.
    pub fn nearest_point(&self, depth: u32, target: DVec2, reach: f64) -> Option<DVec2> {
        let sight = Sight {
            low: target - reach,
            high: target + reach,
            ..Sight::whole(reach / 400.0, 4000)
        };
        let middle = self.shape.iter().sum::<DVec2>() / self.shape.len() as f64;
        let mut nearest = None::<DVec2>;
        self.visible(depth, sight, &mut |mark| {
            let point = match self.shape.is_empty() {
                true => nearest_on(mark.ends(), target),
                false => mark.place.transform_point2(middle),
            };
            let is_nearer = nearest.is_none_or(|it| point.distance(target) < it.distance(target));
            // A copy that is squeezed flat, as the fern's stem is, has no more to show.
            let [most, least] = stretches(mark.place.matrix2);
            let is_flat = least < 1e-12 * most;
            if mark.role != Role::Split && !is_flat && is_nearer && point.is_finite() {
                nearest = Some(point);
            }
        });
        nearest
    }

    /// The pieces in `sight`, down to `depth`. The work is bounded at any depth.
    pub fn visible(&self, depth: u32, sight: Sight, take: &mut dyn FnMut(Mark)) {
        let depth = depth.min(self.last_drawn());
        match &self.plan {
            Plan::Copies(it) => it.visible(&it.first_pieces(depth), sight, take),
            Plan::Turtle(it) => {
                let (start, scale) = self.turtle_start(depth).unwrap_or_default();
                it.visible(it.first_piece(depth, start, scale).as_slice(), sight, take);
            }
        }
    }
}

impl PartialEq for Design {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.rule) == (&other.name, &other.rule)
    }
}

impl std::fmt::Debug for Design {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.to_text(self.depth))
    }
}
