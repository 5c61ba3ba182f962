//! The fractal explorer, played through scripts.

mod editing;
mod exploring;
mod files;
mod keeping;
mod presenting;

use bevy::math::{DVec2, Vec2};
use serde_json::Value;

use super::model::{Explorer, FigureArea};
use crate::app::test_player::TestPlayer;
use crate::shell::viewport::Viewport;

/// Plays `script`, and returns one field of the report's `fractal`.
fn after(player: &mut TestPlayer, script: &str, field: &str) -> Value {
    player.play(script).report()["fractal"][field].clone()
}

/// Returns where a point of the figure's plane is in the window.
fn pixel(player: &mut TestPlayer, x: f64, y: f64) -> Vec2 {
    let area = player.play("wait:2").world().resource::<FigureArea>().0;
    let world = player.all::<Explorer>()[0]
        .to_world(area)
        .place(DVec2::new(x, y));
    player
        .world()
        .resource::<Viewport>()
        .to_pixel(world.as_vec2())
}

/// Returns the [`pixel`] of a point as a script writes it.
fn at(player: &mut TestPlayer, x: f64, y: f64) -> String {
    let Vec2 { x, y } = pixel(player, x, y);
    format!("{x},{y}")
}

/// Returns the statements of the figure on screen, on one line.
fn rule(player: &mut TestPlayer) -> String {
    let statements = after(player, "wait:2", "rule");
    let statements = statements.as_array().unwrap().iter();
    Vec::from_iter(statements.map(|it| it.as_str().unwrap())).join(", ")
}

fn assert_dimension(player: &mut TestPlayer, copies: f64, scale: f64) {
    let dimension = after(player, "wait:2", "dimension").as_f64().unwrap();
    assert!((dimension - copies.log(scale)).abs() < 1e-9, "{dimension}");
}
