//! The line above the maze: how far the carving is, or the clock.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Margin, RichText};

use crate::scenes::maze::SCENE;
use crate::scenes::maze::model::finish::{BestTime, Finish};
use crate::scenes::maze::model::making::{Carving, Making};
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
    maze: Single<(&Walker, &BestTime, Option<&Carving>, Option<&Making>), Without<Finish>>,
    (free_area, viewport, egui): (Res<FreeArea>, Res<Viewport>, Res<Egui>),
    uses_touch: Res<UsesTouch>,
) {
    let (walker, best, carving, making) = *maze;
    let text = status(walker, best, carving, making, *uses_touch);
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
    making: Option<&Making>,
    UsesTouch(uses_touch): UsesTouch,
) -> String {
    let (steps, seconds) = (words::counted(walker.steps(), "step"), walker.seconds());
    let best = best.seconds.map(|best| format!(" · best {best:.1} s"));
    let best = best.unwrap_or_default();
    match (carving, making) {
        (Some(carving), _) => format!(
            "Carving: {:.0}%",
            (100.0 * carving.carver.progress()).floor()
        ),
        (None, Some(making)) => format!("Carving: {}%", making.percent()),
        _ if walker.is_on_the_clock() => format!("{seconds:.1} s · {steps}{best}"),
        _ if uses_touch => format!("Swipe to walk to the red exit{best}"),
        _ => format!("Walk to the red exit with the arrows, or click{best}"),
    }
}
