//! Hides the panels, hints and notices: for a photograph, in a screensaver, or with `--no-ui`.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::shell::input::pointer::Button;
use crate::shell::input::standard::{CANCEL, HIDE_INTERFACE, PANEL};
use crate::shell::input::touch::UsesTouch;
use crate::shell::input::{Action, AddBindings, Binding, Input, Scope};
use crate::shell::options::Options;
use crate::shell::scene::SceneChanged;
use crate::shell::schedule::InputSystems;
use crate::shell::unattended::screensaver::Screensaver;

/// Lets a tap bring the interface back, since a touch screen has no buttons while it is hidden.
const SHOW_BY_TOUCH: Action = Action::new(
    "show-interface",
    "show the interface",
    &[Input::Click(Button::Left)],
);

pub(super) fn plugin(app: &mut App) {
    let is_hidden = |world: &World| world.resource::<HiddenByPlayer>().0;
    let show = |action| Binding::new(action, ToggleInterface).unlisted();
    let ways_back = [
        show(CANCEL).when(is_hidden),
        show(PANEL).when(is_hidden),
        show(SHOW_BY_TOUCH).when(move |world| is_hidden(world) && world.resource::<UsesTouch>().0),
    ];
    let hide = Binding::new(HIDE_INTERFACE, ToggleInterface);
    app.init_resource::<HiddenByPlayer>()
        .add_message::<ToggleInterface>()
        .bind(Scope::Overlay, ways_back)
        .bind(Scope::Everywhere, [hide])
        .add_systems(RunFixedMainLoop, toggle.in_set(InputSystems::Apply))
        .add_observer(|_: On<SceneChanged>, mut hidden: ResMut<HiddenByPlayer>| hidden.0 = false);
}

/// Tells a scene whether to draw its cursors, handles and other aids, which a photograph should
/// lack.
#[derive(SystemParam)]
pub(crate) struct Interface<'w> {
    by_player: Res<'w, HiddenByPlayer>,
    options: Res<'w, Options>,
    screensaver: Res<'w, Screensaver>,
}

impl Interface<'_> {
    pub fn is_hidden(&self) -> bool {
        self.by_player.0 || !self.options.show_ui || self.screensaver.is_on()
    }
}

#[derive(Resource, Default)]
struct HiddenByPlayer(bool);

#[derive(Message, Clone)]
struct ToggleInterface;

fn toggle(mut requests: MessageReader<ToggleInterface>, mut hidden: ResMut<HiddenByPlayer>) {
    hidden.0 ^= requests.read().count() % 2 == 1;
}
