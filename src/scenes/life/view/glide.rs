//! Lets the picture glide to where the camera has jumped. Clicks and the report go by the camera.

use bevy::prelude::*;

use crate::scenes::life::controller::camera::Following;
use crate::scenes::life::{BoardCamera, LifeBoard, SCENE, Shown};

/// The time in which the gap closes to 1/e.
const GLIDE_S: f64 = 0.055;
const FOLLOWING_GLIDE_S: f64 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(SCENE), |mut commands: Commands| {
        commands.remove_resource::<Glide>()
    })
    .add_systems(Update, glide.run_if(in_state(SCENE)));
}

/// The camera that the workbench's picture is drawn through.
#[derive(Resource, Deref, PartialEq)]
pub(super) struct Glide(BoardCamera);

fn glide(
    board: Single<(&LifeBoard, &BoardCamera), With<Shown>>,
    shown: Option<ResMut<Glide>>,
    (following, buttons, time): (Res<Following>, Res<ButtonInput<MouseButton>>, Res<Time>),
    mut commands: Commands,
) {
    let (board, goal) = *board;
    let Some(mut shown) = shown else {
        return commands.insert_resource(Glide(*goal));
    };
    let keeps_up = board
        .universe()
        .bounds()
        .is_none_or(|bounds| shown.visible().encloses(bounds));
    let glide_s = if following.0 && keeps_up {
        FOLLOWING_GLIDE_S
    } else {
        GLIDE_S
    };
    // A drag must not lag, and a frame outside time is a screenshot, which wants the glide's end.
    let jumps = buttons.get_pressed().len() > 0 || time.delta().is_zero();
    let share = if jumps {
        1.0
    } else {
        1.0 - (-time.delta_secs_f64() / glide_s).exp()
    };
    let next = shown.towards(goal, share);
    shown.set_if_neq(Glide(next));
}
