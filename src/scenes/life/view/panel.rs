//! The workbench's panel. Each control sends the same message as its key.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Button, RichText, Ui};

use super::rule_box::RuleBox;
use super::state_palette;
use crate::automaton::{Bundled, Turn, Universe};
use crate::scenes::life::controller::camera::{Following, MoveCamera};
use crate::scenes::life::controller::census::AskCensus;
use crate::scenes::life::controller::ghost::HandleGhost;
use crate::scenes::life::controller::keys::Dialog;
use crate::scenes::life::controller::search::AskSearch;
use crate::scenes::life::controller::tasks::BoardTask;
use crate::scenes::life::controller::theme::ChooseTheme;
use crate::scenes::life::model::pace::Speed;
use crate::scenes::life::model::theme::Theme;
use crate::scenes::life::model::tool::{PasteMode, Pen, Tool};
use crate::scenes::life::{Action, Edit, LifeBoard, Pace, Playback, RuleSearch, SCENE};
use crate::shell::file_dialog::FileDialog;
use crate::shell::ui::panel::Panel;
use crate::shell::ui::{UiSystems, theme};

/// The slider stops at 2^24 generations a step. The + key goes on.
const SLIDER_RUNGS: usize = 30;
/// Of a file's comments, so many lines are shown.
const COMMENT_LINES: usize = 40;
const BUTTON_HEIGHT: f32 = 22.0;
/// A button takes the first that fits.
const BUTTON_TEXT_SIZES: [f32; 3] = [13.0, 12.0, 11.0];
/// What the comments leave free below them.
const ROOM_BELOW: f32 = 28.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Panels).run_if(in_state(SCENE)),
    );
}

/// A button: its words, its key, and what it sends if it can be pressed.
type Choice<'a, M> = (&'a str, &'static str, Option<M>);

/// What the controls show.
#[derive(SystemParam)]
struct Workbench<'w, 's> {
    board: Single<'w, 's, &'static LifeBoard>,
    pace: Res<'w, Pace>,
    tool: Res<'w, Tool>,
    pen: Res<'w, Pen>,
    rules: Res<'w, RuleSearch>,
    mode: Res<'w, PasteMode>,
    following: Res<'w, Following>,
    theme: Res<'w, Theme>,
}

fn show(
    mut panel: Panel,
    now: Workbench,
    mut actions: MessageWriter<Action>,
    mut dialogs: MessageWriter<Dialog>,
    mut file_dialogs: MessageWriter<FileDialog>,
    mut themes: MessageWriter<ChooseTheme>,
    mut rule_box: Local<RuleBox>,
) {
    panel.show(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        let request = files(ui);
        ui.add_space(2.0);
        actions.write_batch(time(ui, &now.pace).map(Action::Playback));
        match request.or(jumps_and_view(ui, &now.following)) {
            Some(Request::File(it)) => drop(file_dialogs.write(it)),
            Some(Request::Playback(it)) => drop(actions.write(Action::Playback(it))),
            Some(Request::MoveCamera(it)) => drop(actions.write(Action::MoveCamera(it))),
            Some(Request::Dialog(dialog)) => drop(dialogs.write(dialog)),
            None => {}
        }

        theme::section(ui, "Edit");
        actions.write_batch(editing(ui, &now.board, &now.tool));
        actions.write_batch(match now.tool.ghost {
            Some(_) => ghost(ui, *now.mode).map(Action::HandleGhost),
            None => selection(ui, &now.board).map(Action::Edit),
        });

        let rule = now.board.universe().rule();
        if rule.states() > 2 {
            let colours = now.theme.palette().of_states(rule);
            let state = state_palette::show(ui, rule, &colours, now.pen.state_under(rule));
            actions.write_batch(state.map(Edit::ChooseState).map(Action::Edit));
        }

        theme::section(ui, "Rule and theme");
        let chosen = rule_box.show(ui, rule, &now.rules.finder(&now.board));
        actions.write_batch(chosen.map(Edit::SetRule).map(Action::Edit));
        if let Some(example) = Bundled::example_of(rule) {
            let open = Some(super::library::open(example));
            actions.write_batch(
                row(ui, [("Open an example", "The library, L, has more", open)]).map(Action::Edit),
            );
        }

        themes.write_batch(theme_list(ui, &now.theme));

        theme::section(ui, "Pattern");
        actions.write_batch(studies(ui));
        dialogs.write_batch(notes(ui, now.board.universe()));
    });
}

