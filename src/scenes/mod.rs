//! The scenes. Each has a model, a controller and a view.

pub(crate) mod dumbfire;
pub(crate) mod fractals;
pub(crate) mod life;
pub(crate) mod maze;
pub(crate) mod memory;
pub(crate) mod storm;
#[cfg(test)]
mod tests;

use crate::shell::scene::SceneEntry;

/// In the order of the menu and the number keys.
pub(crate) const ALL: &[SceneEntry] = &[
    storm::ENTRY,
    life::ENTRY,
    fractals::ENTRY,
    maze::ENTRY,
    dumbfire::ENTRY,
    memory::ENTRY,
];

/// Starts a scene in a test, as `thunderhead SCENE --headless --seed 1` would.
#[cfg(test)]
fn start(scene: crate::shell::scene::Scene) -> crate::shell::test_player::TestPlayer {
    crate::shell::test_player::TestPlayer::start(ALL, scene, Default::default(), |_| {})
}
