//! The workbench's panel. Each button performs the same action as its key.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Button, Response, RichText, Ui};

use super::rule_box::RuleBox;
use super::{library, state_palette};
use crate::automaton::{Bundled, Rule, Universe};
use crate::scenes::life::controller::actions::*;
use crate::scenes::life::controller::camera::Following;
use crate::scenes::life::controller::theme::ChooseTheme;
use crate::scenes::life::model::ghost::PasteMode;
use crate::scenes::life::model::pace::Speed;
use crate::scenes::life::model::theme::Theme;
use crate::scenes::life::model::tool::{Pen, Tool};
use crate::scenes::life::{BoardRequest, Edit, LifeBoard, Pace, Playback, RuleSearch, SCENE};
use crate::shell::input::Action;
use crate::shell::input::standard::{COPY, CUT, OPEN, PASTE, REDO, SAVE, UNDO};
use crate::shell::ui::panel::Panel;
use crate::shell::ui::{PerformsAction, UiSystems, theme};

/// The slider stops at this level, 2^24 generations a step. The key for faster goes beyond it.
const SLIDER_TOP_LEVEL: usize = 30;
/// The panel shows at most this many lines of a file's comments.
const MAX_COMMENT_LINES: usize = 40;
const BUTTON_HEIGHT: f32 = 22.0;
/// A button uses the first of these sizes at which its label fits.
const BUTTON_TEXT_SIZES: [f32; 3] = [13.0, 12.0, 11.0];
const GAP_BELOW_COMMENTS: f32 = 28.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Panels).run_if(in_state(SCENE)),
    );
}

fn show(
    mut panel: Panel,
    board: Single<&LifeBoard>,
    pace: Res<Pace>,
    tool: Res<Tool>,
    pen: Res<Pen>,
    rules: Res<RuleSearch>,
    mode: Res<PasteMode>,
    following: Res<Following>,
    board_theme: Res<Theme>,
    mut requests: MessageWriter<BoardRequest>,
    mut themes: MessageWriter<ChooseTheme>,
    mut rule_box: Local<RuleBox>,
) {
    panel.show(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        row(ui, [("Library", LIBRARY), ("Open", OPEN), ("Save", SAVE)]);
        ui.add_space(2.0);
        let speed = time_controls(ui, &pace, &following).map(Playback::SetSpeed);
        requests.write_batch(speed.map(BoardRequest::Playback));

        theme::section(ui, "Edit");
        edit_buttons(ui, &board, &tool, *mode);
        let rule = board.universe().rule();
        if rule.states() > 2 {
            let colours = board_theme.palette().of_states(rule);
            let state = state_palette::show(ui, rule, &colours, pen.state_under(rule));
            requests.write_batch(state.map(Edit::ChooseState).map(BoardRequest::Edit));
        }

        theme::section(ui, "Rule and theme");
        let chosen = rule_box.show(ui, rule, &rules.finder(&board));
        requests.write_batch(chosen.map(Edit::SetRule).map(BoardRequest::Edit));
        requests.write_batch(example_button(ui, rule));
        themes.write_batch(theme_list(ui, &board_theme));

        theme::section(ui, "Pattern");
        row(
            ui,
            [
                ("Identify", IDENTIFY),
                ("Census", CENSUS),
                ("Search", SEARCH),
            ],
        );
        notes(ui, board.universe());
    });
}

/// Adds buttons of equal width across the panel, each with its label and its action.
fn row<const N: usize>(ui: &mut Ui, buttons: [(&str, Action); N]) {
    row_enabled(ui, buttons, [true; N]);
}

/// Adds a [`row`] in which only some buttons can be pressed.
fn row_enabled<const N: usize>(ui: &mut Ui, buttons: [(&str, Action); N], enabled: [bool; N]) {
    let gap = ui.spacing().item_spacing.x;
    let width = ((ui.available_width() + gap) / N as f32 - gap).floor();
    ui.horizontal(|ui| {
        for ((label, action), is_enabled) in buttons.into_iter().zip(enabled) {
            let shown = ui.add_enabled_ui(is_enabled, |ui| button(ui, label, width.max(0.0)));
            shown.inner.performs(action);
        }
    });
}

fn button(ui: &mut Ui, label: &str, width: f32) -> Response {
    let fits = |&size: &f32| theme::text_width(ui.ctx(), label, size) + 4.0 <= width;
    let size = BUTTON_TEXT_SIZES.into_iter().find(fits);
    let text = RichText::new(label).size(size.unwrap_or(BUTTON_TEXT_SIZES[0]));
    ui.spacing_mut().button_padding.x = 1.0;
    let height = theme::target_height(ui, BUTTON_HEIGHT);
    ui.add_sized([width, height], Button::new(text).truncate())
}

