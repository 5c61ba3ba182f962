//! The panel that Tab opens: a scene's own controls, and under them the settings.

use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui};

use super::Egui;
use super::theme::{self, EDGE_GAP};
use crate::shell::clock::Pause;
use crate::shell::input::InputSystems;
use crate::shell::input::bindings::{AddBindings, Binding, Scope};
use crate::shell::options::Options;
use crate::shell::scene::{Scene, SceneChanged, Scenes};
use crate::shell::settings::{ChangeSetting, Quality, Settings};
use crate::shell::viewport::Viewport;

const MIN_WIDTH: f32 = 180.0;
const MAX_WIDTH: f32 = 280.0;
/// Keeps clear of the hint bar.
const BOTTOM_GAP: f32 = 52.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PanelOpen>()
        .init_resource::<Stage>()
        .add_message::<TogglePanel>()
        .bind(
            Scope::Everywhere,
            [Binding::key(Key::Tab, "panel", TogglePanel).cut().hint()],
        )
        .add_systems(
            RunFixedMainLoop,
            (toggle, clear_stage).chain().in_set(InputSystems::Apply),
        )
        .add_observer(
            |change: On<SceneChanged>,
             scenes: Res<Scenes>,
             mut open: ResMut<PanelOpen>,
             mut commands: Commands| {
                open.0 = scenes.entry(change.0).starts_with_panel;
                // So that the scene can frame itself as it starts.
                commands.run_system_cached(clear_stage);
            },
        );
}

#[derive(Resource, Default)]
struct PanelOpen(bool);

/// The part of the window that the panel and the hints leave free, in logical pixels from the
/// window's middle, with y up.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Stage(pub Rect);

#[derive(Message, Clone)]
struct TogglePanel;

fn toggle(mut requests: MessageReader<TogglePanel>, mut open: ResMut<PanelOpen>) {
    open.0 ^= requests.read().count() % 2 == 1;
}

fn clear_stage(
    open: Res<PanelOpen>,
    options: Res<Options>,
    viewport: Res<Viewport>,
    mut stage: ResMut<Stage>,
) {
    let window = viewport.window();
    let mut free = Rect::from_center_size(
        Vec2::ZERO,
        window - 2.0 * EDGE_GAP.min(window.min_element() / 4.0),
    );
    if options.show_ui {
        free.min.y += BOTTOM_GAP - EDGE_GAP;
        let panel = outer_size(window) + EDGE_GAP;
        if open.0 {
            free.max -= if panel.y > window.y / 2.0 {
                panel.with_y(0.0)
            } else {
                panel.with_x(0.0)
            };
        }
    }
    free.max = free.max.max(free.min + 1.0);
    stage.set_if_neq(Stage(free));
}

/// Every scene has one system in `Interface::Panels` that calls [`Panel::show`].
#[derive(SystemParam)]
pub(crate) struct Panel<'w> {
    egui: Res<'w, Egui>,
    open: Res<'w, PanelOpen>,
    pause: Res<'w, Pause>,
    scene: Res<'w, State<Scene>>,
    scenes: Res<'w, Scenes>,
    viewport: Res<'w, Viewport>,
    settings: Res<'w, Settings>,
    changes: MessageWriter<'w, ChangeSetting>,
}

impl Panel<'_> {
    pub fn show(&mut self, controls: impl FnOnce(&mut Ui)) {
        if !self.open.0 || self.pause.by_menu {
            return;
        }
        let entry = self.scenes.entry(*self.scene.get());
        let room = outer_size(self.viewport.window())
            - Vec2::from(<[f32; 2]>::from(theme::glass().total_margin().sum()));
        let room = room.max(Vec2::ONE);
        let area = theme::read_out(entry.title, Align2::RIGHT_TOP).interactable(true);
        area.show(&self.egui.clone(), |ui| {
            theme::glass().show(ui, |ui| {
                ui.set_width(room.x);
                ui.set_max_height(room.y);
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
                egui::ScrollArea::vertical()
                    .min_scrolled_height(0.0)
                    .show(ui, |ui| {
                        ui.heading(entry.title);
                        controls(ui);
                        self.settings(ui);
                    });
            });
        });
    }

    /// Lets a scene's controls change a setting too.
    pub fn change(&mut self, change: ChangeSetting) {
        self.changes.write(change);
    }

    fn settings(&mut self, ui: &mut Ui) {
        let Settings {
            mut volume,
            mut calm,
            quality,
            ..
        } = *self.settings;
        theme::section(ui, "Settings");
        if theme::slider(
            ui,
            "Volume",
            format!("{:.0}%", volume * 100.0),
            &mut volume,
            0.0..=1.0,
        ) {
            self.change(ChangeSetting::Volume(volume));
        }
        if ui.checkbox(&mut calm, "Calm: no flashes").changed() {
            self.change(ChangeSetting::Calm(calm));
        }
        ui.horizontal(|ui| {
            ui.label("Quality");
            for (name, choice) in [("Low", Quality::Low), ("High", Quality::High)] {
                if ui.selectable_label(quality == Some(choice), name).clicked() {
                    self.change(ChangeSetting::Quality(choice));
                }
            }
        });
    }
}

/// The panel stays in the right quarter of the window or, where that is too narrow, the top one.
fn outer_size(window: Vec2) -> Vec2 {
    let quarter = window / 4.0 - EDGE_GAP;
    if quarter.x >= MIN_WIDTH {
        vec2(quarter.x.min(MAX_WIDTH), window.y - EDGE_GAP - BOTTOM_GAP)
    } else {
        vec2((window.x / 2.0).clamp(MIN_WIDTH, MAX_WIDTH), quarter.y)
    }
}
