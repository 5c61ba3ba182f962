//! The closed forms for an exhibit's pieces, perimeter, area and dimension.

use super::storm::{RIDGE_LEVELS, TREE_LEVELS};
use super::{Exhibit, Figure, Method, chaos_points};
use crate::geometry::fractal::measure::{Limit, Measure, Measures, Number};

const SIDES: &str = "first sides";
const TRIANGLES: &str = "first triangles";
const KOCH_AREA: &str = "Each step adds 4/9 of the area that the one before added.";

impl Exhibit {
    /// Of similarity, where the figure has one.
    pub(crate) fn dimension(&self) -> Option<f64> {
        // Each step makes N copies, s times smaller, and the dimension is log N / log s.
        let (copies, scale): (f64, f64) = match (&self.design, self.figure) {
            (Some(design), _) => return design.dimension(),
            (_, Figure::Sierpinski) => (3.0, 2.0),
            (_, Figure::Koch | Figure::KochCurve) => (4.0, 3.0),
            (_, Figure::Displacement) => (2.0, 2.0),
            // The two squares on one have its area: cos² + sin² = 1.
            _ => (4.0, 2.0),
        };
        Some(copies.log(scale))
    }

    pub(crate) fn measures(&self, seed: u64) -> Measures {
        let mut measures = match &self.design {
            Some(design) => design.measures(),
            None => self.own_measures(seed),
        };
        if self.method == Method::Chaos {
            let first = Number::recognised(chaos_points(0.0));
            measures.columns = vec![Measure::power("Dots", "", first, Number::whole(3))];
            (measures.notes).insert(0, "Dots have no length and no area, however many.".into());
        }
        measures
    }

    fn own_measures(&self, seed: u64) -> Measures {
        let of = Number::fraction;
        let count = |name, first, ratio| Measure::power(name, "", of(first, 1), of(ratio, 1));
        let mut given = "";
        let (columns, note) = match (self.figure, self.method) {
            (_, Method::Pascal) => {
                let columns = vec![
                    count("Rows", 1, 2),
                    count("Odd ones", 1, 3),
                    Measure::power("Area", TRIANGLES, of(1, 1), of(3, 4)),
                ];
                given = "Each odd number stands for one small triangle of the figure.";
                (columns, None)
            }
            (Figure::Sierpinski, _) => {
                let columns = vec![
                    count("Triangles", 1, 3),
                    Measure::power("Perimeter", SIDES, of(3, 1), of(3, 2)),
                    Measure::power("Area", TRIANGLES, of(1, 1), of(3, 4)),
                ];
                (columns, None)
            }
            (Figure::Koch, method) => {
                let area = vec![(of(8, 5), of(1, 1)), (of(-3, 5), of(4, 9))];
                let columns = vec![
                    match method {
                        Method::Triangles => count("Triangles", 1, 4),
                        _ => count("Sides", 3, 4),
                    },
                    Measure::power("Perimeter", SIDES, of(3, 1), of(4, 3)),
                    Measure::powers("Area", TRIANGLES, area),
                ];
                (columns, Some(KOCH_AREA))
            }
            (Figure::KochCurve, _) => {
                let area = vec![(of(1, 5), of(1, 1)), (of(-1, 5), of(4, 9))];
                let columns = vec![
                    count("Segments", 1, 4),
                    Measure::power("Length", SIDES, of(1, 1), of(4, 3)),
                    Measure::powers("Area below", TRIANGLES, area),
                ];
                (columns, Some(KOCH_AREA))
            }
            (Figure::Displacement, _) => {
                let spread = Number::recognised(self.next_spread(0));
                let columns = vec![
                    count("Segments", 1, 2),
                    self.ridge_length(seed),
                    Measure::power("Next shift", "widths", spread, of(1, 2)),
                ];
                (columns, None)
            }
            _ => (
                self.tree_columns(),
                Some("Squares that overlap count in full, and the dimension is an upper bound."),
            ),
        };
        Measures {
            columns,
            dimension: self.dimension(),
            given: given.into(),
            notes: Vec::from_iter(note.map(String::from)),
        }
    }

    fn ridge_length(&self, seed: u64) -> Measure {
        let length = |depth| {
            let ridge = self.ridge(depth, seed);
            Number::measured(ridge.windows(2).map(|it| it[0].distance(it[1])).sum())
        };
        // Each level adds as much slope as the last, so the length creeps up like √n.
        let limit = match self.roughness > 0.0 {
            true => Limit::Infinite,
            false => Limit::At(Number::whole(1)),
        };
        Measure::listed("Length", "widths", (0..=RIDGE_LEVELS).map(length), limit)
    }

