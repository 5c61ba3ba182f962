//! A figure that is defined by a rule, which a player makes, a file holds, or the game bundles.

use glam::{DAffine2, DVec2};

use super::rule::copies::Copies;
use super::rule::lsystem::RuleTable;
use super::rule::similarity::{similarity_dimension, singular_values};
use super::rule::walk::{PieceTree, PlacedPiece, Role, View, bounds_of, nearest_on};
use super::rule::{MAX_DEPTH, Rule};

/// A figure opens at the last step that has at most this many pieces.
const MAX_DEFAULT_PIECES: f64 = 8000.0;
const MAX_DEFAULT_DEPTH: u32 = 14;
/// An L-system opens at a step that is at most this many segments wide.
const MAX_DEFAULT_WIDTH: f64 = 700.0;
const DEFAULT_CHAOS_DEPTH: u32 = 8;
/// A rule that does not shrink is drawn for this many steps, to show what goes wrong.
const STEPS_WITH_PROBLEM: u32 = 2;
/// The least width and height of a frame, so that even a flat figure has one.
const MIN_FRAME_SIDE: f64 = 0.05;
/// Reading this many symbols of an L-system takes as long as drawing one piece.
const SYMBOLS_PER_PIECE: f64 = 40.0;

/// A named rule, with the data that is precomputed to draw it.
#[derive(Clone)]
pub(crate) struct Design {
    pub name: String,
    /// A sentence on what a step does. It may be empty.
    pub about: String,
    /// A sentence on who found the figure. It may be empty.
    pub credit: String,
    /// The depth at which the figure opens.
    pub depth: u32,
    pub wording: Option<Wording>,
    rule: Rule,
    pieces: Pieces,
    shape: Vec<DVec2>,
    frame: (DVec2, DVec2),
    problem: Option<Problem>,
    dimension: Option<f64>,
}

/// The text that a design was read from, so that saving it keeps the user's comments and spelling.
#[derive(Clone, Default)]
pub(crate) struct Wording {
    /// The version of the format, which decides what the statements mean.
    pub version: u64,
    /// The entry's index in its file.
    pub index: usize,
    /// The text between the previous entry and this one.
    pub before: String,
    /// The name and the opening brace, with their comments.
    pub opening: String,
    /// The lines that describe the figure, such as `Credit`.
    pub header: Vec<String>,
    /// The lines of the rule, with their comments.
    pub rule: Vec<String>,
    /// The text after the entry, if it is its file's last.
    pub after: String,
}

/// The reason why the steps of a rule do not converge to a figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Problem {
    /// The generator's segment at this index is no shorter than the line.
    OverlongSegment(usize),
    MapsDoNotShrink,
}

#[derive(Clone)]
enum Pieces {
    Copies(Copies),
    Turtle(RuleTable),
}

impl Design {
    /// Creates a design from `rule`. Returns `None` only for an L-system whose steps are too long
    /// or too short for an `f64`.
    pub fn new(name: &str, rule: Rule) -> Option<Self> {
        let (pieces, shape, problem, dimension) = match &rule {
            Rule::Generator(it) => {
                let problem = it.overlong_segment().map(Problem::OverlongSegment);
                let dimension = similarity_dimension(&it.ratios());
                (Pieces::Copies(it.copies()), Vec::new(), problem, dimension)
            }
            Rule::Cells(it) => (
                Pieces::Copies(it.copies()),
                it.shape(),
                None,
                it.dimension(),
            ),
            Rule::Ifs(it) => {
                let (copies, shape) = it.copies();
                let problem = (!it.converges()).then_some(Problem::MapsDoNotShrink);
                let dimension = it.ratios().as_deref().and_then(similarity_dimension);
                (Pieces::Copies(copies), shape, problem, dimension)
            }
            Rule::LSystem(it) => {
                let table = RuleTable::new(it.clone())?;
                let dimension = table.dimension();
                (Pieces::Turtle(table), Vec::new(), None, dimension)
            }
        };
        let mut design = Self {
            name: name.into(),
            about: String::new(),
            credit: String::new(),
            depth: 0,
            wording: None,
            rule,
            pieces,
            shape,
            frame: Default::default(),
            problem,
            dimension,
        };
        design.depth = design.default_depth();
        design.frame = design.find_frame();
        Some(design)
    }

    fn default_depth(&self) -> u32 {
        if let Rule::Ifs(_) = self.rule {
            return DEFAULT_CHAOS_DEPTH;
        }
        let deepest = self.max_depth().min(MAX_DEFAULT_DEPTH);
        let is_too_fine = |depth| matches!(&self.pieces, Pieces::Turtle(it) if it.width_in_segments(depth) > MAX_DEFAULT_WIDTH);
        let is_light = |&depth: &u32| {
            depth <= 2 || (self.count(depth) <= MAX_DEFAULT_PIECES && !is_too_fine(depth))
        };
        (0..=deepest).take_while(is_light).last().unwrap_or(0)
    }

