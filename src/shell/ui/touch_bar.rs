//! Replaces the hint bar on a touch screen. The main actions are buttons, and More lists them all.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Button, Modal, Order, Stroke, Ui};

use super::theme::{self, EDGE_GAP, FINGER_PX};
use super::{Egui, UiSystems};
use crate::shell::input::standard::{MENU, PANEL};
use crate::shell::input::touch::UsesTouch;
use crate::shell::input::{Action, Bindings, HintRank, InputQueue};

const MORE: &str = "More";
const GAP: f32 = 4.0;
const PADDING: f32 = 10.0;
const MAX_LIST_WIDTH: f32 = 680.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            fit_style
                .before(UiSystems::Scene)
                .run_if(resource_changed::<UsesTouch>),
            show.in_set(UiSystems::Panels)
                .run_if(resource_equals(UsesTouch(true))),
        ),
    );
}

fn fit_style(egui: Res<Egui>, uses_touch: Res<UsesTouch>) {
    theme::size_targets(&egui, uses_touch.0);
}

fn show(world: &mut World, mut is_list_open: Local<bool>) {
    let egui = egui::Context::clone(world.resource::<Egui>());
    let buttons = Bindings::buttons(world);
    let from_list = is_list_open.then(|| list(&egui, &buttons, &mut is_list_open));
    if let Some(pressed) = bar(&egui, &buttons, &mut is_list_open).or(from_list.flatten()) {
        world.resource_mut::<InputQueue>().perform(pressed);
    }
}

/// An action with a button, and the rank of its hint. Only those with a hint stand in the bar.
type TouchButton = (Action, Option<HintRank>);

/// Returns a button's priority in a narrow bar. A finger needs the panel and the menu most.
fn rank(&(action, hint): &TouchButton) -> Option<HintRank> {
    match hint {
        _ if [PANEL, MENU].contains(&action) => Some(HintRank::Essential),
        Some(HintRank::Essential) => Some(HintRank::Usual),
        other => other,
    }
}

fn bar(egui: &egui::Context, all: &[TouchButton], is_list_open: &mut bool) -> Option<Action> {
    let width =
        |label: &str| (theme::text_width(egui, label, 14.0) + 2.0 * PADDING).max(FINGER_PX) + GAP;
    let room = egui.content_rect().width() - EDGE_GAP - width(MORE);
    let mut shown = Vec::from_iter(all.iter().copied().filter(|(_, hint)| hint.is_some()));
    while shown
        .iter()
        .map(|(action, _)| width(&action.label()))
        .sum::<f32>()
        > room
        && let Some(least) = (0..shown.len())
            .rev()
            .min_by_key(|&index| rank(&shown[index]))
    {
        shown.remove(least);
    }
    let area = theme::read_out("touch bar", Align2::CENTER_BOTTOM)
        .anchor(Align2::CENTER_BOTTOM, [0.0, -GAP / 2.0])
        .interactable(true)
        .order(Order::Foreground);
    let contents = |ui: &mut Ui| {
        let glass = &mut ui.visuals_mut().widgets.inactive;
        glass.weak_bg_fill = theme::glass().fill;
        glass.bg_stroke = Stroke::new(1.0, theme::DUSK);
        let pressed = row(ui, &shown);
        *is_list_open |= is_pressed(ui, MORE);
        pressed
    };
    area.show(egui, |ui| ui.horizontal(contents).inner).inner
}

fn list(egui: &egui::Context, all: &[TouchButton], is_open: &mut bool) -> Option<Action> {
    let room = egui.content_rect().size() - egui::vec2(FINGER_PX, 2.0 * FINGER_PX);
    let id = egui::Id::new("all buttons");
    let modal = Modal::new(id)
        .area(Modal::default_area(id).fade_in(false))
        .frame(theme::glass())
        .backdrop_color(theme::backdrop());
    let shown = modal.show(egui, |ui| {
        ui.set_width(room.x.clamp(FINGER_PX, MAX_LIST_WIDTH));
        let scroll = egui::ScrollArea::vertical()
            .max_height(room.y)
            .min_scrolled_height(room.y);
        scroll
            .show(ui, |ui| ui.horizontal_wrapped(|ui| row(ui, all)).inner)
            .inner
    });
    *is_open = !shown.should_close() && shown.inner.is_none();
    shown.inner
}

/// Adds the buttons, and returns the action of the one that was pressed.
fn row(ui: &mut Ui, buttons: &[TouchButton]) -> Option<Action> {
    ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
    ui.spacing_mut().button_padding.x = PADDING;
    let actions = buttons.iter().map(|&(action, _)| action);
    actions
        .filter(|action| is_pressed(ui, &action.label()))
        .last()
}

fn is_pressed(ui: &mut Ui, label: &str) -> bool {
    let button = Button::new(label).wrap_mode(egui::TextWrapMode::Extend);
    ui.add(button.min_size(egui::Vec2::splat(FINGER_PX)))
        .clicked()
}
