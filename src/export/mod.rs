//! Writes mazes and figures as SVG, PNG and PDF.

pub(crate) mod figure;
pub(crate) mod maze;
pub(crate) mod print;
pub(crate) mod raster;
pub(crate) mod xml;
