//! The thirty faces that are fractals.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use bevy::math::{Affine2, DVec2, Vec2, vec2};

use super::silhouette::{Silhouette, ring};
use crate::geometry::displacement::jagged_line;
use crate::geometry::fractal::file::parse_first;
use crate::geometry::fractal::{Construction, Fractal, koch};
use crate::geometry::landscape::lightning::Discharge;
use crate::geometry::landscape::tree::{Species, TreeShape};
use crate::shell::seed::Seed;

/// Faces that grow at random use this seed, so that they are the same in every game.
const SEED: Seed = Seed(5);
/// At this scale, (3 − √5) / 2, five pentagons just touch.
const PENTAFLAKE_SCALE: f32 = 0.381_966;

pub(super) const FRACTALS: [(&str, fn() -> Silhouette); 30] = [
    ("Sierpinski triangle", || gasket(3)),
    ("Sierpinski hourglass", || around_apex(gasket(2), 2)),
    ("Sierpinski fan", || around_apex(gasket(2), 3).turned(180.0)),
    ("Koch snowflake", || {
        built(Construction::SnowflakeBySegments, 3)
    }),
    ("Koch antisnowflake", || {
        Silhouette::polygon(koch_polygon(3, -1.0))
    }),
    ("Koch rings", koch_rings),
    ("Koch curve", || built(Construction::KochCurve, 3)),
    ("Pythagoras tree", || pythagoras_tree(45.0)),
    ("Leaning Pythagoras tree", || pythagoras_tree(28.65)),
    ("Spruce", || tree(Species::Spruce)),
    ("Oak", || tree(Species::Oak)),
    ("Lightning", lightning),
    ("Mountains", mountains),
    ("Sierpinski carpet", || {
        cells("Row ###\nRow #.#\nRow ###", 3)
    }),
    ("Vicsek cross", || cells("Row .#.\nRow ###\nRow .#.", 3)),
    ("Vicsek saltire", || cells("Row #.#\nRow .#.\nRow #.#", 3)),
    ("Cantor dust", || cells("Row #.#\nRow ...\nRow #.#", 2)),
    ("Cantor set", cantor_set),
    ("Pentaflake", || flake(5, PENTAFLAKE_SCALE, &[])),
    ("Hexaflake", || flake(6, 1.0 / 3.0, &[Vec2::ZERO])),
    ("H tree", h_tree),
    ("Binary tree", binary_tree),
    ("Spiral of squares", square_spiral),
    ("Dragon curve", || curve(DRAGON, 9, 0.5)),
    ("Hilbert curve", || curve(HILBERT, 3, 0.3)),
    ("Lévy C curve", || curve(LEVY, 8, 0.5)),
    ("Gosper curve", || curve(GOSPER, 2, 0.32)),
    ("Sierpinski arrowhead", || {
        curve(ARROWHEAD, 4, 0.36).turned(180.0)
    }),
    ("Minkowski island", || curve(MINKOWSKI, 2, 0.5)),
    ("Fern", fern),
];

const DRAGON: &str = "Turn 90\nAxiom A\nA=A+B\nB=A-B";
const HILBERT: &str = "Turn 90\nAxiom A\nA=+BF-AFA-FB+\nB=-AF+BFB+FA-";
const LEVY: &str = "Turn 45\nAxiom F\nF=+F--F+";
const GOSPER: &str = "Turn 60\nAxiom A\nA=A-B--B+A++AA+B-\nB=+A-BB--B-A++A+B";
const ARROWHEAD: &str = "Turn 60\nAxiom A\nA=B-A-B\nB=A+B+A";
const MINKOWSKI: &str = "Turn 90\nAxiom F+F+F+F\nF=F+F-F-FF+F+F-F";

fn built(construction: Construction, depth: u32) -> Silhouette {
    Silhouette::of(
        &Fractal {
            construction,
            depth,
        },
        0.65,
    )
}

/// Draws the figure that `rules` define, with lines whose width is this share of a segment.
fn curve(rules: &str, depth: u32, line_width: f32) -> Silhouette {
    let fractal = Fractal::from(parse_first(rules).expect("the faces' rules are valid"));
    Silhouette::of(&fractal.at_depth(depth), line_width)
}

fn cells(rows: &str, depth: u32) -> Silhouette {
    curve(rows, depth, 0.0)
}

fn shrunk(scale: f32, angle: f32, to: Vec2) -> Affine2 {
    Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, to)
}

/// Returns `stem` with copies of the whole growing from it, `depth` deep.
fn grown(stem: Silhouette, maps: &[Affine2], depth: u32) -> Silhouette {
    (0..depth).fold(stem.clone(), |figure, _| {
        figure.copies(maps).and(stem.clone())
    })
}

fn gasket(depth: u32) -> Silhouette {
    built(Construction::SierpinskiByMidpoints, depth)
}

fn around_apex(triangle: Silhouette, copies: u32) -> Silhouette {
    let blade = triangle.map(|point| point - Vec2::from_angle(60_f32.to_radians()));
    (0..copies)
        .map(|copy| blade.turned(360.0 * copy as f32 / copies as f32))
        .collect()
}

