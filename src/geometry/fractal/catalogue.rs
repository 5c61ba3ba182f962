//! The figures that have names, and the names of the methods that build them.

use std::sync::{Arc, OnceLock};

use super::design::Design;
use super::file::parse_first;

/// The name and the file of each figure in `assets/figures`.
const BUNDLED: [(&str, &str); 8] = {
    macro_rules! files {
        ($($name:literal),*) => {
            [$(($name, include_str!(concat!("../../../assets/figures/", $name, ".fractal")))),*]
        };
    }
    files!(
        "carpet", "cantor", "dragon", "hilbert", "levy", "gosper", "fern", "plant"
    )
};

static PARSED: [OnceLock<Arc<Design>>; BUNDLED.len()] = [const { OnceLock::new() }; _];

/// A figure that comes with the program, and has a name on the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Figure {
    #[default]
    Sierpinski,
    Koch,
    KochCurve,
    Displacement,
    Pythagoras,
    Bundled(Bundled),
}

/// One of the figures that are files in `assets/figures`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bundled(usize);

impl Bundled {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..BUNDLED.len()).map(Self)
    }

    pub(crate) fn design(self) -> &'static Arc<Design> {
        let parse = || parse_first(BUNDLED[self.0].1).expect("the bundled figures are valid");
        PARSED[self.0].get_or_init(|| Arc::new(parse()))
    }

    /// Returns the bundled figure that owns `design`, comparing by pointer. An equal copy gives
    /// `None`, since it is the user's own figure.
    pub(super) fn of(design: &Arc<Design>) -> Option<Self> {
        Self::all().find(|it| PARSED[it.0].get().is_some_and(|it| Arc::ptr_eq(it, design)))
    }
}

impl Figure {
    /// Every figure, in the order of the panel.
    pub(crate) const ALL: &[Self] = &{
        let drawn_by_code = [
            Self::Sierpinski,
            Self::Koch,
            Self::KochCurve,
            Self::Displacement,
            Self::Pythagoras,
        ];
        let (mut all, mut index) = ([Self::Sierpinski; 5 + BUNDLED.len()], 0);
        while index < all.len() {
            all[index] = match index.checked_sub(drawn_by_code.len()) {
                Some(bundled) => Self::Bundled(Bundled(bundled)),
                None => drawn_by_code[index],
            };
            index += 1;
        }
        all
    };

    /// Finds a figure by its name in any letter case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        (Self::ALL.iter().copied()).find(|figure| figure.name().eq_ignore_ascii_case(name))
    }

    /// Returns the figure's name in commands, links, reports and file names.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sierpinski => "sierpinski",
            Self::Koch => "koch",
            Self::KochCurve => "koch-curve",
            Self::Displacement => "displacement",
            Self::Pythagoras => "pythagoras",
            Self::Bundled(bundled) => BUNDLED[bundled.0].0,
        }
    }
}

/// A value of `--method`, which chooses among the ways to build one figure.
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

    /// Returns the method's name in commands, links and reports.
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
