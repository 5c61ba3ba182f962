//! Turns presenting on and off, and gives the figure its part of the window.

use bevy::prelude::*;

use super::FractalSystems;
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::{Board, Explorer, Presenting, Stage};
use crate::shell::ui::panel::FreeArea;
use crate::shell::viewport::Viewport;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stage>()
        .add_message::<TogglePresenting>()
        .add_systems(
            FixedUpdate,
            toggle
                .before(FractalSystems::Explore)
                .run_if(in_state(SCENE)),
        )
        .add_systems(Update, set_stage.run_if(in_state(SCENE)));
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
        // The finished figure would give the end away. An editor needs it to see its changes.
        if presenting.0 && !explorer.is_editing() {
            explorer.fit_whole();
            explorer.start_over();
        }
    }
}

fn set_stage(
    (free_area, viewport, presenting): (Res<FreeArea>, Res<Viewport>, Res<Presenting>),
    mut stage: ResMut<Stage>,
) {
    stage.set_if_neq(Stage(match presenting.0 {
        true => Board::new(viewport.window()).figure,
        false => free_area.0,
    }));
}
