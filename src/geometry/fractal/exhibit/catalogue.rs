//! Which figures there are, and how each can be built.

use std::sync::{Arc, OnceLock};

use crate::geometry::fractal::design::{Collection, Design};
#[cfg(feature = "game")]
use crate::geometry::fractal::zoom::SelfSimilar;

/// The figures that are data: a name, a shorter title for a button, and a file.
const BUNDLED: [(&str, &str, &str); 8] = {
    macro_rules! file {
        ($name:literal, $label:literal) => {
            (
                $name,
                $label,
                include_str!(concat!("../../../../assets/figures/", $name, ".fractal")),
            )
        };
    }
    [
        file!("carpet", "Carpet"),
        file!("cantor", "Cantor"),
        file!("dragon", "Dragon"),
        file!("hilbert", "Hilbert"),
        file!("levy", "Lévy"),
        file!("gosper", "Gosper"),
        file!("fern", "Fern"),
        file!("plant", "Plant"),
    ]
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Figure {
    #[default]
    Sierpinski,
    Koch,
    KochCurve,
    Displacement,
    Pythagoras,
    /// Its place in [`BUNDLED`].
    Bundled(usize),
    /// One that the player has made or opened.
    Own,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Midpoints,
    Pascal,
    Chaos,
    Segments,
    Triangles,
    Shifts,
    Squares,
    Cells,
    Rules,
    Copies,
}

impl Method {
    pub(crate) const ALL: &[Self] = &[
        Self::Midpoints,
        Self::Pascal,
        Self::Chaos,
        Self::Segments,
        Self::Triangles,
        Self::Shifts,
        Self::Squares,
        Self::Cells,
        Self::Rules,
        Self::Copies,
    ];

    /// One word, for commands, reports and files.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Midpoints => "midpoints",
            Self::Pascal => "pascal",
            Self::Chaos => "chaos",
            Self::Segments => "segments",
            Self::Triangles => "triangles",
            Self::Shifts => "shifts",
            Self::Squares => "squares",
            Self::Cells => "cells",
            Self::Rules => "rules",
            Self::Copies => "copies",
        }
    }
}

impl Figure {
    /// All that have a name.
    pub(crate) const ALL: &[Self] = &{
        let drawn_by_code = [
            Self::Sierpinski,
            Self::Koch,
            Self::KochCurve,
            Self::Displacement,
            Self::Pythagoras,
        ];
        let (mut all, mut place) = ([Self::Own; 5 + BUNDLED.len()], 0);
        while place < all.len() {
            all[place] = match place.checked_sub(drawn_by_code.len()) {
                Some(bundled) => Self::Bundled(bundled),
                None => drawn_by_code[place],
            };
            place += 1;
        }
        all
    };

    /// In any letter case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        (Self::ALL.iter().copied()).find(|figure| figure.name().eq_ignore_ascii_case(name))
    }

    /// One word, for commands, reports and files.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sierpinski => "sierpinski",
            Self::Koch => "koch",
            Self::KochCurve => "koch-curve",
            Self::Displacement => "displacement",
            Self::Pythagoras => "pythagoras",
            Self::Bundled(place) => BUNDLED[place].0,
            Self::Own => "figure",
        }
    }

    #[cfg(feature = "game")]
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Sierpinski => "Sierpinski",
            Self::Koch => "Snowflake",
            Self::KochCurve => "Curve",
            Self::Displacement => "Ridge",
            Self::Pythagoras => "Tree",
            Self::Bundled(place) => BUNDLED[place].1,
            Self::Own => "Mine",
        }
    }

    pub(super) fn design(self) -> Option<Arc<Design>> {
        static READ: [OnceLock<Arc<Design>>; BUNDLED.len()] = [const { OnceLock::new() }; _];
        let Self::Bundled(place) = self else {
            return None;
        };
        let read = || {
            let design = Collection::parse(BUNDLED[place].2).and_then(|file| file.design(0));
            Arc::new(design.expect("the bundled figures are sound"))
        };
        Some(READ[place].get_or_init(read).clone())
    }

    /// Those whose zoom has no end.
    #[cfg(feature = "game")]
    pub(crate) fn self_similar(self) -> Option<SelfSimilar> {
        match self {
            Self::Sierpinski => Some(SelfSimilar::Sierpinski),
            Self::Koch => Some(SelfSimilar::Snowflake),
            Self::KochCurve => Some(SelfSimilar::KochCurve),
            _ => None,
        }
    }
}
