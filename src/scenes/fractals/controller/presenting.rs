//! Turns presenting on and off, and gives the figure its part of the window.

use bevy::prelude::*;

use super::FractalSystems;
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::{Explorer, FigureArea, PresentationLayout, Presenting};
use crate::shell::ui::panel::FreeArea;
use crate::shell::ui::theme::HINTS_HEIGHT;
use crate::shell::viewport::Viewport;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FigureArea>()
        .add_message::<TogglePresenting>()
        .add_systems(FixedUpdate, toggle.in_set(FractalSystems::Present))
        .add_systems(Update, set_figure_area.run_if(in_state(SCENE)));
}

#[derive(Message, Clone)]
pub(in crate::scenes::fractals) struct TogglePresenting;

fn toggle(
    mut requests: MessageReader<TogglePresenting>,
    mut presenting: ResMut<Presenting>,
    mut explorer: Single<&mut Explorer>,
) {
    for _ in requests.read() {
        presenting.0 ^= true;
        // A presentation starts at step 0, so as not to give the result away. The editor keeps the
        // finished figure, to show each change.
        if presenting.0 && !explorer.is_editing() {
            explorer.fit_whole();
            explorer.start_over();
        }
    }
}

fn set_figure_area(
    free_area: Res<FreeArea>,
    viewport: Res<Viewport>,
    presenting: Res<Presenting>,
    mut area: ResMut<FigureArea>,
) {
    area.set_if_neq(FigureArea(match presenting.0 {
        true => PresentationLayout::new(viewport.window(), HINTS_HEIGHT).figure,
        false => free_area.0,
    }));
}