/// Buttons of equal width across the panel. Gives what the pressed one sends.
fn row<M, const N: usize>(ui: &mut Ui, choices: [Choice<M>; N]) -> Option<M> {
    let width = ((ui.available_width() + ui.spacing().item_spacing.x) / N as f32
        - ui.spacing().item_spacing.x)
        .floor()
        .max(0.0);
    let press = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 1.0;
        choices
            .into_iter()
            .fold(None, |pressed, (words, key, message)| {
                let size = text_size(ui, words, width);
                let button = Button::new(RichText::new(words).size(size)).truncate();
                let response = ui
                    .add_enabled_ui(message.is_some(), |ui| {
                        ui.add_sized([width, theme::target_height(ui, BUTTON_HEIGHT)], button)
                    })
                    .inner;
                pressed.or(message.filter(|_| response.on_hover_text(key).clicked()))
            })
    };
    ui.horizontal(press).inner
}

fn text_size(ui: &Ui, words: &str, width: f32) -> f32 {
    let fits = |&size: &f32| theme::text_width(ui.ctx(), words, size) + 4.0 <= width;
    let size = BUTTON_TEXT_SIZES.into_iter().find(fits);
    size.unwrap_or(BUTTON_TEXT_SIZES[0])
}

fn files(ui: &mut Ui) -> Option<Request> {
    let choices = [
        ("Library", "L", Some(Request::Dialog(Dialog::Library))),
        ("Open", "Ctrl+O", Some(Request::File(FileDialog::Open))),
        ("Save", "Ctrl+S", Some(Request::File(FileDialog::Save))),
    ];
    row(ui, choices)
}

fn time(ui: &mut Ui, pace: &Pace) -> Option<Playback> {
    let pressed = row(
        ui,
        [
            ("Back", "Comma", Some(Playback::StepBack)),
            (
                if pace.is_running() { "Pause" } else { "Run" },
                "Space",
                Some(Playback::RunOrPause),
            ),
            ("Step", "N", Some(Playback::Step)),
        ],
    );
    let mut rung = pace.speed.rung();
    let moved = theme::slider(
        ui,
        "Speed",
        pace.speed.to_string(),
        &mut rung,
        0..=SLIDER_RUNGS,
    );
    pressed.or(moved.then(|| Playback::SetSpeed(Speed::at_rung(rung))))
}

enum Request {
    Playback(Playback),
    MoveCamera(MoveCamera),
    Dialog(Dialog),
    File(FileDialog),
}

fn jumps_and_view(ui: &mut Ui, following: &Following) -> Option<Request> {
    let look = |look| Some(Request::MoveCamera(look));
    let follow = if following.0 { "Stay" } else { "Follow" };
    let choices = [
        ("Reset", "Home", Some(Request::Playback(Playback::Reset))),
        ("Go to", "G", Some(Request::Dialog(Dialog::GoTo))),
        ("Fit", "F", look(MoveCamera::Fit)),
        (follow, "A", look(MoveCamera::ToggleFollowing)),
    ];
    row(ui, choices)
}