/// Adds the controls for time and the view, and returns the new speed if the slider has moved.
fn time_controls(ui: &mut Ui, pace: &Pace, following: &Following) -> Option<Speed> {
    let run = if pace.is_running() { "Pause" } else { "Run" };
    row(
        ui,
        [("Back", STEP_BACK), (run, RUN_OR_PAUSE), ("Step", STEP)],
    );
    let (shown, mut level) = (pace.speed.to_string(), pace.speed.level());
    let has_moved = theme::slider(ui, "Speed", shown, &mut level, 0..=SLIDER_TOP_LEVEL);
    let follow = if following.0 { "Stay" } else { "Follow" };
    row(
        ui,
        [
            ("Reset", RESET),
            ("Go to", GO_TO),
            ("Fit", FIT),
            (follow, FOLLOW),
        ],
    );
    has_moved.then(|| Speed::at_level(level))
}

fn edit_buttons(ui: &mut Ui, board: &LifeBoard, tool: &Tool, mode: PasteMode) {
    let (has_selection, has_ghost) = (board.selection().is_some(), tool.ghost.is_some());
    let whole = [
        ("Undo", UNDO),
        ("Redo", REDO),
        ("Clear", CLEAR),
        ("Soup", SOUP),
    ];
    row_enabled(ui, whole, [board.can_undo(), board.can_redo(), true, true]);
    let clipboard = [("Cut", CUT), ("Copy", COPY), ("Paste", PASTE)];
    row_enabled(ui, clipboard, [has_selection, true, true]);
    let turns = [
        ("Rotate", ROTATE_RIGHT),
        ("Flip X", FLIP_LEFT_RIGHT),
        ("Flip Y", FLIP_TOP_BOTTOM),
    ];
    row_enabled(ui, turns, [has_selection || has_ghost; 3]);
    if has_ghost {
        let mode = format!("As {}", mode.name());
        row(
            ui,
            [
                ("Phase", NEXT_PHASE),
                ("Stamp", STAMP),
                (&mode, NEXT_PASTE_MODE),
            ],
        );
    } else {
        let parts = [
            ("Step in", ADVANCE_INSIDE),
            ("Step out", ADVANCE_OUTSIDE),
            ("Crop", ERASE_OUTSIDE),
        ];
        row_enabled(ui, parts, [has_selection; 3]);
    }
}

/// Adds a button that opens the library's example of `rule`, if it has one.
fn example_button(ui: &mut Ui, rule: Rule) -> Option<BoardRequest> {
    let (example, width) = (Bundled::example_of(rule)?, ui.available_width().floor());
    let shown = ui.horizontal(|ui| button(ui, "Open an example", width));
    let tooltip = format!("The library ({}) has more", LIBRARY.key());
    let is_clicked = shown.inner.on_hover_text(tooltip).clicked();
    is_clicked.then(|| library::open(example))
}

fn theme_list(ui: &mut Ui, current: &Theme) -> Option<ChooseTheme> {
    let mut chosen = None;
    egui::ComboBox::from_id_salt("theme")
        .width(ui.available_width())
        .selected_text(format!("Theme: {}", current.name()))
        .show_ui(ui, |ui| {
            for theme in Theme::ALL {
                if ui
                    .selectable_label(theme == *current, theme.name())
                    .clicked()
                {
                    chosen = Some(ChooseTheme::This(theme));
                }
            }
        });
    chosen
}

/// Shows the pattern's name, author and comments. The name is a button that edits them.
fn notes(ui: &mut Ui, universe: &Universe) {
    const MAX_CHARACTERS: usize = 2000;
    let cut = |text: &str| text.chars().take(MAX_CHARACTERS).collect::<String>();
    let name = cut(universe.name().unwrap_or("Name it…"));
    row(ui, [(&name, NOTES)]);
    if let Some(author) = &universe.notes.author {
        ui.label(RichText::new(cut(author)).small().color(theme::AMBER));
    }
    let lines: Vec<_> = universe
        .comments()
        .iter()
        .take(MAX_COMMENT_LINES)
        .map(|line| cut(line.trim()))
        .collect();
    if !lines.is_empty() {
        let font = egui::TextStyle::Small.resolve(ui.style());
        let rows =
            (ui.available_height() - GAP_BELOW_COMMENTS) / ui.fonts_mut(|it| it.row_height(&font));
        let mut text = LayoutJob::simple(cut(&lines.join(" ")), font, theme::FAINT_TEXT, 0.0);
        text.wrap.max_rows = (rows as usize).max(1);
        ui.label(text);
    }
}
