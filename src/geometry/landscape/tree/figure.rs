//! Makes a tree of a branching figure from the fractal explorer.

use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{DVec2, IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{HEIGHT, Leaf, Limb, TreeShape};
use crate::geometry::fractal::design::Design;
use crate::geometry::fractal::pythagoras::ANGLE_DEGREES;
use crate::geometry::fractal::rule::walk::{Role, View};
use crate::geometry::fractal::rule::{MAX_DEPTH, Rule};
use crate::geometry::fractal::{Construction, Fractal, file};
use crate::support::numbers;

/// A deeper figure is planted at the last step with no more segments than this.
const MAX_SEGMENTS: f64 = 3000.0;
const MAX_PYTHAGORAS_ORDER: u32 = 9;
/// A wider tree is squeezed to reach this far from its trunk, as a share of its height.
const MAX_HALF_WIDTH: f32 = 0.9;
// Widths are in hundredths of the figure's size.
const TRUNK_WIDTH: f32 = 2.8;
const MIN_WIDTH: f32 = 0.3;
const LEAF_WIDTH: f32 = 1.5;
/// A limb runs on through up to this many joints, while it bends by less than an eighth of a circle.
const LIMB_JOINTS: usize = 12;

/// A fractal that has been made into a tree, to be planted in the storm.
pub(crate) struct FigureTree {
    /// The text that the tree is made from: a figure's file, or `pythagoras ANGLE ORDER`.
    pub text: String,
    pub shape: TreeShape,
    /// How far the tree reaches from its trunk, as a share of its height.
    pub half_width: f32,
}

impl FigureTree {
    /// Tells whether `fractal` branches, and so can be planted.
    pub fn branches(fractal: &Fractal) -> bool {
        match fractal.rule() {
            Some(Rule::LSystem(system)) => system.branches(),
            Some(Rule::Ifs(ifs)) => ifs.all_shrink(),
            Some(Rule::Generator(_) | Rule::Cells(_)) => false,
            None => matches!(fractal.construction, Construction::PythagorasTree { .. }),
        }
    }

    pub fn new(fractal: &Fractal) -> Result<Arc<Self>> {
        if let Construction::PythagorasTree { angle_degrees } = fractal.construction {
            return Self::parse(&format!("pythagoras {angle_degrees} {}", fractal.depth));
        }
        let design = fractal.design().filter(|_| Self::branches(fractal)).context(
"only a figure that branches can be planted: the plant, the fern, the tree, or rules with [ and ]",
)?;
        Self::parse(&file::to_text(design, fractal.depth))
    }

    pub fn parse(text: &str) -> Result<Arc<Self>> {
        let shape = match Vec::from_iter(text.split_whitespace())[..] {
            [word, angle, order] if word.eq_ignore_ascii_case("pythagoras") => {
                let angle = numbers::decimal(angle, ANGLE_DEGREES).ok();
                let (angle, order) = (angle.zip(numbers::whole(order, 0..=u32::MAX).ok()))
                    .context("pythagoras takes an angle from 15 to 75, and an order")?;
                TreeShape::pythagoras(order.min(MAX_PYTHAGORAS_ORDER), angle.to_radians())
            }
            _ => shape_of(&file::parse_first(text)?)?,
        };
        Ok(Arc::new(Self {
            text: text.into(),
            half_width: shape.half_width().clamp(0.1, MAX_HALF_WIDTH),
            shape,
        }))
    }
}

impl PartialEq for FigureTree {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl std::fmt::Debug for FigureTree {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

fn shape_of(design: &Design) -> Result<TreeShape> {
    let shape = match design.rule() {
        Rule::Ifs(ifs) if ifs.all_shrink() => fronds(design),
        Rule::LSystem(system) if system.branches() => wood(&upright_segments(design)),
        _ => TreeShape::default(),
    };
    let top = shape.points().map(|point| point.y).fold(0.0, f32::max);
    ensure!(
        top > 1.0,
        "this figure has nothing to grow upward at this depth"
    );
    let mut shape = shape.normalised();
    let squeeze = (MAX_HALF_WIDTH / shape.half_width()).min(1.0);
    let joints = shape.limbs.iter_mut().flat_map(|limb| &mut limb.points);
    for point in joints.chain(shape.leaves.iter_mut().map(|leaf| &mut leaf.at)) {
        point.x *= squeeze;
    }
    Ok(shape)
}

/// Returns the turtle's segments, standing upright on the origin and about [`HEIGHT`] in size.
///
/// Fractint's turtle starts to the right, so many plants lie on their side.
fn upright_segments(design: &Design) -> Vec<[Vec2; 2]> {
    let fits = |&depth: &u32| design.cost(depth) <= MAX_SEGMENTS;
    let mut segments = Vec::new();
    if let Some(depth) = (0..=design.depth).take_while(fits).last() {
        design.all(depth, &mut |piece| {
            segments.push(piece.ends().map(|it| it.as_vec2() * HEIGHT))
        });
    }
    let Some(&[root, first]) = segments.first() else {
        return segments;
    };
    let crown = segments.iter().map(|it| it[1] - root).sum::<Vec2>();
    let is_trunk = (first - root).angle_to(crown).abs() < FRAC_PI_4;
    let up = if is_trunk { first - root } else { crown }.normalize_or(Vec2::Y);
    let stand = |point: Vec2| Vec2::new((point - root).perp_dot(up), (point - root).dot(up));
    segments.into_iter().map(|ends| ends.map(stand)).collect()
}

/// Makes limbs of `segments`, with a leaf on each tip.
///
/// By Leonardo's rule, a limb's cross-section is in proportion to the wood that it carries.
fn wood(segments: &[[Vec2; 2]]) -> TreeShape {
    let length = |index: usize| segments[index][0].distance(segments[index][1]);
    let key = |point: Vec2| -> IVec2 { (point * 50.0 + 0.37).floor().as_ivec2() };
    let (mut ends, mut parents, mut distance_from_root) =
        (FxHashMap::default(), Vec::new(), Vec::new());
    for (index, &[start, end]) in segments.iter().enumerate() {
        let parent: Option<usize> = ends.get(&key(start)).copied();
        distance_from_root
            .push(parent.map_or(start.length(), |it| distance_from_root[it] + length(it)));
        parents.push(parent);
        ends.entry(key(end)).or_insert(index);
    }
    let (mut loads, mut heaviest_child) = (
        Vec::from_iter((0..segments.len()).map(length)),
        vec![None; segments.len()],
    );
    for index in (0..segments.len()).rev() {
        if let Some(parent) = parents[index] {
            loads[parent] += loads[index];
            heaviest_child[parent] = (heaviest_child[parent])
                .filter(|&it: &usize| loads[it] > loads[index])
                .or(Some(index));
        }
    }
    let heaviest = loads.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    let width = |index: usize| (TRUNK_WIDTH * (loads[index] / heaviest).sqrt()).max(MIN_WIDTH);
    let heading = |index: usize| (segments[index][1] - segments[index][0]).normalize_or(Vec2::Y);

    let (mut shape, mut is_drawn) = (TreeShape::default(), vec![false; segments.len()]);
    for (index, &[start, end]) in segments.iter().enumerate() {
        if heaviest_child[index].is_none() {
            shape.leaves.push(Leaf {
                at: end,
                width: LEAF_WIDTH,
                axis: heading(index) * 2.2,
                exposure: (0.3 + 0.7 * end.y / HEIGHT) * (0.6 + 0.4 * (index as f32 * 2.4).sin()),
                born: distance_from_root[index] + length(index),
            });
        }
        if is_drawn[index] || length(index) < 1e-3 {
            continue;
        }
        let runs_on = |&last: &usize| {
            heaviest_child[last].filter(|&it| {
                length(it) >= 1e-3 && heading(it).angle_to(heading(last)).abs() < FRAC_PI_4
            })
        };
        let run = Vec::from_iter(std::iter::successors(Some(index), runs_on).take(LIMB_JOINTS));
        run.iter().for_each(|&it| is_drawn[it] = true);
        shape.limbs.push(Limb {
            points: std::iter::once(start)
                .chain(run.iter().map(|&it| segments[it][1]))
                .collect(),
            widths: (width(index), width(run[run.len() - 1])),
            born: distance_from_root[index],
        });
    }
    shape
}

/// Makes leaves of the small copies of an IFS, and stems of those that are squeezed thin.
fn fronds(design: &Design) -> TreeShape {
    let [low, _, high, _] = design.shape() else {
        return TreeShape::default();
    };
    let (middle, half) = (low.midpoint(*high), (*high - *low) / 2.0);
    let mut pieces = Vec::new();
    design.visible(MAX_DEPTH, View::whole(0.014, 12_000), &mut |piece| {
        let axes = [piece.place.x_axis * half.x, piece.place.y_axis * half.y];
        let [short, long] = if axes[0].length() < axes[1].length() {
            axes
        } else {
            [axes[1], axes[0]]
        };
        if piece.role != Role::Split && long != DVec2::ZERO {
            let at = piece.place.transform_point2(middle);
            pieces.push([at, short, long].map(|it| it.as_vec2() * HEIGHT));
        }
    });
    let lowest = pieces
        .iter()
        .map(|it| it[0])
        .min_by(|a, b| a.y.total_cmp(&b.y));
    let mut shape = TreeShape::default();
    for (index, [at, short, long]) in pieces.into_iter().enumerate() {
        let at = at - lowest.unwrap_or_default();
        let (width, born) = (1.6 * short.length(), at.length());
        if width < 0.1 * long.length() {
            let (points, widths) = (
                vec![at - long, at + long],
                (2.0 * MIN_WIDTH, 2.0 * MIN_WIDTH),
            );
            shape.limbs.push(Limb {
                points,
                widths,
                born,
            });
        } else {
            let exposure = (0.3 + 0.7 * at.y / HEIGHT) * (0.7 + 0.3 * (index as f32 * 2.4).sin());
            let axis = 2.0 * long / width;
            shape.leaves.push(Leaf {
                at,
                width,
                axis,
                exposure,
                born,
            });
        }
    }
    // Flames rise from wood, so a figure of leaves alone gets a stalk.
    if shape.limbs.is_empty() && !shape.leaves.is_empty() {
        let crown =
            shape.leaves.iter().map(|leaf| leaf.at).sum::<Vec2>() / shape.leaves.len() as f32;
        let (points, widths) = (vec![Vec2::ZERO, crown / 2.0, crown], (1.0, MIN_WIDTH));
        shape.limbs.push(Limb {
            points,
            widths,
            born: 0.0,
        });
    }
    shape
}
