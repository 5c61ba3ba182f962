//! The warning of flashing light. On the first launch it stays until a key or a click.

use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Button, Order, RichText, Stroke};

use super::{Egui, UiSystems, theme};
use crate::platform::window::WARNS_OF_FLASHES;
use crate::shell::settings::{ChangeSetting, Settings};
use crate::shell::storage::{ConfigFolder, Storage, parse_switch};

const SEEN: &str = "flash_warning_seen";
const TEXT: &str = "This game has flashing light.";
const WIDTH: f32 = 340.0;

pub(super) fn plugin(app: &mut App) {
    let world = app.world();
    let is_seen = (world.resource::<Storage>()).read(SEEN, "true or false", parse_switch);
    // Nobody watches a run that stores nothing.
    let is_watched = world.resource::<ConfigFolder>().0.is_some() && !WARNS_OF_FLASHES;
    let is_open = is_watched && is_seen != Some(true) && !world.resource::<Settings>().calm;
    app.insert_resource(FlashWarning(is_open.then_some(0.0)))
        .add_systems(
            EguiPrimaryContextPass,
            show.in_set(UiSystems::Panels)
                .run_if(|warning: Res<FlashWarning>| warning.text().is_some()),
        );
}

/// The height that it takes above the hint bar, while it shows.
#[derive(Resource)]
pub(crate) struct FlashWarning(Option<f32>);

impl FlashWarning {
    /// What it says, while it shows.
    pub fn text(&self) -> Option<&'static str> {
        self.0.map(|_| TEXT)
    }

    pub(super) fn height(&self) -> f32 {
        self.0.unwrap_or_default()
    }
}

fn show(
    (egui, storage): (Res<Egui>, Res<Storage>),
    (mut keys, mut buttons): (
        MessageReader<KeyboardInput>,
        MessageReader<MouseButtonInput>,
    ),
    mut warning: ResMut<FlashWarning>,
    mut changes: MessageWriter<ChangeSetting>,
) {
    let area = theme::read_out("flash warning", Align2::CENTER_BOTTOM)
        .anchor(Align2::CENTER_BOTTOM, [0.0, -theme::HINTS_HEIGHT])
        .interactable(true)
        .order(Order::Foreground);
    let frame = theme::glass().stroke(Stroke::new(1.5, theme::ROSE));
    let shown = area.show(&egui, |ui| {
        let contents = frame.show(ui, |ui| {
            ui.set_width(WIDTH.min(egui.content_rect().width() / 1.25));
            ui.label(RichText::new(TEXT).size(18.0).color(theme::ROSE));
            theme::explanation(ui, "Calm turns it off. Any key goes on with it.");
            ui.horizontal(|ui| {
                let calm = ui.add(Button::new("Calm: no flashes").selected(true));
                if calm.clicked() {
                    changes.write(ChangeSetting::Calm(true));
                }
                _ = ui.button("Keep the flashes");
            });
        });
        contents.response.rect.height()
    });
    // A button acts as it comes up, so the warning goes no sooner.
    let is_answered = keys.read().any(|key| key.state.is_pressed())
        | buttons.read().any(|button| !button.state.is_pressed());
    warning.0 = (!is_answered).then_some(shown.inner + theme::EDGE_GAP / 2.0);
    if is_answered {
        storage.set(SEEN, true);
    }
}