/// Returns Koch curves on the sides of a regular polygon, facing outward for a `bulge` of 1, inward for −1.
fn koch_polygon(sides: u32, bulge: f32) -> Vec<Vec2> {
    let corners = Vec::from_iter(ring(sides));
    let side = |(&from, &to): (&Vec2, &Vec2)| {
        koch::curve(3).map(move |on_curve| {
            from + (to - from).rotate(DVec2::from(on_curve).as_vec2() * vec2(1.0, -bulge))
        })
    };
    corners
        .iter()
        .zip(corners.iter().cycle().skip(1))
        .flat_map(side)
        .collect()
}

fn koch_rings() -> Silhouette {
    let outline = koch_polygon(3, 1.0);
    let scaled = |scale: f32| {
        Silhouette::line(
            &Vec::from_iter(outline.iter().map(|&point| point * scale)),
            0.035,
        )
    };
    scaled(1.0)
        .and(scaled(0.5).turned(30.0))
        .and(Silhouette::polygon(
            outline.iter().map(|&point| point * 0.2),
        ))
}

fn pythagoras_tree(angle_degrees: f32) -> Silhouette {
    built(Construction::PythagorasTree { angle_degrees }, 7)
}

fn tree(species: Species) -> Silhouette {
    let TreeShape { limbs, leaves, .. } = TreeShape::grow(species, SEED.0);
    let wood = limbs
        .iter()
        .map(|limb| Silhouette::tapered_line(&limb.points, limb.widths));
    let foliage = leaves.iter().map(|leaf| {
        let across = leaf.axis.normalize_or_zero().perp();
        Silhouette::regular(6)
            .map(|corner| leaf.at + (across * corner.x + leaf.axis * corner.y) * leaf.width / 2.0)
    });
    wood.chain(foliage).collect()
}

fn lightning() -> Silhouette {
    let discharge = Discharge::grow(vec2(20.0, 220.0), Vec2::ZERO, 0.9, &mut SEED.stream("bolt"));
    discharge
        .channels
        .iter()
        .map(|channel| Silhouette::line(&channel.points, 1.0 + 5.0 * channel.strength))
        .collect()
}

fn mountains() -> Silhouette {
    let mut rng = SEED.stream("mountains");
    let skyline = [
        vec2(0.0, 0.0),
        vec2(48.0, 80.0),
        vec2(74.0, 38.0),
        vec2(94.0, 54.0),
        vec2(128.0, 0.0),
    ];
    let ridge = Silhouette::polygon(
        skyline
            .windows(2)
            .flat_map(|ends| jagged_line(ends[0], ends[1], 16, 0.4, &mut rng)),
    );
    ridge.and(Silhouette::regular(32).map(|point| vec2(106.0, 90.0) + point * 11.0))
}

/// Returns a regular polygon that is twice replaced by smaller ones, in its corners and at `more` places.
fn flake(corners: u32, scale: f32, more: &[Vec2]) -> Silhouette {
    let places = ring(corners).chain(more.iter().copied());
    let maps = Vec::from_iter(places.map(|place| shrunk(scale, 0.0, place * (1.0 - scale))));
    Silhouette::regular(corners).copies(&maps).copies(&maps)
}

fn cantor_set() -> Silhouette {
    let third = |x| Affine2::from_scale_angle_translation(vec2(1.0 / 3.0, 1.0), 0.0, vec2(x, -0.7));
    grown(
        Silhouette::rectangle(vec2(1.5, 0.24)),
        &[third(-1.0), third(1.0)],
        3,
    )
}

fn h_tree() -> Silhouette {
    let ends = [Vec2::X, Vec2::NEG_X].map(|end| shrunk(FRAC_1_SQRT_2, FRAC_PI_2, end));
    grown(Silhouette::rectangle(vec2(1.04, 0.075)), &ends, 5)
}

fn binary_tree() -> Silhouette {
    let boughs = [0.52, -0.52].map(|angle| shrunk(0.7, angle, Vec2::Y));
    grown(Silhouette::line(&[Vec2::ZERO, Vec2::Y], 0.16), &boughs, 6)
}

fn square_spiral() -> Silhouette {
    let next = shrunk(0.92, 0.52, Vec2::ZERO);
    grown(
        Silhouette::rectangle(Vec2::splat(0.17)).map(|corner| corner + Vec2::X),
        &[next],
        32,
    )
}

fn fern() -> Silhouette {
    let parts = [
        shrunk(0.82, -0.05, Vec2::Y),
        shrunk(0.34, 1.05, Vec2::Y * 0.9),
        shrunk(0.32, -1.1, Vec2::Y * 0.6),
    ];
    let stalk = Silhouette::line(&[Vec2::ZERO, Vec2::Y], 0.1);
    let leaflet =
        Silhouette::polygon([Vec2::ZERO, vec2(1.5, 1.6), vec2(0.2, 5.0), vec2(-1.5, 1.6)]);
    let frond = |pinna: Silhouette| {
        grown(
            pinna.copies(&parts[1..]).and(stalk.clone()),
            &parts[..1],
            14,
        )
    };
    frond(frond(leaflet))
}