    /// The two squares on one have its area, and sin + cos times its perimeter.
    fn tree_columns(&self) -> Vec<Measure> {
        let (sin, cos) = f64::from(self.angle_degrees).to_radians().sin_cos();
        let (of, one) = (Number::fraction, Number::whole(1));
        let level = 4.0 / (sin + cos - 1.0);
        let perimeter = vec![
            (
                Number::measured(level * (sin + cos)),
                Number::measured(sin + cos),
            ),
            (Number::measured(-level), one),
        ];
        let areas = (0..=TREE_LEVELS as usize).map(|depth| Number::whole(depth + 1));
        vec![
            Measure::powers("Squares", "", vec![(of(2, 1), of(2, 1)), (of(-1, 1), one)]),
            Measure::powers("Perimeter", SIDES, perimeter),
            Measure::listed("Their area", "first squares", areas, Limit::Infinite),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Step `n`, the ratios, the limits and the dimension.
    fn rows(exhibit: impl Into<Exhibit>, n: u32) -> [String; 4] {
        let table = exhibit.into().measures(1).table(n, 8, 12);
        let [step, ratios, limits] = [
            &table.steps[table.steps.len() - 1],
            &table.ratios,
            &table.limits,
        ]
        .map(|row| row[1..].join(" "));
        [
            step,
            ratios,
            limits,
            table.dimension.unwrap_or("none".into()),
        ]
    }

    #[test]
    fn the_figures_have_their_textbook_measures_in_exact_fractions() {
        #[rustfmt::skip]
        let expected = [
            ("sierpinski", ["27 81/8 27/64", "×3 ×3/2 ×3/4", "infinite infinite 0", "1.5850"]),
            ("koch", ["192 64/9 376/243", "×4 ×4/3 nears ×1", "infinite infinite 8/5", "1.2619"]),
            ("koch-curve", ["64 64/27 133/729", "×4 ×4/3 nears ×1", "infinite infinite 1/5", "1.2619"]),
            ("carpet", ["512 496/27 512/729", "×8 nears ×2.67 ×8/9", "infinite infinite 0", "1.8928"]),
            ("cantor", ["8 1/27 8/27", "×2 ×1/3 ×2/3", "infinite 0 0", "0.6309"]),
            ("dragon", ["8 2√2", "×2 ×√2", "infinite infinite", "2.0000"]),
            ("levy", ["8 2√2", "×2 ×√2", "infinite infinite", "2.0000"]),
            ("gosper", ["343 7√7", "×7 ×√7", "infinite infinite", "2.0000"]),
            ("hilbert", ["63 63/8", "nears ×4 nears ×2", "infinite infinite", "2.0000"]),
            ("fern", ["432", "×3", "infinite", "none"]),
        ];
        for (name, expected) in expected {
            assert_eq!(rows(Figure::named(name).unwrap(), 3), expected, "{name}");
        }
    }

    #[test]
    fn the_chaos_game_has_dots_and_no_area() {
        let measures = Exhibit::default().by(Method::Chaos).measures(1);
        assert_eq!(measures.table(2, 8, 9).names, ["Step", "Dots"]);
    }

    #[test]
    fn the_measures_of_the_tree_are_those_of_its_squares() {
        let tree = Exhibit {
            angle_degrees: 30.0,
            ..Figure::Pythagoras.into()
        };
        let sides: Vec<_> = tree.tree(5).map(|(_, [a, b, ..])| a.distance(b)).collect();
        let total = |power| -> f64 { sides.iter().map(|it| (it / sides[0]).powi(power)).sum() };
        let measured = [total(0), 4.0 * total(1), total(2)];
        for (column, measured) in tree.measures(1).columns.iter().zip(measured) {
            assert!((column.at(5).unwrap().value() - measured).abs() < 0.01);
        }
    }

    #[test]
    fn counts_are_exact_while_short_and_go_on_past_an_f64() {
        assert!(rows(Figure::Sierpinski, 18)[0].starts_with("387420489 "));
        assert!(rows(Figure::Sierpinski, 1000)[0].starts_with("1.32e477 "));
        assert!(rows(Figure::Koch, 2000)[0].ends_with(" 1.6"));
    }
}
