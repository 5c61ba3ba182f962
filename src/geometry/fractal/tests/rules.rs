//! Tests the rules that are made of copies: generators, cells and the maps of an IFS.

use std::collections::HashSet;

use glam::{DVec2, dvec2};
use proptest::prelude::*;

use super::{parsed, segments};
use crate::geometry::fractal::design::Design;
use crate::geometry::fractal::file::to_text;
use crate::geometry::fractal::rule::Rule;
use crate::geometry::fractal::rule::cells::Cells;
use crate::geometry::fractal::rule::generator::{Base, Generator, Segment};
use crate::geometry::fractal::rule::walk::{Role, View};
use crate::geometry::fractal::sequence::Sequence;
use crate::geometry::fractal::{Figure, Fractal, koch};

fn at_step_3(values: &Sequence) -> f64 {
    values.at(3).unwrap().value()
}

fn key(point: DVec2) -> [i64; 2] {
    (point * 1e6 + 0.3).floor().as_i64vec2().into()
}

fn bundled(name: &str) -> std::sync::Arc<Design> {
    Fractal::from(Figure::named(name).unwrap())
        .design()
        .unwrap()
        .clone()
}

#[test]
fn kochs_bump_gives_kochs_curve() {
    let design = |base| Design::new("", Rule::Generator(Generator::koch(base))).unwrap();
    for (ends, corner) in segments(&design(Base::Line), 4).iter().zip(koch::curve(4)) {
        assert!(ends[0].distance(corner.into()) < 1e-12);
    }
}

#[test]
fn the_dragon_turns_as_a_folded_strip_of_paper_does() {
    let turns = segments(&bundled("dragon"), 8);
    for (fold, pair) in (1_u32..).zip(turns.windows(2)) {
        let is_right = (pair[0][1] - pair[0][0]).perp_dot(pair[1][1] - pair[1][0]) < 0.0;
        assert_eq!(is_right, (fold >> fold.trailing_zeros()) % 4 == 1, "{fold}");
    }
}

#[test]
fn hilberts_and_gospers_curves_never_come_to_a_point_twice() {
    for (name, corners) in [("hilbert", 256), ("gosper", 7_usize.pow(4) + 1)] {
        let ends = segments(&bundled(name), 4).into_iter().flatten();
        assert_eq!(
            HashSet::<_>::from_iter(ends.map(key)).len(),
            corners,
            "{name}"
        );
    }
}

#[test]
fn unequal_copies_have_the_dimension_of_morans_equation() {
    // With x = 2⁻ᵈ it is x + x² = 1, so d is the binary logarithm of the golden ratio.
    let design = parsed(".5 0 0 .5 0 0 1\n.25 0 0 .25 .75 0 1");
    let golden = (1.0 + 5_f64.sqrt()) / 2.0;
    assert!((design.dimension().unwrap() - golden.log2()).abs() < 1e-9);
}

#[test]
fn cells_give_the_triangle_the_carpet_and_the_dust() {
    for (rows, copies, across) in [
        ("Base triangle\nRow #\nRow #.#", 3_f64, 2.0),
        ("Row ###\nRow #.#\nRow ###", 8.0, 3.0),
        ("Row #.#\nRow ...\nRow #.#", 4.0, 3.0),
    ] {
        assert!((parsed(rows).dimension().unwrap() - copies.log(across)).abs() < 1e-9);
    }
    assert_eq!(parsed("Row ..\nRow ..").dimension(), None);
}

#[test]
fn a_rule_that_does_not_shrink_says_so_and_has_no_dimension() {
    for text in [
        "Point 0 0\nPoint 0.5 2\nPoint 1 0",
        "Point 0 0\nPoint 1 0\nPoint 1 0",
        "1 0 0 1 1 0 1",
    ] {
        let design = parsed(text);
        assert!(
            design.problem().is_some() && design.dimension().is_none(),
            "{text}"
        );
    }
}

