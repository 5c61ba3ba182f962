//! Which scene is running, and what the shell needs to know of each.

use bevy::prelude::*;
use bevy::state::state::StateTransitionEvent;

use super::schedule::InputSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<GoTo>()
        .add_systems(RunFixedMainLoop, go_to_scene.in_set(InputSystems::Apply))
        .add_systems(
            StateTransition,
            announce_change.in_set(bevy::state::state::StateTransitionSystems::ExitSchedules),
        );
}

/// The running scene, by its name in commands and reports.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scene(pub &'static str);

/// Describes a scene to the shell, and holds its plugins.
pub(crate) struct SceneEntry {
    pub scene: Scene,
    pub title: &'static str,
    /// One line for the menu.
    pub blurb: &'static str,
    /// A 16:9 PNG for the menu.
    pub thumbnail: &'static [u8],
    pub starts_with_panel: bool,
    /// Whether time counts against the player, and so stops while the help hides the scene.
    pub is_timed: bool,
    /// Adds all that runs without a GPU: the model, controller, panels, sound and report.
    pub plugin: fn(&mut App),
    /// Adds the meshes and materials. It is called only in a run that draws.
    pub picture_plugin: fn(&mut App),
}

/// Every scene, in the order of the menu and the number keys.
#[derive(Resource, Deref)]
pub(crate) struct Scenes(pub &'static [SceneEntry]);

impl Scenes {
    pub fn position(&self, scene: Scene) -> usize {
        self.iter()
            .position(|entry| entry.scene == scene)
            .unwrap_or(0)
    }

    pub fn entry(&self, scene: Scene) -> &'static SceneEntry {
        &self.0[self.position(scene)]
    }
}

/// Asks for a scene. Asking for the running one leaves it as it is.
#[derive(Message, Clone)]
pub(crate) struct GoTo(pub Scene);

/// Triggered just before a scene's `OnEnter`, so that the shell can reset what scenes share.
#[derive(Event)]
pub(super) struct SceneChanged(pub Scene);

fn go_to_scene(
    mut requests: MessageReader<GoTo>,
    current: Res<State<Scene>>,
    mut next: ResMut<NextState<Scene>>,
) {
    if let Some(GoTo(scene)) = requests.read().last()
        && scene != current.get()
    {
        next.set(*scene);
    }
}

fn announce_change(
    mut changes: MessageReader<StateTransitionEvent<Scene>>,
    mut commands: Commands,
) {
    if let Some(scene) = changes.read().last().and_then(|change| change.entered) {
        commands.trigger(SceneChanged(scene));
    }
}
