//! Measures the generated fractals against their closed forms, and against each other.

use std::collections::{HashMap, HashSet};

use thunderhead::geometry::{koch, sierpinski};

type Point = [f64; 2];

/// The area of the equilateral triangle of side 1.
const FIRST_AREA: f64 = 0.433_012_701_892_219_3;

fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    let next = corners.iter().cycle().skip(1);
    corners.iter().copied().zip(next.copied())
}

fn perimeter(corners: &[Point]) -> f64 {
    edges(corners)
        .map(|(a, b)| (b[0] - a[0]).hypot(b[1] - a[1]))
        .sum()
}

/// Returns a polygon's area by the shoelace formula. It is positive if the corners go anticlockwise.
pub fn area(corners: &[Point]) -> f64 {
    edges(corners)
        .map(|(a, b)| a[0] * b[1] - b[0] * a[1])
        .sum::<f64>()
        / 2.0
}

/// Returns a point in steps of the triangular lattice, to compare it exactly.
fn on_lattice([x, y]: Point, steps_per_side: i32) -> [f64; 2] {
    let j = y / (2.0 * FIRST_AREA);
    [x - j / 2.0, j].map(|part| part * f64::from(steps_per_side))
}

fn lattice_point(point: Point, steps_per_side: i32) -> [i32; 2] {
    on_lattice(point, steps_per_side).map(|steps| {
        assert!(
            (steps - steps.round()).abs() < 1e-9,
            "{point:?} is off the lattice"
        );
        steps.round() as i32
    })
}

#[track_caller]
fn assert_close(measured: f64, expected: f64) {
    assert!(
        (measured - expected).abs() < 1e-9,
        "{measured} is not {expected}"
    );
}

#[test]
fn sierpinski_has_its_closed_forms() {
    for n in 0..=8 {
        let triangles: Vec<_> = sierpinski::by_midpoints(n as u32).collect();
        let total = |measure: fn(&[Point]) -> f64| triangles.iter().map(|t| measure(t)).sum();
        assert_eq!(triangles.len(), 3_usize.pow(n as u32));
        assert_close(total(perimeter), 3.0 * 1.5_f64.powi(n));
        assert_close(total(area), FIRST_AREA * 0.75_f64.powi(n));
    }
}

#[test]
fn the_odd_numbers_of_pascal_are_the_triangles_left_by_midpoints() {
    for depth in 0..=8 {
        let exact = |triangle: [Point; 3]| triangle.map(|point| lattice_point(point, 1 << depth));
        let mut by_pascal: Vec<_> = sierpinski::by_pascal(depth).map(exact).collect();
        let mut by_midpoints: Vec<_> = sierpinski::by_midpoints(depth).map(exact).collect();
        by_pascal.sort_unstable();
        by_midpoints.sort_unstable();
        assert_eq!(by_pascal, by_midpoints);
    }
}

#[test]
fn the_chaos_game_hits_every_triangle_left_by_midpoints_and_nothing_else() {
    let steps = 1 << 5;
    let kept: HashSet<_> = sierpinski::by_midpoints(5)
        .map(|triangle| lattice_point(triangle[0], steps))
        .collect();
    // The first points lie on the very edges of triangles, where rounding would decide.
    let hit: HashSet<_> = (sierpinski::chaos_game(1).skip(40).take(5000))
        .map(|point| {
            let [i, j] = on_lattice(point, steps);
            assert!(i.fract() + j.fract() < 1.0 + 1e-9, "{point:?} is in a hole");
            [i as i32, j as i32]
        })
        .collect();
    assert_eq!(hit, kept);
}

#[test]
fn the_snowflake_has_its_closed_forms() {
    for n in 0..=6 {
        let outline: Vec<_> = koch::snowflake(n as u32).collect();
        let expected_area = FIRST_AREA * (8.0 - 3.0 * (4.0_f64 / 9.0).powi(n)) / 5.0;
        assert_eq!(outline.len(), 3 * 4_usize.pow(n as u32));
        assert_close(perimeter(&outline), 3.0 * (4.0_f64 / 3.0).powi(n));
        assert_close(-area(&outline), expected_area);
        let tiles = koch::snowflake_triangles(n as u32);
        assert_close(tiles.map(|tile| area(&tile)).sum(), expected_area);
    }
}

#[test]
fn the_koch_curve_has_its_closed_forms() {
    for n in 0..=6 {
        let curve: Vec<_> = koch::curve(n as u32).collect();
        assert_eq!(curve.len(), 4_usize.pow(n as u32) + 1);
        // Closing it adds the base, of length 1.
        assert_close(perimeter(&curve) - 1.0, (4.0_f64 / 3.0).powi(n));
        assert_close(
            -area(&curve),
            FIRST_AREA * (1.0 - (4.0_f64 / 9.0).powi(n)) / 5.0,
        );
    }
}

#[test]
fn the_added_triangles_have_the_outline_made_by_replacing_segments() {
    for depth in 0..=5 {
        let steps = 3_i32.pow(depth);
        // Where two triangles touch, their edges run in opposite directions and cancel.
        let mut uses = HashMap::new();
        let mut add_edges = |corners: &[Point]| {
            for (from, to) in edges(corners) {
                let [a, b] = [from, to].map(|point| lattice_point(point, steps));
                let length = (b[0] - a[0]).abs().max((b[1] - a[1]).abs());
                let at = |k: i32| [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) / length * k);
                for (p, q) in (0..length).map(|k| (at(k), at(k + 1))) {
                    *uses.entry((p.min(q), p.max(q))).or_insert(0) += if p < q { 1 } else { -1 };
                }
            }
        };
        koch::snowflake_triangles(depth).for_each(|triangle| add_edges(&triangle));
        // The outline goes the other way round, and cancels all that is left.
        add_edges(&koch::snowflake(depth).collect::<Vec<_>>());
        assert!(uses.values().all(|&count| count == 0), "depth {depth}");
    }
}
