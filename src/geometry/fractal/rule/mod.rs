//! The four kinds of rule that define a figure, and how each is split into pieces.

pub(crate) mod cells;
pub(super) mod copies;
pub(crate) mod generator;
pub(crate) mod ifs;
pub(crate) mod lsystem;
pub(crate) mod similarity;
pub(crate) mod walk;

/// The greatest depth of a figure on screen.
pub(crate) const MAX_DEPTH: u32 = 100;

/// What one step of a figure does.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rule {
    Generator(generator::Generator),
    Cells(cells::Cells),
    Ifs(ifs::Ifs),
    LSystem(lsystem::LSystem),
}