#[test]
fn the_work_follows_what_is_visible_and_never_passes_the_budget() {
    let pieces = |design: &Design, view| {
        let mut count = 0;
        design.visible(100, view, &mut |_| count += 1);
        count
    };
    let window = |centre: DVec2, size: f64| View {
        low: centre - size,
        high: centre + size,
        ..View::whole(size / 100.0, usize::MAX)
    };
    for text in [
        "Point 0 0\nPoint .3 0\nPoint .5 .3\nPoint .7 0\nPoint 1 0",
        "Angle 6\nAxiom F\nF=F+F--F+F",
    ] {
        let design = parsed(text);
        let start = segments(&design, 1)[0][0];
        let start = design.turtle_start(100).map_or(start, |it| it.0);
        let (whole, deep) = (
            pieces(&design, window(start, 1.0)),
            pieces(&design, window(start, 1e-9)),
        );
        assert!(
            whole > 100 && deep > 100 && deep < 5 * whole,
            "{whole} {deep}"
        );
        assert_eq!(pieces(&design, window(dvec2(9.0, 9.0), 1.0)), 0);
    }
    let tangle = parsed("Angle 4\nAxiom F\nF=F+F+F+F+F");
    assert!(pieces(&tangle, View::whole(1e-3, 5000)) <= 5001);
    // This system's segments never shrink, so each is as slow to paint as many short ones.
    let long_lines = View {
        costly_length: 0.01,
        ..View::whole(1e-3, 5000)
    };
    assert!(pieces(&parsed("Angle 4\nAxiom F\nF=F+F+F+F"), long_lines) < 200);
}

fn generators() -> impl Strategy<Value = Generator> {
    let segment =
        (0.1..0.9, -0.35..0.35, any::<[bool; 2]>()).prop_map(|(x, y, [is_flipped, is_turned])| {
            Segment {
                end: dvec2(x, y),
                is_flipped,
                is_turned,
            }
        });
    (prop::collection::vec(segment, 2..6), 0..3_usize).prop_map(|(mut segments, base)| {
        segments.last_mut().unwrap().end = DVec2::X;
        let base = Base::ALL[base];
        Generator { base, segments }
    })
}

proptest! {
    #![proptest_config(crate::seeded_cases(100))]

    #[test]
    fn a_generator_draws_one_line_with_the_measures_that_it_states(generator in generators()) {
        let design = Design::new("a", Rule::Generator(generator.clone())).unwrap();
        let drawn = segments(&design, 3);
        prop_assert!(drawn.windows(2).all(|pair| pair[0][1].distance(pair[1][0]) < 1e-12));
        prop_assert_eq!(drawn.len() as f64, design.count(3));
        let length: f64 = drawn.iter().map(|[a, b]| a.distance(*b)).sum();
        prop_assert!((length - at_step_3(&generator.lengths())).abs() < 1e-9);
        if generator.base != Base::Line {
            let area = |depth| segments(&design, depth).iter().map(|[a, b]| a.perp_dot(*b)).sum::<f64>();
            prop_assert!((area(3) / area(0) - at_step_3(&generator.area().unwrap())).abs() < 1e-9);
        }
        if let Some(dimension) = design.dimension() {
            let sum: f64 = generator.ratios().iter().map(|it| it.powf(dimension)).sum();
            prop_assert!((sum - 1.0).abs() < 1e-9);
        }
        prop_assert_eq!(parsed(&to_text(&design, 3)), design);
    }

    #[test]
    fn no_piece_in_view_is_left_out(generator in generators(), x in 0.0..1.0, y in -0.3..0.3) {
        let design = Design::new("a", Rule::Generator(generator)).unwrap();
        prop_assume!(design.problem().is_none());
        let view = View { low: dvec2(x, y) - 0.1, high: dvec2(x, y) + 0.1, ..View::whole(0.0, usize::MAX) };
        let mut seen = HashSet::new();
        design.visible(4, view, &mut |piece| seen.extend((piece.role == Role::Last).then(|| key(piece.ends()[0]))));
        for [start, _] in segments(&design, 4) {
            prop_assert!(start.clamp(view.low, view.high) != start || seen.contains(&key(start)));
        }
    }

    #[test]
    fn the_perimeter_of_cells_is_that_of_their_unshared_sides(
        is_square: bool,
        across in 2..5_usize,
        kept in prop::collection::vec(prop::bool::weighted(0.7), 16),
    ) {
        let base = if is_square { Base::Square } else { Base::Triangle };
        let cells = Cells { base, across, kept: kept[..across * across].into() };
        let design = Design::new("a", Rule::Cells(cells.clone())).unwrap();
        let (mut open, shape) = (HashSet::new(), design.shape());
        design.all(3, &mut |piece| {
            for (&from, &to) in shape.iter().zip(shape.iter().cycle().skip(1)) {
                let middle = key(piece.place.transform_point2(from.midpoint(to)));
                if !open.remove(&middle) {
                    open.insert(middle);
                }
            }
        });
        prop_assert!((open.len() as f64 / across.pow(3) as f64 - at_step_3(&cells.perimeter())).abs() < 1e-9);
        prop_assert_eq!(parsed(&to_text(&design, 3)), design);
    }
}
