//! The closed forms for an exhibit's pieces, perimeter, area and dimension, and their limits.
//!
//! Lengths are in first sides and areas in first triangles or squares. An endless zoom takes the depth past
//! what an `f64` can count, so values go by their logarithms.

use super::{Exhibit, Figure, Method, chaos_points};

/// One line of the table beside the figure.
#[derive(Debug)]
pub(crate) struct Measure {
    pub(crate) name: &'static str,
    pub(crate) value: String,
    pub(crate) limit: String,
}

const ENDLESS: &str = "infinite";

impl Exhibit {
    /// The measures at `depth`, which in a zoomed view is more than the exhibit's own.
    pub(crate) fn measures(&self, depth: u32, seed: u64) -> Vec<Measure> {
        let n = f64::from(depth);
        // The logarithm of first · ratioⁿ.
        let power = |first: f64, ratio: f64| first.log10() + n * ratio.log10();
        let growing = |name, log10| measure(name, number(log10), ENDLESS);
        let bumps = (1.0 - (4.0_f64 / 9.0).powf(n)) / 5.0;
        // Each step makes N copies, s times smaller, so log N / log s is the same at every depth.
        let dimension = |copies: f64, scale: f64| {
            let value = format!("{:.4}", copies.log(scale));
            measure("Dimension", value.clone(), value)
        };

        match (self.figure, self.method) {
            (Figure::Sierpinski, method) => (method == Method::Chaos)
                .then(|| growing("Points", power(chaos_points(0.0), 3.0)))
                .into_iter()
                .chain([
                    growing("Triangles", power(1.0, 3.0)),
                    growing("Perimeter", power(3.0, 1.5)),
                    measure("Area", number(power(1.0, 0.75)), "0"),
                    dimension(3.0, 2.0),
                ])
                .collect(),
            (Figure::Koch, method) => (method == Method::Triangles)
                .then(|| growing("Triangles", power(1.0, 4.0)))
                .into_iter()
                .chain([
                    growing("Sides", power(3.0, 4.0)),
                    growing("Perimeter", power(3.0, 4.0 / 3.0)),
                    measure("Area", number((1.0 + 3.0 * bumps).log10()), "1.6"),
                    dimension(4.0, 3.0),
                ])
                .collect(),
            (Figure::KochCurve, _) => vec![
                growing("Segments", power(1.0, 4.0)),
                growing("Length", power(1.0, 4.0 / 3.0)),
                measure("Area below", number(bumps.log10()), "0.2"),
                dimension(4.0, 3.0),
            ],
            (Figure::Displacement, _) => {
                let ridge = self.ridge(depth, seed);
                let length: f64 = ridge.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
                // Each level adds as much slope as the last, so the length creeps up like √n.
                let longest = if self.roughness > 0.0 { ENDLESS } else { "1" };
                vec![
                    growing("Segments", power(1.0, 2.0)),
                    measure("Length", number(length.log10()), longest),
                    measure("Next shift", number(self.next_spread(depth).log10()), "0"),
                    dimension(2.0, 2.0),
                ]
            }
            (Figure::Pythagoras, _) => {
                // The two squares on one have its area, and sin + cos times its perimeter.
                let (sin, cos) = f64::from(self.angle_degrees).to_radians().sin_cos();
                let sum_of_levels = |ratio: f64| (ratio.powf(n + 1.0) - 1.0) / (ratio - 1.0);
                vec![
                    growing("Squares", sum_of_levels(2.0).log10()),
                    growing("Perimeter", (4.0 * sum_of_levels(sin + cos)).log10()),
                    growing("Their area", (n + 1.0).log10()),
                    dimension(4.0, 2.0),
                ]
            }
        }
    }
}

fn measure(name: &'static str, value: String, limit: impl Into<String>) -> Measure {
    let limit = limit.into();
    Measure { name, value, limit }
}

/// Writes the number with this logarithm: in full if it is short.
fn number(log10: f64) -> String {
    if log10.is_infinite() || (-3.0..9.0).contains(&log10) {
        // Five digits, or all of a whole number.
        let places = 10_f64.powf((4.0 - log10.floor()).clamp(0.0, 6.0));
        return ((10_f64.powf(log10) * places).round() / places).to_string();
    }
    scientific(log10)
}

/// Writes the number with this logarithm like `1.23e45`.
pub(crate) fn scientific(log10: f64) -> String {
    // Just below a power of ten, the digits round up to it.
    let exponent = (log10 - 0.9995_f64.log10()).floor();
    format!("{:.2}e{exponent}", 10_f64.powf(log10 - exponent))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(figure: Figure, n: u32) -> Vec<String> {
        let measures = Exhibit::new(figure, figure.methods()[0]).measures(n, 1);
        measures.into_iter().map(|measure| measure.value).collect()
    }

    #[test]
    fn the_first_steps_have_their_textbook_measures() {
        assert_eq!(
            values(Figure::Sierpinski, 2),
            ["9", "6.75", "0.5625", "1.5850"]
        );
        assert_eq!(values(Figure::Koch, 1), ["12", "4", "1.3333", "1.2619"]);
        assert_eq!(values(Figure::KochCurve, 0), ["1", "1", "0", "1.2619"]);
    }

    #[test]
    fn the_measures_of_the_tree_are_those_of_its_squares() {
        let tree = Exhibit {
            angle_degrees: 30.0,
            ..Exhibit::new(Figure::Pythagoras, Method::Squares)
        };
        let sides: Vec<_> = tree.tree(5).map(|(_, [a, b, ..])| a.distance(b)).collect();
        let total = |power| {
            sides
                .iter()
                .map(|side| (side / sides[0]).powi(power))
                .sum::<f64>()
        };
        for (measure, measured) in
            tree.measures(5, 1)
                .iter()
                .zip([total(0), 4.0 * total(1), total(2)])
        {
            assert!(
                (measure.value.parse::<f64>().unwrap() - measured).abs() < 0.01,
                "{measure:?}"
            );
        }
    }

    #[test]
    fn counts_are_exact_while_short_and_go_on_past_an_f64() {
        assert_eq!(values(Figure::Sierpinski, 18)[0], "387420489");
        assert_eq!(values(Figure::Sierpinski, 1000)[0], "1.32e477");
    }
}
