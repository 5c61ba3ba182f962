//! Plays the fractal explorer.

use serde_json::json;

use super::after;
use crate::app::test_player::TestPlayer;
use crate::geometry::fractal::zoom::Placement;
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::Explorer;
use crate::scenes::start;

fn placement(player: &mut TestPlayer) -> Placement {
    player.play("wait:90").all::<Explorer>()[0]
        .zoom
        .shown_placement()
}

#[test]
fn up_and_down_change_the_depth_within_its_limits() {
    let player = &mut start(SCENE);
    assert_eq!(after(player, "down*20", "depth"), 0);
    assert_eq!(after(player, "up*3", "depth"), 3);
    assert_eq!(after(player, "right*4 up*20", "depth"), 14);
}

#[test]
fn left_right_and_m_go_round_the_figures_and_their_methods() {
    let player = &mut start(SCENE);
    let methods = ["m"; 3].map(|key| after(player, key, "method"));
    assert_eq!(methods, ["pascal", "chaos", "midpoints"]);
    let names = ["right"; 13].map(|key| after(player, key, "name"));
    assert_eq!(
        names,
        [
            "koch",
            "koch-curve",
            "displacement",
            "pythagoras",
            "carpet",
            "cantor",
            "dragon",
            "hilbert",
            "levy",
            "gosper",
            "fern",
            "plant",
            "sierpinski"
        ]
    );
}

#[test]
fn a_step_takes_time_to_be_drawn() {
    let mut player = start(SCENE);
    let built = player.play("down wait:25").all::<Explorer>()[0].shown_depth();
    assert!(6.0 < built && built < 7.0);
    assert_eq!(
        player.play("wait:60").all::<Explorer>()[0].shown_depth(),
        6.0
    );
}

#[test]
fn space_builds_the_figure_again_and_pause_holds_it() {
    let player = &mut start(SCENE);
    assert_eq!(after(player, "down*4 space", "depth"), 0);
    assert_eq!(after(player, "wait:60 p wait:200", "depth"), 1);
    assert_eq!(after(player, "p wait:400", "depth"), 3);
}

#[test]
fn the_wheel_goes_to_a_googol_and_back_to_the_same_place() {
    let player = &mut start(SCENE);
    let before = placement(player.play("right drag:400,300,450,320"));
    assert_eq!(
        after(
            player,
            "scroll:300,200,500 scroll:700,500,500",
            "zoom_log10"
        ),
        json!(100.0)
    );
    // 3 to the power of 210 is the nearest to a googol.
    assert_eq!(player.report()["fractal"]["depth_in_view"], 5 + 210);
    assert_eq!(
        after(player, "scroll:100,600,-1000", "zoom_log10"),
        json!(0.0)
    );
    assert!(placement(player).offset.distance(before.offset) < 1e-9);
}

#[test]
fn z_dives_until_it_is_pressed_again_and_f_fits() {
    let player = &mut start(SCENE);
    let reached = after(player, "z wait:120 z", "zoom_log10");
    assert!(reached.as_f64().unwrap() > 0.5);
    assert_eq!(after(player, "wait:30", "zoom_log10"), reached);
    assert_eq!(after(player, "f", "zoom_log10"), json!(0.0));
}

#[test]
fn the_zoom_on_the_storms_figures_has_an_end() {
    assert_eq!(
        after(
            &mut start(SCENE),
            "right*4 scroll:400,300,500",
            "zoom_log10"
        ),
        json!(2.0)
    );
}
