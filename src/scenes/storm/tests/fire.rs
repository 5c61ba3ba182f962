//! Fire, falling and growing back.

use super::*;
use crate::scenes::storm::controller::weather::ChangeWeather;
use crate::scenes::storm::model::fire::Burning;
use crate::scenes::storm::model::tree::Stump;

/// A row of trees, with the middle one struck and burning.
fn fire_in_a_row(weather: Held) -> (TestPlayer, f32) {
    let mut game = storm(0, weather);
    for x in (400..=880).step_by(40) {
        game.play(&format!("right-click:{x},650"));
    }
    let middle = game.play("wait:70").trees().remove(6);
    assert_eq!(game.strike(&middle).all::<Burning>().len(), 1);
    (game, middle.root.x)
}

#[test]
fn fire_spreads_downwind() {
    for wind in [-15.0, 15.0] {
        let (mut game, start_x) = fire_in_a_row(Held {
            wind: Some(wind),
            ..STILL
        });
        let scorched = game
            .play("wait:400")
            .trees()
            .into_iter()
            .filter(|tree| tree.charring > 0.0);
        let downwind: Vec<_> = scorched
            .map(|tree| (tree.root.x - start_x) * wind.signum())
            .collect();
        assert!(
            downwind.len() > 2 && downwind.iter().all(|&way| way >= 0.0),
            "{downwind:?}"
        );
    }
}

#[test]
fn rain_puts_a_fire_out_and_the_tree_stands() {
    let (mut game, _) = fire_in_a_row(STILL);
    game.world().write_message(ChangeWeather::Hold(Held {
        rain: Some(1.0),
        ..STILL
    }));
    assert!(game.play("wait:600").all::<Burning>().is_empty());
    assert_eq!(game.trees().len(), 13);
}

#[test]
fn fourth_strike_fells_a_tree_and_a_sapling_takes_its_place() {
    let mut game = storm(1, STILL);
    let tree = game.trees().remove(0);
    assert_eq!(
        game.strike(&tree).strike(&tree).strike(&tree).trees()[0].lives,
        1
    );
    assert!(game.strike(&tree).trees().is_empty());
    assert_eq!(game.all::<Stump>().len(), 1);

    let sapling = game.play("wait:730").trees().remove(0);
    assert!(sapling.lives == 4 && (sapling.root.x - tree.root.x).abs() < 20.0);
    assert!(game.all::<Stump>().is_empty());
}