fn editing(ui: &mut Ui, board: &LifeBoard, tool: &Tool) -> Option<Action> {
    let edit = |edit, is_possible: bool| is_possible.then_some(Action::Edit(edit));
    let task = |task, is_possible: bool| is_possible.then_some(Action::BoardTask(task));
    let has_selection = board.selection().is_some();
    let turn = |turn| edit(Edit::Turn(turn), has_selection || tool.ghost.is_some());
    let pressed = [
        row(
            ui,
            [
                ("Undo", "Ctrl+Z", edit(Edit::Undo, board.can_undo())),
                ("Redo", "Ctrl+Y", edit(Edit::Redo, board.can_redo())),
                ("Clear", "C", edit(Edit::Clear, true)),
                ("Soup", "R", edit(Edit::Soup, true)),
            ],
        ),
        row(
            ui,
            [
                (
                    "Cut",
                    "Ctrl+X, after Shift+drag",
                    task(BoardTask::Cut, has_selection),
                ),
                ("Copy", "Ctrl+C", task(BoardTask::Copy, true)),
                ("Paste", "Ctrl+V", task(BoardTask::Paste, true)),
            ],
        ),
        row(
            ui,
            [
                (
                    "Rotate",
                    "] clockwise, [ anticlockwise",
                    turn(Turn::Clockwise),
                ),
                ("Flip X", "X", turn(Turn::FlipLeftRight)),
                ("Flip Y", "Y", turn(Turn::FlipTopBottom)),
            ],
        ),
    ];
    pressed.into_iter().flatten().next()
}

fn ghost(ui: &mut Ui, mode: PasteMode) -> Option<HandleGhost> {
    let mode = format!("As {}", mode.name());
    let choices = [
        (
            "Phase",
            "E, and W for the one before",
            Some(HandleGhost::NextPhase),
        ),
        ("Stamp", "V, or Shift+click", Some(HandleGhost::Stamp)),
        (&*mode, "O: or, xor, copy", Some(HandleGhost::NextMode)),
    ];
    row(ui, choices)
}

fn selection(ui: &mut Ui, board: &LifeBoard) -> Option<Edit> {
    let edit = |edit| board.selection().map(|_| edit);
    let advance = |is_inside| edit(Edit::Advance { is_inside });
    let choices = [
        ("Step in", "J advances only the selection", advance(true)),
        (
            "Step out",
            "K advances all but the selection",
            advance(false),
        ),
        (
            "Crop",
            "B erases all but the selection",
            edit(Edit::EraseOutside),
        ),
    ];
    row(ui, choices)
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

fn studies(ui: &mut Ui) -> Option<Action> {
    let choices = [
        (
            "Identify",
            "I, of the selection if there is one",
            Some(Action::BoardTask(BoardTask::Identify)),
        ),
        (
            "Census",
            "M lists the objects",
            Some(Action::AskCensus(AskCensus::Take)),
        ),
        (
            "Search",
            "Z runs random soups",
            Some(Action::AskSearch(AskSearch::StartOrStop)),
        ),
    ];
    row(ui, choices)
}

/// What the pattern's file says about it. Its name is a button that edits all of that.
fn notes(ui: &mut Ui, universe: &Universe) -> Option<Dialog> {
    const MAX_CHARACTERS: usize = 2000;
    let cut = |text: &str| text.chars().take(MAX_CHARACTERS).collect::<String>();
    let name = cut(universe.name().unwrap_or("Name it…"));
    let pressed = row(
        ui,
        [(
            &*name,
            "Ctrl+E edits the name and comments",
            Some(Dialog::Notes),
        )],
    );
    if let Some(author) = &universe.notes.author {
        ui.label(RichText::new(cut(author)).small().color(theme::AMBER));
    }
    let lines: Vec<_> = universe
        .comments()
        .iter()
        .take(COMMENT_LINES)
        .map(|line| cut(line.trim()))
        .collect();
    if !lines.is_empty() {
        let font = egui::TextStyle::Small.resolve(ui.style());
        let rows = (ui.available_height() - ROOM_BELOW) / ui.fonts_mut(|it| it.row_height(&font));
        let mut text = LayoutJob::simple(cut(&lines.join(" ")), font, theme::FAINT_TEXT, 0.0);
        text.wrap.max_rows = (rows as usize).max(1);
        ui.label(text);
    }
    pressed
}
