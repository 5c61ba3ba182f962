//! The fractal faces: those of the other scenes, and more by copying and by rewriting.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4};

use bevy::math::{Affine2, DVec2, Vec2, vec2};

use super::figure::{Figure, ring};
use crate::geometry::displacement::jagged_line;
use crate::geometry::fractal::pythagoras;
use crate::geometry::fractal::{koch, sierpinski};
use crate::geometry::landscape::lightning::Discharge;
use crate::geometry::landscape::tree::{Species, TreeShape};
use crate::shell::seed::Seed;

/// Faces that grow at random are the same in every game.
const SEED: Seed = Seed(5);
/// (3 − √5) / 2, at which five pentagons just touch.
const PENTAFLAKE_SCALE: f32 = 0.381_966;

pub(super) const FRACTALS: [(&str, fn() -> Figure); 30] = [
    ("Sierpinski triangle", || gasket(3)),
    ("Sierpinski hourglass", || around_apex(gasket(2), 2)),
    ("Sierpinski fan", || around_apex(gasket(2), 3).turned(180.0)),
    ("Koch snowflake", || {
        Figure::polygon(koch::snowflake(3).map(point))
    }),
    ("Koch antisnowflake", || {
        Figure::polygon(koch_polygon(3, -1.0))
    }),
    ("Koch rings", koch_rings),
    ("Koch curve", || {
        Figure::line(&Vec::from_iter(koch::curve(3).map(point)), 0.024)
    }),
    ("Pythagoras tree", || pythagoras_tree(FRAC_PI_4)),
    ("Leaning Pythagoras tree", || pythagoras_tree(0.5)),
    ("Spruce", || tree(Species::Spruce)),
    ("Oak", || tree(Species::Oak)),
    ("Lightning", lightning),
    ("Mountains", mountains),
    ("Sierpinski carpet", || on_grid(&["###", "#.#", "###"], 3)),
    ("Vicsek cross", || on_grid(&[".#.", "###", ".#."], 3)),
    ("Vicsek saltire", || on_grid(&["#.#", ".#.", "#.#"], 3)),
    ("Cantor dust", || on_grid(&["#.#", "...", "#.#"], 2)),
    ("Cantor set", cantor_set),
    ("Pentaflake", || flake(5, PENTAFLAKE_SCALE, &[])),
    ("Hexaflake", || flake(6, 1.0 / 3.0, &[Vec2::ZERO])),
    ("H tree", h_tree),
    ("Binary tree", binary_tree),
    ("Spiral of squares", square_spiral),
    ("Dragon curve", || {
        turtle("F", &[('F', "F+G"), ('G', "F-G")], 9, 90.0, 0.5)
    }),
    ("Hilbert curve", || {
        turtle(
            "a",
            &[('a', "+bF-aFa-Fb+"), ('b', "-aF+bFb+Fa-")],
            3,
            90.0,
            0.3,
        )
    }),
    ("Lévy C curve", || {
        turtle("F", &[('F', "+F--F+")], 8, 45.0, 0.5)
    }),
    ("Gosper curve", || {
        turtle(
            "F",
            &[('F', "F-G--G+F++FF+G-"), ('G', "+F-GG--G-F++F+G")],
            2,
            60.0,
            0.32,
        )
    }),
    ("Sierpinski arrowhead", || {
        turtle("F", &[('F', "G-F-G"), ('G', "F+G+F")], 4, 60.0, 0.36).turned(180.0)
    }),
    ("Minkowski island", || {
        turtle("F+F+F+F", &[('F', "F+F-F-FF+F+F-F")], 2, 90.0, 0.5)
    }),
    ("Fern", fern),
];

fn point(coordinates: [f64; 2]) -> Vec2 {
    DVec2::from(coordinates).as_vec2()
}

fn shrunk(scale: f32, angle: f32, to: Vec2) -> Affine2 {
    Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, to)
}

/// What is left of `start` after it is replaced by its copies `depth` times.
fn replaced(start: Figure, maps: &[Affine2], depth: u32) -> Figure {
    (0..depth).fold(start, |figure, _| figure.copies(maps))
}

/// `stem` with copies of the whole growing from it, `depth` deep.
fn grown(stem: Figure, maps: &[Affine2], depth: u32) -> Figure {
    (0..depth).fold(stem.clone(), |figure, _| {
        figure.copies(maps).and(stem.clone())
    })
}

fn gasket(depth: u32) -> Figure {
    sierpinski::by_midpoints(depth)
        .map(|corners| Figure::polygon(corners.map(point)))
        .collect()
}

fn around_apex(triangle: Figure, copies: u32) -> Figure {
    let blade = triangle.map(|point| point - Vec2::from_angle(60_f32.to_radians()));
    (0..copies)
        .map(|copy| blade.turned(360.0 * copy as f32 / copies as f32))
        .collect()
}

/// Koch curves on the sides of a regular polygon, facing outward for a `bulge` of 1, inward for −1.
fn koch_polygon(sides: u32, bulge: f32) -> Vec<Vec2> {
    let corners = Vec::from_iter(ring(sides));
    let side = |(&from, &to): (&Vec2, &Vec2)| {
        koch::curve(3)
            .map(move |on_curve| from + (to - from).rotate(point(on_curve) * vec2(1.0, -bulge)))
    };
    corners
        .iter()
        .zip(corners.iter().cycle().skip(1))
        .flat_map(side)
        .collect()
}

fn koch_rings() -> Figure {
    let outline = koch_polygon(3, 1.0);
    let scaled = |scale: f32| {
        Figure::line(
            &Vec::from_iter(outline.iter().map(|&point| point * scale)),
            0.035,
        )
    };
    scaled(1.0)
        .and(scaled(0.5).turned(30.0))
        .and(Figure::polygon(outline.iter().map(|&point| point * 0.2)))
}

