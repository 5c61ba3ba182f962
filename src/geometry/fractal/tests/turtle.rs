//! Checks L-systems against a simple turtle that writes the whole word out and walks it.

use glam::DVec2;
use proptest::prelude::*;

use super::{parsed, segments};
use crate::geometry::fractal::rule::walk::{Role, View};

const SYMBOLS: [&str; 14] = [
    "F", "F", "X", "X", "G", "D", "M", "+", "-", "|", "!", "@IQ2", "\\30", "/45",
];

#[derive(Clone, Copy)]
struct PlainTurtle {
    at: DVec2,
    degrees: [f64; 2],
    left: f64,
    step: f64,
}

/// Returns the segments that `word` draws, where a circle has this many `turns`.
fn walked(word: &[&str], turns: u32) -> Vec<[DVec2; 2]> {
    let turn = 360.0 / f64::from(turns);
    let mut turtle = PlainTurtle {
        at: DVec2::ZERO,
        degrees: [0.0; 2],
        left: 1.0,
        step: 1.0,
    };
    let (mut saved, mut drawn) = (Vec::new(), Vec::new());
    for &symbol in word {
        match symbol {
            "F" | "G" | "D" | "M" => {
                let (from, degrees) = (
                    turtle.at,
                    turtle.degrees[usize::from("DM".contains(symbol))],
                );
                turtle.at += DVec2::from_angle(degrees.to_radians()) * turtle.step;
                drawn.extend("FD".contains(symbol).then_some([from, turtle.at]));
            }
            "+" => turtle.degrees[0] += turn * turtle.left,
            "-" => turtle.degrees[0] -= turn * turtle.left,
            "|" => turtle.degrees[0] -= turn * f64::from(turns / 2),
            "\\30" => turtle.degrees[1] += 30.0 * turtle.left,
            "/45" => turtle.degrees[1] -= 45.0 * turtle.left,
            "!" => turtle.left = -turtle.left,
            "@IQ2" => turtle.step /= 2_f64.sqrt(),
            "[" => saved.push(turtle),
            "]" => turtle = saved.pop().unwrap(),
            _ => {}
        }
    }
    drawn
}

fn words() -> impl Strategy<Value = Vec<&'static str>> {
    let run = || prop::collection::vec(prop::sample::select(&SYMBOLS[..]), 0..5);
    (run(), run(), run()).prop_map(|(a, b, c)| [a, vec!["["], b, vec!["]"], c].concat())
}

proptest! {
    #![proptest_config(crate::seeded_cases(300))]

    #[test]
    fn a_system_draws_what_its_written_word_does(axiom in words(), f in words(), x in words(), turns in 5..=6_u32) {
// The first F makes sure that the system draws by Fractint's rules.
let axiom = [vec!["F"], axiom].concat();
let text = format!("Angle {turns}\nAxiom {}\nF={}\nX={}", axiom.concat(), f.concat(), x.concat());
        let replace = |word: Vec<&'static str>, _| {
            let replaced = |symbol| match symbol {
                "F" => f.clone(),
                "X" => x.clone(),
                _ => vec![symbol],
            };
            word.into_iter().flat_map(replaced).collect()
        };
        let (design, expected) = (parsed(&text), walked(&(0..3).fold(axiom, replace), turns));
        let (drawn, (start, scale)) = (segments(&design, 3), design.turtle_start(3).unwrap());
        prop_assert_eq!((drawn.len(), design.count(3)), (expected.len(), expected.len() as f64));
        for (drawn, expected) in drawn.as_flattened().iter().zip(expected.as_flattened()) {
            prop_assert!(drawn.distance(start + *expected * scale) < 1e-9);
        }
        // A window of almost no size on a segment's end finds that segment.
        if let Some(&[_, end]) = drawn.last() {
            let view = View { low: end - 1e-6, high: end + 1e-6, ..View::whole(0.0, usize::MAX) };
            let mut is_found = false;
            design.visible(3, view, &mut |piece| is_found |= piece.role == Role::Last && piece.ends()[1] == end);
            prop_assert!(is_found);
        }
    }
}

#[test]
fn plain_curves_have_their_known_dimensions_and_a_plant_has_none() {
    for (rules, expected) in [
        ("Angle 6\nAxiom F--F--F\nF=F+F--F+F", Some(4_f64.log(3.0))),
        ("Angle 6\nAxiom F\nF=FGF\nG=GGG", Some(2_f64.log(3.0))),
        (
            "Angle 6\nAxiom YF\nX=YF+XF+Y\nY=XF-YF-X",
            Some(3_f64.log2()),
        ),
        ("Turn 90\nAxiom FX\nX -> X+YF+\nY → -FX-Y", Some(2.0)),
        ("Angle 14\nAxiom F\nF=F[+F]F", None),
        ("Angle 4\nAxiom F\nF=F+F+F+F", None),
    ] {
        let rounded = |dimension: Option<f64>| dimension.map(|it| (it * 1e6).round());
        assert_eq!(
            rounded(parsed(rules).dimension()),
            rounded(expected),
            "{rules}"
        );
    }
}

#[test]
fn a_word_that_draws_nothing_or_outgrows_an_f64_takes_no_time() {
    assert_eq!(segments(&parsed("Axiom FX\nX=XXXX"), 100).len(), 1);
    // The step is 1000^(2ⁿ).
    assert_eq!(parsed("Axiom X@1000XF\nX=X@1000X").max_depth(), 4);
}