    fn find_frame(&self) -> (DVec2, DVec2) {
        let (low, high) = match (&self.pieces, &self.rule) {
            // Every step is drawn as large as fits, so the frame has the shape of the later ones.
            (Pieces::Turtle(table), _) => {
                let shape = |depth| {
                    let (low, high) = table.bounds(depth);
                    (high - low) / (high - low).max_element().max(f64::MIN_POSITIVE)
                };
                let shapes = (self.depth.saturating_sub(1)..=self.depth).map(shape);
                (DVec2::ZERO, shapes.fold(DVec2::splat(0.3), DVec2::max))
            }
            (_, Rule::Ifs(_)) => {
                let place = self.first_place();
                (DVec2::ZERO, place.transform_point2(self.shape[2]))
            }
            (Pieces::Copies(copies), _) => copies.bounds().unwrap_or_else(|| {
                let mut points = Vec::new();
                self.all(STEPS_WITH_PROBLEM, &mut |piece| points.extend(piece.ends()));
                bounds_of(points).unwrap_or_default()
            }),
        };
        let lacking = (MIN_FRAME_SIDE - (high - low)).max(DVec2::ZERO) / 2.0;
        (low - lacking, high + lacking)
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Returns the corners of a piece, anticlockwise. A figure of segments has none.
    pub fn shape(&self) -> &[DVec2] {
        &self.shape
    }

    /// Returns the lower left and upper right corners of the box that holds every step.
    pub fn frame(&self) -> (DVec2, DVec2) {
        self.frame
    }

    pub fn problem(&self) -> Option<Problem> {
        self.problem
    }

    pub fn dimension(&self) -> Option<f64> {
        self.dimension
    }

    pub fn max_depth(&self) -> u32 {
        match &self.pieces {
            Pieces::Turtle(table) => table.max_depth(),
            Pieces::Copies(_) => MAX_DEPTH,
        }
    }

    /// Returns the last step that is worth drawing.
    pub fn last_drawn(&self) -> u32 {
        match self.problem {
            Some(_) => STEPS_WITH_PROBLEM,
            None => self.max_depth(),
        }
    }

    /// Returns how many times smaller a step makes the pieces on average, if the figure is made of copies.
    pub fn shrinking(&self) -> Option<f64> {
        let (Pieces::Copies(copies), Some(dimension)) = (&self.pieces, self.dimension) else {
            return None;
        };
        Some((copies.count(1) / copies.count(0)).powf(dimension.recip())).filter(|&it| it > 1.05)
    }

    /// Returns the number of pieces at `depth`.
    pub fn count(&self, depth: u32) -> f64 {
        match &self.pieces {
            Pieces::Copies(copies) => copies.count(depth),
            Pieces::Turtle(table) => table.count(depth),
        }
    }

    /// Returns how much work [`Self::all`] does at `depth`, as a number of pieces to draw.
    pub fn cost(&self, depth: u32) -> f64 {
        match &self.pieces {
            Pieces::Copies(copies) => copies.count(depth),
            Pieces::Turtle(it) => it.count(depth).max(it.work(depth) / SYMBOLS_PER_PIECE),
        }
    }

    /// Returns the table that draws an L-system, or `None` for another kind of rule.
    pub fn rule_table(&self) -> Option<&RuleTable> {
        match &self.pieces {
            Pieces::Turtle(table) => Some(table),
            Pieces::Copies(_) => None,
        }
    }

    /// Returns where step 0 puts its first piece. For an IFS, this maps its own coordinates to the frame.
    pub fn first_place(&self) -> DAffine2 {
        let mut first = None;
        self.all(0, &mut |piece| _ = first.get_or_insert(piece.place));
        first.unwrap_or_default()
    }

    /// Returns where an L-system's turtle starts at `depth`, and the length of its stride.
    pub fn turtle_start(&self, depth: u32) -> Option<(DVec2, f64)> {
        let ((low, high), frame) = (self.rule_table()?.bounds(depth), self.frame);
        let scale = Some(((frame.1 - frame.0) / (high - low)).min_element());
        let scale = scale.filter(|it| it.is_finite()).unwrap_or(1.0);
        Some((
            frame.0.midpoint(frame.1) - low.midpoint(high) * scale,
            scale,
        ))
    }

    /// Calls `take` with every piece at `depth`, in order. Check the [`Self::cost`] first.
    pub fn all(&self, depth: u32, take: &mut dyn FnMut(PlacedPiece)) {
        match &self.pieces {
            Pieces::Copies(it) => {
                (it.first_pieces(depth).iter()).for_each(|root| it.all(root, take))
            }
            Pieces::Turtle(it) => {
                let (start, scale) = self.turtle_start(depth).unwrap_or_default();
                (it.first_piece(depth, start, scale).iter()).for_each(|root| it.all(root, take));
            }
        }
    }

    /// Returns roughly the point of step `depth` that is nearest to `target`, if one is within `reach`.
    pub fn nearest_point(&self, depth: u32, target: DVec2, reach: f64) -> Option<DVec2> {
        let view = View {
            low: target - reach,
            high: target + reach,
            ..View::whole(reach / 400.0, 4000)
        };
        let middle = self.shape.iter().sum::<DVec2>() / self.shape.len() as f64;
        let mut nearest = None::<DVec2>;
        self.visible(depth, view, &mut |piece| {
            let point = match self.shape.is_empty() {
                true => nearest_on(piece.ends(), target),
                false => piece.place.transform_point2(middle),
            };
            let is_nearer = nearest.is_none_or(|it| point.distance(target) < it.distance(target));
            // A copy that is squeezed flat, as the fern's stem is, has no more to show.
            let [most, least] = singular_values(piece.place.matrix2);
            let is_flat = least < 1e-12 * most;
            if piece.role != Role::Split && !is_flat && is_nearer && point.is_finite() {
                nearest = Some(point);
            }
        });
        nearest
    }

    /// Calls `take` with the pieces in `view`, down to `depth`. The work is bounded at any depth.
    pub fn visible(&self, depth: u32, view: View, take: &mut dyn FnMut(PlacedPiece)) {
        let depth = depth.min(self.last_drawn());
        match &self.pieces {
            Pieces::Copies(it) => it.visible(&it.first_pieces(depth), view, take),
            Pieces::Turtle(it) => {
                let (start, scale) = self.turtle_start(depth).unwrap_or_default();
                it.visible(it.first_piece(depth, start, scale).as_slice(), view, take);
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
        write!(f, "{} {:?}", self.name, self.rule)
    }
}
