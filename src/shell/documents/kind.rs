//! What a scene tells the shell about its documents.

use std::any::Any;

use anyhow::Result;
use bevy::prelude::*;
use tiny_skia::Pixmap;

use crate::shell::input::{Action, Input};
use crate::shell::scene::Scene;

/// Opens the list of the running scene's documents.
pub(crate) const KEPT_WORK: Action = Action::new("kept-work", "kept work", &[Input::Char('o')]);
/// The size in pixels of a document's picture in the list.
pub(crate) const THUMBNAIL_SIZE: UVec2 = uvec2(128, 72);

/// A snapshot of a scene's work. It should be cheap to make, since all its methods but
/// [`Self::kind`] run off the frame.
pub(crate) trait Document: Any + Send + Sync {
    fn kind() -> Kind
    where
        Self: Sized;

    /// Reads what [`Self::to_text`] wrote, in this release or an earlier one.
    /// It must refuse a text that it cannot read whole.
    fn from_text(text: &str) -> Result<Self>
    where
        Self: Sized;

    /// Writes the document as a file that the scene's Open dialog also reads.
    fn to_text(&self) -> Result<String>;

    /// Returns the name that the list shows until the player gives one.
    fn title(&self) -> String;

    /// Draws the document on a dark picture of [`THUMBNAIL_SIZE`].
    fn draw_thumbnail(&self, picture: &mut Pixmap);
}

/// Describes one kind of document.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    /// The scene that lists and opens these documents.
    pub scene: Scene,
    /// The word for one in messages, such as "landscape". File names start with it.
    pub noun: &'static str,
    pub extension: &'static str,
}

/// Tells one piece of work from another within a run. It costs nothing until it is first edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DocumentId(u64);

impl DocumentId {
    pub fn random() -> Self {
        Self(rand::random())
    }
}
