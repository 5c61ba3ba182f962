//! What is said about an exhibit: its title, its rule, and who found it.

use super::{Exhibit, Figure, Method};

impl Exhibit {
    pub(crate) fn title(&self) -> &str {
        match (&self.design, self.figure) {
            (Some(design), _) => &design.name,
            (_, Figure::Sierpinski) => "Sierpinski triangle",
            (_, Figure::Koch) => "Koch snowflake",
            (_, Figure::KochCurve) => "Koch curve",
            (_, Figure::Displacement) => "Midpoint displacement",
            _ => "Pythagoras tree",
        }
    }

    /// For commands and reports: a word, or the name of the player's own figure.
    pub(crate) fn name(&self) -> &str {
        match self.figure {
            Figure::Own => self.title(),
            figure => figure.name(),
        }
    }

    /// What one step does.
    pub(crate) fn explanation(&self) -> &str {
        match (&self.design, self.method) {
            (Some(_), Method::Chaos) => {
                "Pick one of the maps at random, move the dot by it, and leave a mark."
            }
            (Some(design), _) if !design.about.is_empty() => &design.about,
            (Some(_), Method::Segments) => "Replace each segment by a small copy of the generator.",
            (_, Method::Midpoints) => {
                "Join the midpoints of each triangle's sides, and drop the middle."
            }
            (_, Method::Pascal) => {
                "Each number is the sum of the two above it, and the odd ones are coloured. A step doubles the rows."
            }
            (_, Method::Chaos) => "Pick a corner at random, jump halfway to it, and leave a dot.",
            (_, Method::Segments) => "Bend the middle third of each segment out into two.",
            (_, Method::Triangles) => "On the middle of each side, add a triangle a third as long.",
            (_, Method::Shifts) => {
                "Shift the middle of each segment by chance, and half as far at each step."
            }
            (_, Method::Squares) => {
                "Stand a right triangle on each square, and a square on each of its legs."
            }
            (_, Method::Cells) => "Divide each piece into cells, and keep the same ones each time.",
            (_, Method::Rules) => {
                "Replace every symbol by its rule, and let a turtle draw the result."
            }
            (_, Method::Copies) => "Replace the picture by one shrunken copy of it for each map.",
        }
    }

    /// Who found it. Empty if that is not known.
    pub(crate) fn credit(&self) -> &str {
        match (&self.design, self.figure) {
            (Some(design), _) => &design.credit,
            (_, Figure::Sierpinski) => "Described by Wacław Sierpiński in 1915.",
            (_, Figure::Koch | Figure::KochCurve) => "Helge von Koch described the curve in 1904.",
            (_, Figure::Displacement) => {
                "Brought to computer graphics by Fournier, Fussell and Carpenter in 1982."
            }
            _ => "Drawn by Albert Bosman in 1942.",
        }
    }
}