fn pythagoras_tree(angle: f32) -> Figure {
    pythagoras::squares(7, angle)
        .iter()
        .map(|square| Figure::polygon(square.corners()))
        .collect()
}

fn tree(species: Species) -> Figure {
    let TreeShape { limbs, leaves, .. } = TreeShape::grow(species, SEED.0);
    let wood = limbs
        .iter()
        .map(|limb| Figure::tapered_line(&limb.points, limb.widths));
    let foliage = leaves.iter().map(|leaf| {
        let across = leaf.axis.normalize_or_zero().perp();
        Figure::regular(6)
            .map(|corner| leaf.at + (across * corner.x + leaf.axis * corner.y) * leaf.width / 2.0)
    });
    wood.chain(foliage).collect()
}

fn lightning() -> Figure {
    let discharge = Discharge::grow(vec2(20.0, 220.0), Vec2::ZERO, 0.9, &mut SEED.stream("bolt"));
    discharge
        .channels
        .iter()
        .map(|channel| Figure::line(&channel.points, 1.0 + 5.0 * channel.strength))
        .collect()
}

fn mountains() -> Figure {
    let mut rng = SEED.stream("mountains");
    let skyline = [
        vec2(0.0, 0.0),
        vec2(48.0, 80.0),
        vec2(74.0, 38.0),
        vec2(94.0, 54.0),
        vec2(128.0, 0.0),
    ];
    let ridge = Figure::polygon(
        skyline
            .windows(2)
            .flat_map(|ends| jagged_line(ends[0], ends[1], 16, 0.4, &mut rng)),
    );
    ridge.and(Figure::regular(32).map(|point| vec2(106.0, 90.0) + point * 11.0))
}

/// A square, replaced by those of its ninths that are marked.
fn on_grid(rows: &[&str; 3], depth: u32) -> Figure {
    let marked = |(y, row): (i8, &&str)| {
        Vec::from_iter(
            (-1_i8..)
                .zip(row.chars())
                .filter(|cell| cell.1 == '#')
                .map(|(x, _)| (x, y)),
        )
    };
    let ninths = (-1..)
        .zip(rows)
        .flat_map(marked)
        .map(|(x, y)| shrunk(1.0 / 3.0, 0.0, vec2(x.into(), y.into())));
    replaced(
        Figure::rectangle(Vec2::splat(1.5)),
        &Vec::from_iter(ninths),
        depth,
    )
}

/// A regular polygon, replaced by smaller ones in its corners and at `more` places.
fn flake(corners: u32, scale: f32, more: &[Vec2]) -> Figure {
    let places = ring(corners).chain(more.iter().copied());
    let maps = Vec::from_iter(places.map(|place| shrunk(scale, 0.0, place * (1.0 - scale))));
    replaced(Figure::regular(corners), &maps, 2)
}

fn cantor_set() -> Figure {
    let third = |x| Affine2::from_scale_angle_translation(vec2(1.0 / 3.0, 1.0), 0.0, vec2(x, -0.7));
    grown(
        Figure::rectangle(vec2(1.5, 0.24)),
        &[third(-1.0), third(1.0)],
        3,
    )
}

fn h_tree() -> Figure {
    let ends = [Vec2::X, Vec2::NEG_X].map(|end| shrunk(FRAC_1_SQRT_2, FRAC_PI_2, end));
    grown(Figure::rectangle(vec2(1.04, 0.075)), &ends, 5)
}

fn binary_tree() -> Figure {
    let boughs = [0.52, -0.52].map(|angle| shrunk(0.7, angle, Vec2::Y));
    grown(Figure::line(&[Vec2::ZERO, Vec2::Y], 0.16), &boughs, 6)
}

fn square_spiral() -> Figure {
    let next = shrunk(0.92, 0.52, Vec2::ZERO);
    grown(
        Figure::rectangle(Vec2::splat(0.17)).map(|corner| corner + Vec2::X),
        &[next],
        32,
    )
}

fn fern() -> Figure {
    let parts = [
        shrunk(0.82, -0.05, Vec2::Y),
        shrunk(0.34, 1.05, Vec2::Y * 0.9),
        shrunk(0.32, -1.1, Vec2::Y * 0.6),
    ];
    let stalk = Figure::line(&[Vec2::ZERO, Vec2::Y], 0.1);
    let leaflet = Figure::polygon([Vec2::ZERO, vec2(1.5, 1.6), vec2(0.2, 5.0), vec2(-1.5, 1.6)]);
    let frond = |pinna: Figure| {
        grown(
            pinna.copies(&parts[1..]).and(stalk.clone()),
            &parts[..1],
            14,
        )
    };
    frond(frond(leaflet))
}

/// The path of a Lindenmayer system: a capital is a step of 1, and + and − turn by `degrees`.
fn turtle(axiom: &str, rules: &[(char, &str)], depth: u32, degrees: f32, width: f32) -> Figure {
    let rewrite = |symbol: char| {
        rules
            .iter()
            .find(|rule| rule.0 == symbol)
            .map_or(symbol.into(), |rule| rule.1.to_owned())
    };
    let word: String = (0..depth).fold(axiom.into(), |word, _| word.chars().map(rewrite).collect());
    let (mut path, mut heading) = (vec![Vec2::ZERO], 0.0_f32);
    for symbol in word.chars() {
        match symbol {
            '+' => heading += degrees,
            '-' => heading -= degrees,
            'A'..='Z' => path.push(path[path.len() - 1] + Vec2::from_angle(heading.to_radians())),
            _ => {}
        }
    }
    Figure::line(&path, width)
}
