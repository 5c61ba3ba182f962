//! Shows the status line above the maze: how far the carving is, or the clock.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Margin, RichText};

use crate::scenes::maze::SCENE;
use crate::scenes::maze::controller::actions::WALK;
use crate::scenes::maze::model::best_time::{Arrival, BestTime};
use crate::scenes::maze::model::carving::{CarvedMaze, Carving};
use crate::scenes::maze::model::walker::Walker;
use crate::shell::input::touch::UsesTouch;
use crate::shell::ui::panel::FreeArea;
use crate::shell::ui::{Egui, UiSystems, theme};
use crate::shell::viewport::Viewport;
use crate::support::words;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_status
            .in_set(UiSystems::Panels)
            .run_if(in_state(SCENE)),
    );
}

fn show_status(
    maze: Single<(&Walker, &BestTime, Option<&Carving>, Has<CarvedMaze>), Without<Arrival>>,
    free_area: Res<FreeArea>,
    viewport: Res<Viewport>,
    egui: Res<Egui>,
    uses_touch: Res<UsesTouch>,
) {
    let (walker, best, carving, has_maze) = *maze;
    if carving.is_none() && !has_maze {
        // The shell shows the progress of a maze that is carved in the background.
        return;
    }
    let text = status(walker, best, carving, *uses_touch);
    let top = viewport.to_pixel(free_area.0.center().with_y(free_area.0.max.y));
    let area = egui::Area::new("maze status".into())
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(top.to_array());
    area.interactable(false).fade_in(false).show(&egui, |ui| {
        theme::glass()
            .inner_margin(Margin::symmetric(14, 6))
            .show(ui, |ui| {
                ui.add(
                    egui::Label::new(RichText::new(text).size(15.0).color(theme::TEXT)).extend(),
                );
            });
    });
}

fn status(
    walker: &Walker,
    best: &BestTime,
    carving: Option<&Carving>,
    UsesTouch(uses_touch): UsesTouch,
) -> String {
    let (steps, seconds) = (words::counted(walker.steps(), "step"), walker.seconds());
    let best = best.seconds.map(|best| format!(" · best {best:.1} s"));
    let best = best.unwrap_or_default();
    match carving {
        Some(carving) => format!(
            "Carving: {:.0}%",
            (100.0 * carving.carver.progress()).floor()
        ),
        _ if walker.is_on_the_clock() => format!("{seconds:.1} s · {steps}{best}"),
        _ if uses_touch => format!("Swipe to walk to the red exit{best}"),
        _ => format!("Walk to the red exit with {}, or click{best}", WALK.key()),
    }
}
