//! The line above the maze: how far the carving is, the clock, or the finish.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Margin, RichText};

use crate::scenes::maze::SCENE;
use crate::scenes::maze::model::making::{Carving, Finished, Making};
use crate::scenes::maze::model::walker::Walker;
use crate::shell::input::touch::UsesTouch;
use crate::shell::ui::panel::FreeArea;
use crate::shell::ui::{Egui, UiSystems, numbers, theme};
use crate::shell::viewport::Viewport;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_status
            .in_set(UiSystems::Panels)
            .run_if(in_state(SCENE)),
    );
}

fn show_status(
    maze: Single<(
        &Walker,
        Option<&Carving>,
        Option<&Making>,
        Option<&Finished>,
    )>,
    (free_area, viewport, egui): (Res<FreeArea>, Res<Viewport>, Res<Egui>),
    uses_touch: Res<UsesTouch>,
) {
    let (walker, carving, making, finished) = *maze;
    let text = status(walker, carving, making, finished, *uses_touch);
    let (colour, size) = if walker.has_solved() {
        (theme::AMBER, 17.0)
    } else {
        (theme::TEXT, 15.0)
    };
    let top = viewport.to_pixel(free_area.0.center().with_y(free_area.0.max.y));
    let area = egui::Area::new("maze status".into())
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(top.to_array());
    area.interactable(false).fade_in(false).show(&egui, |ui| {
        theme::glass()
            .inner_margin(Margin::symmetric(14, 6))
            .show(ui, |ui| {
                ui.add(egui::Label::new(RichText::new(text).size(size).color(colour)).extend());
            });
    });
}

fn status(
    walker: &Walker,
    carving: Option<&Carving>,
    making: Option<&Making>,
    finished: Option<&Finished>,
    UsesTouch(uses_touch): UsesTouch,
) -> String {
    let (steps, seconds) = (numbers::counted(walker.steps(), "step"), walker.seconds());
    match (carving, finished) {
        (Some(carving), _) => format!(
            "Carving: {:.0}%",
            (100.0 * carving.carver.progress()).floor()
        ),
        (None, None) => format!("Carving: {}%", making.map_or(0, Making::percent)),
        (None, Some(finished)) if walker.has_solved() => {
            let shortest = finished.statistics.solution_length;
            format!("Solved in {seconds:.1} s and {steps}. The shortest way is {shortest}.")
        }
        _ if walker.is_on_the_clock() => format!("{seconds:.1} s · {steps}"),
        _ if uses_touch => "Swipe to walk to the red exit".into(),
        _ => "Walk to the red exit with the arrows".into(),
    }
}
