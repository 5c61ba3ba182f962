//! Presents figures to a class.

use super::after;
use crate::scenes::fractals::SCENE;
use crate::scenes::start;

#[test]
fn presenting_starts_at_step_0_and_a_clicker_takes_the_steps() {
    let player = &mut start(SCENE);
    assert_eq!(after(player, "t", "depth"), 0);
    assert_eq!(after(player, "pagedown*3 pageup", "depth"), 2);
    assert_eq!(after(player, "escape", "presenting"), false);
    assert_eq!(player.report()["menu"], false);
}

#[test]
fn the_step_is_kept_from_figure_to_figure_only_while_presenting() {
    let player = &mut start(SCENE);
    player.play("t pagedown*2");
    for _ in 0..13 {
        assert_eq!(after(player, "right", "depth"), 2);
    }
    assert_eq!(after(player, "t right", "depth"), 5);
}
