//! The panel: controls that do what the keys do, and the measures of the figure.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Button, RichText, Ui};

use super::editor_panel::{self, RulesField};
use super::export_panel;
use super::table::Look;
use crate::geometry::fractal::exhibit::{ANGLE_DEGREES, Exhibit, Figure, Method, ROUGHNESS};
use crate::geometry::fractal::measure::scientific;
use crate::geometry::landscape::tree::FigureTree;
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::controller::editing::Edit;
use crate::scenes::fractals::controller::exploring::{ChangeExhibit, MoveView};
use crate::scenes::fractals::controller::files::{FileDialog, FileTask};
use crate::scenes::fractals::controller::presenting::TogglePresenting;
use crate::scenes::fractals::model::{Dive, Editor, Explorer, ExportOptions, Presenting, Workshop};
use crate::shell::seed::Seed;
use crate::shell::ui::panel::Panel;
use crate::shell::ui::{Egui, UiSystems, theme};

/// The keys go further, but on the slider that would be all below a pixel.
const SLIDER_DEPTH: u32 = 14;
const MOST_STEPS: u32 = 8;
const PROBLEM_WIDTH: f32 = 280.0;
const LIST_HEIGHT: f32 = 320.0;
/// A list of more entries would slow every frame. `--entry` reaches the others.
const MOST_LISTED: usize = 2000;

pub(super) fn plugin(app: &mut App) {
    let is_exploring = |presenting: Res<Presenting>| !presenting.0;
    app.add_systems(
        EguiPrimaryContextPass,
        (show_title, show_panel)
            .in_set(UiSystems::Panels)
            .run_if(in_state(SCENE).and_then(is_exploring)),
    );
}

fn show_title(explorer: Single<&Explorer>, egui: Res<Egui>) {
    theme::read_out("figure", Align2::LEFT_TOP).show(&egui, |ui| {
        theme::glass().show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.label(RichText::new(explorer.exhibit().title()).size(16.0));
            let log10 = explorer.zoom.log10();
            let mut line = format!("depth {}", explorer.depth_in_view());
            match log10 {
                ..=0.0 => {}
                ..1.0 => line += &format!(" · zoom {:.1}", 10_f64.powf(log10)),
                ..4.0 => line += &format!(" · zoom {:.0}", 10_f64.powf(log10)),
                _ => line += &format!(" · zoom {}", scientific(log10)),
            }
            ui.label(theme::with_exponents(&line, 13.0, theme::AMBER));
            if let Some(problem) = explorer.exhibit().problem() {
                ui.set_width(PROBLEM_WIDTH);
                ui.add(egui::Label::new(RichText::new(problem).color(theme::ROSE)).wrap());
            }
        });
    });
}

fn show_panel(
    mut panel: Panel,
    explorer: Single<(&Explorer, &Dive)>,
    (editor, workshop, options, seed): (Res<Editor>, Res<Workshop>, Res<ExportOptions>, Res<Seed>),
    (mut rules, mut title): (Local<RulesField>, Local<Option<String>>),
    mut commands: Commands,
) {
    let (explorer, dive) = *explorer;
    let (now, commands) = (explorer.exhibit(), &mut commands);
    panel.show(|ui| {
        match now.rule().filter(|_| explorer.is_editing()) {
            Some(rule) => {
                let mut edits = Vec::new();
                editor_panel::show(ui, rule, (&editor, &workshop, &mut rules), &mut edits);
                edits
                    .into_iter()
                    .for_each(|edit| _ = commands.write_message(edit));
            }
            None => choose_figure(ui, now, &workshop, commands),
        }
        let mut exhibit = now.clone();
        adjust(ui, &mut exhibit);
        if exhibit != *now {
            commands.write_message(ChangeExhibit::To(exhibit));
        }
        ui.horizontal_wrapped(|ui| {
            if !explorer.is_editing() {
                button(ui, commands, Button::new("Edit"), Edit::Toggle);
                let animate = Button::new("Animate").selected(explorer.is_replaying());
                button(ui, commands, animate, ChangeExhibit::Replay);
                button(
                    ui,
                    commands,
                    Button::new("Dive").selected(dive.is_on),
                    MoveView::Dive,
                );
            }
            button(ui, commands, Button::new("Fit"), MoveView::Fit);
            button(ui, commands, Button::new("Present"), TogglePresenting);
            button(ui, commands, Button::new("Open"), FileDialog::Open);
            if now.design.is_some() {
                button(ui, commands, Button::new("Save"), FileDialog::Save);
            }
            if FigureTree::branches(now) {
                button(
                    ui,
                    commands,
                    Button::new("Plant in the storm"),
                    FileTask::Plant,
                );
            }
        });
        show_measures(ui, explorer, seed.0);
        export_panel::show(ui, &options, &mut title, commands);
    });
}

