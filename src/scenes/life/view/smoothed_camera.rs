//! Eases the picture towards the camera after a jump. Clicks and the report are not eased.

use bevy::prelude::*;

use crate::scenes::life::controller::camera::Following;
use crate::scenes::life::{BoardCamera, LifeBoard, SCENE, Shown};

/// The gap to the camera shrinks to 1/e in this time.
const EASING_S: f64 = 0.055;
/// The easing is slower while the camera follows a pattern that is still in view.
const FOLLOWING_EASING_S: f64 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(SCENE), |mut commands: Commands| {
        commands.remove_resource::<SmoothedCamera>()
    })
    .add_systems(Update, ease.run_if(in_state(SCENE)));
}

/// The camera that the workbench's picture is drawn through.
#[derive(Resource, Deref, PartialEq)]
pub(super) struct SmoothedCamera(BoardCamera);

fn ease(
    board: Single<(&LifeBoard, &BoardCamera), With<Shown>>,
    shown: Option<ResMut<SmoothedCamera>>,
    following: Res<Following>,
    buttons: Res<ButtonInput<MouseButton>>,
    time: Res<Time>,
    mut commands: Commands,
) {
    let (board, goal) = *board;
    let Some(mut shown) = shown else {
        return commands.insert_resource(SmoothedCamera(*goal));
    };
    let keeps_up = board
        .universe()
        .bounds()
        .is_none_or(|bounds| shown.visible().encloses(bounds));
    let easing_s = if following.0 && keeps_up {
        FOLLOWING_EASING_S
    } else {
        EASING_S
    };
    // A drag must not lag. A frame in which no time passes is a screenshot, which shows the goal.
    let jumps = buttons.get_pressed().len() > 0 || time.delta().is_zero();
    let share = if jumps {
        1.0
    } else {
        1.0 - (-time.delta_secs_f64() / easing_s).exp()
    };
    let next = shown.towards(goal, share);
    shown.set_if_neq(SmoothedCamera(next));
}
