//! Carries a figure to the scene that grows it as a tree, so that no scene need know another.

use std::sync::Arc;

use bevy::prelude::Event;

use crate::geometry::landscape::tree::FigureTree;

/// Asks for a figure to be planted. The scene that plants trees observes it, and comes on screen.
#[derive(Event)]
pub(crate) struct FigureToPlant(pub Arc<FigureTree>);