pub(super) fn button(ui: &mut Ui, commands: &mut Commands, button: Button, message: impl Message) {
    if ui.add(button).clicked() {
        commands.write_message(message);
    }
}

/// A row of named values after a `label`, and the one that was clicked.
pub(super) fn choice<T: PartialEq>(
    ui: &mut Ui,
    label: &str,
    values: impl IntoIterator<Item = (impl AsRef<str>, T)>,
    chosen: T,
) -> Option<T> {
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
        if !theme::is_for_fingers(ui) {
            ui.spacing_mut().button_padding.x = 6.0;
        }
        if !label.is_empty() {
            ui.colored_label(theme::FAINT_TEXT, format!("{label} "));
        }
        let is_clicked = |(name, value): &(_, T)| {
            let name: &str = AsRef::as_ref(name);
            ui.selectable_label(*value == chosen, name).clicked()
        };
        values.into_iter().filter(is_clicked).last().map(|it| it.1)
    };
    // As high as a button from the start, so that the label lines up with the choices.
    ui.spacing_mut().interact_size.y = theme::target_height(ui, 22.0);
    ui.horizontal_wrapped(row).inner
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

fn choose_figure(ui: &mut Ui, now: &Exhibit, workshop: &Workshop, commands: &mut Commands) {
    let figures = workshop.figures().into_iter().map(|it| (it.label(), it));
    if let Some(figure) = choice(ui, "", figures, now.figure) {
        commands.write_message(ChangeExhibit::Choose(figure));
    }
    let Some(collection) = &workshop.collection else {
        return;
    };
    let shown = (now.figure == Figure::Own).then(|| now.title());
    let list = egui::ComboBox::from_id_salt("entry")
        .width(ui.available_width())
        .height(LIST_HEIGHT)
        .truncate();
    list.selected_text(shown.unwrap_or("Entries"))
        .show_ui(ui, |ui| {
            for (place, name) in collection.names().enumerate().take(MOST_LISTED) {
                if ui.selectable_label(shown == Some(name), name).clicked() {
                    commands.write_message(FileTask::Entry(place));
                }
            }
        });
}

fn adjust(ui: &mut Ui, exhibit: &mut Exhibit) {
    if let methods @ [_, _, ..] = exhibit.methods() {
        let methods = methods.iter().map(|&it| (capitalised(it.name()), it));
        exhibit.method = choice(ui, "By", methods, exhibit.method).unwrap_or(exhibit.method);
    }
    let deepest = exhibit.max_depth().min(SLIDER_DEPTH);
    let Exhibit {
        figure,
        depth,
        roughness,
        angle_degrees: angle,
        ..
    } = exhibit;
    theme::slider(ui, "Depth", depth.to_string(), depth, 0..=deepest);
    if *figure == Figure::Displacement {
        theme::slider(
            ui,
            "Roughness",
            format!("{roughness:.2}"),
            roughness,
            ROUGHNESS,
        );
    } else if *figure == Figure::Pythagoras {
        theme::slider(ui, "Angle", format!("{angle:.0}°"), angle, ANGLE_DEGREES);
    }
}

fn show_measures(ui: &mut Ui, explorer: &Explorer, seed: u64) {
    let (exhibit, width) = (explorer.exhibit(), ui.available_width());
    let look = Look {
        size: if width < 220.0 { 11.0 } else { 13.0 },
        is_bold: false,
        strong: theme::TEXT,
        plain: theme::FAINT_TEXT,
        accent: theme::AMBER,
        ruling: theme::DUSK,
    };
    let measures = exhibit.measures(seed);
    let room = look.room(width, measures.columns.len()) + 1;
    let table = measures.table(explorer.depth_in_view(), MOST_STEPS, room);
    let (area, _) = ui.allocate_exact_size(
        egui::vec2(width, look.height_of(&table)),
        egui::Sense::hover(),
    );
    look.paint(ui.painter(), &table, area.min, width);

    let advice = match exhibit.method {
        Method::Pascal => "Go to depth 4 or less to read them.",
        _ => "",
    };
    let words = [
        exhibit.explanation(),
        advice,
        exhibit.credit(),
        &measures.given,
    ]
    .into_iter();
    let words = words.chain(measures.notes.iter().map(String::as_str));
    theme::explanation(
        ui,
        &Vec::from_iter(words.filter(|it| !it.is_empty())).join(" "),
    );
}
