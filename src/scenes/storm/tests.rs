//! The storm, played through scripts.
