//! The help: every binding of this scene and of all scenes, and the warning about flashes.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Order, Ui};

use super::{Egui, UiSystems, theme};
use crate::shell::clock::Pause;
use crate::shell::input::standard::{CANCEL, HELP};
use crate::shell::input::touch::UsesTouch;
use crate::shell::input::{AddBindings, Binding, Bindings, Explanation, HintRank, Scope};
use crate::shell::scene::{Scene, Scenes};
use crate::shell::schedule::InputSystems;

const COLUMN_WIDTH: f32 = 300.0;
const MAX_WIDTH: f32 = 690.0;
const MARGIN: f32 = 64.0;
const FLASH_WARNING: &str =
    "This game has flashing light. To stop the flashes, tick Calm in the panel.";

pub(super) fn plugin(app: &mut App) {
    let is_open = |world: &World| world.resource::<HelpOpen>().0;
    app.init_resource::<HelpOpen>()
        .add_message::<ToggleHelp>()
        .bind(
            Scope::Everywhere,
            [Binding::new(HELP, ToggleHelp).hint_ranked(HintRank::Essential)],
        )
        .bind(
            Scope::Overlay,
            [Binding::new(CANCEL.worded("close the help"), ToggleHelp)
                .important_hint()
                .when(is_open)],
        )
        .add_systems(RunFixedMainLoop, toggle.in_set(InputSystems::Apply))
        .add_systems(
            EguiPrimaryContextPass,
            show.run_if(is_open).in_set(UiSystems::Overlays),
        );
}

#[derive(Resource, Default)]
pub(crate) struct HelpOpen(pub bool);

#[derive(Message, Clone)]
struct ToggleHelp;

fn toggle(
    mut requests: MessageReader<ToggleHelp>,
    scene: Res<State<Scene>>,
    scenes: Res<Scenes>,
    mut open: ResMut<HelpOpen>,
    mut pause: ResMut<Pause>,
) {
    open.0 ^= requests.read().count() % 2 == 1;
    pause.by_help = open.0 && scenes.entry(*scene.get()).is_timed;
}

/// A run condition that holds while neither the menu nor the help covers the scene.
pub(crate) fn scene_is_uncovered(pause: Res<Pause>, help: Res<HelpOpen>) -> bool {
    !pause.by_menu && !help.0
}

fn show(
    egui: Res<Egui>,
    bindings: Res<Bindings>,
    scene: Res<State<Scene>>,
    scenes: Res<Scenes>,
    uses_touch: Res<UsesTouch>,
) {
    let entry = scenes.entry(*scene.get());
    let [own, shared] = bindings.help(entry.scene, uses_touch.0);
    let room = (egui.content_rect().size() - egui::vec2(MARGIN, 2.0 * MARGIN))
        .max(egui::Vec2::splat(MARGIN));
    let columns = if room.x >= 2.0 * COLUMN_WIDTH { 2 } else { 1 };
    let area = theme::read_out("help", Align2::CENTER_CENTER)
        .interactable(true)
        .order(Order::Foreground);
    area.show(&egui, |ui| {
        theme::glass()
            .fill(theme::NIGHT)
            .inner_margin(18)
            .show(ui, |ui| {
                ui.set_width(room.x.min(MAX_WIDTH));
                ui.set_max_height(room.y);
                ui.heading(entry.title);
                ui.weak(entry.blurb);
                ui.colored_label(theme::ROSE, FLASH_WARNING);
                egui::ScrollArea::vertical()
                    .show(ui, |ui| list_in_columns(ui, columns, &own, &shared));
            });
    });
}

/// Lists the lines. If the scene has many of its `own`, they run over into the second column.
fn list_in_columns(ui: &mut Ui, columns: usize, own: &[Explanation], shared: &[Explanation]) {
    let column_length = (own.len() + shared.len()).div_ceil(columns) + 1;
    let (first, rest) = own.split_at(column_length.min(own.len()));
    ui.columns(columns, |column| {
        list(&mut column[0], "This scene", first);
        list(&mut column[columns - 1], "This scene, continued", rest);
        list(&mut column[columns - 1], "Every scene", shared);
    });
}

fn list(ui: &mut Ui, title: &str, lines: &[Explanation]) {
    if lines.is_empty() {
        return;
    }
    theme::section(ui, title);
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
    for line in lines {
        ui.horizontal_wrapped(|ui| {
            line.inputs
                .iter()
                .for_each(|input| theme::key_cap(ui, input));
            ui.add_space(4.0);
            ui.label(line.words);
        });
    }
}
