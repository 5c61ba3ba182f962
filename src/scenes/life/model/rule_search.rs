//! Where the workbench looks for `.rule` files.

use std::path::PathBuf;

use bevy::prelude::Resource;

use super::board::LifeBoard;
use crate::automaton::RuleFinder;
use crate::platform::files;

/// The folders in which rules are looked up by name.
#[derive(Resource, Default)]
pub(crate) struct RuleSearch(pub RuleFinder);

impl RuleSearch {
    /// Returns a finder that also knows the board's own rule table, even if that is in no folder.
    pub fn finder(&self, board: &LifeBoard) -> RuleFinder {
        RuleFinder {
            in_use: Some(board.universe().rule()),
            ..self.0.clone()
        }
    }
}

/// Returns the folder for the player's own `.rule` files. A browser has none.
pub(crate) fn rules_folder() -> Option<PathBuf> {
    let config = files::config_folder().ok().filter(|it| it.is_absolute())?;
    Some(config.join("rules"))
}
