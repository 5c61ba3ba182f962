//! Where the workbench looks for `.rule` files.

use std::path::PathBuf;

use bevy::prelude::Resource;

use super::board::LifeBoard;
use crate::automaton::RuleFinder;
use crate::platform::files;

#[derive(Resource, Default)]
pub(crate) struct RuleSearch(pub RuleFinder);

impl RuleSearch {
    /// It also knows the board's own table, wherever that came from.
    pub fn finder(&self, board: &LifeBoard) -> RuleFinder {
        RuleFinder {
            in_use: Some(board.universe().rule()),
            ..self.0.clone()
        }
    }
}

/// For the player's own collection. A browser's storage has no folders.
pub(crate) fn rules_folder() -> Option<PathBuf> {
    let config = files::config_folder().ok().filter(|it| it.is_absolute())?;
    Some(config.join("rules"))
}
