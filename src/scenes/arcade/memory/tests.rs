//! Whole games of Memory, played with the mouse and the keys.

use std::collections::HashSet;

use proptest::prelude::*;
use serde_json::Value;

use super::model::faces::Face;
use super::model::{self, BoardSize};
use super::{Rules, SCENE};
use crate::app::test_player::TestPlayer;
use crate::scenes::{ALL, start};
use crate::shell::seed::Seed;
use crate::shell::session::Session;
use crate::shell::storage::Storage;

fn start_with(width: u32, height: u32, timed: bool) -> TestPlayer {
    let rules = Rules {
        timed,
        ..Rules::sized(Some(width), Some(height)).unwrap()
    };
    TestPlayer::start(ALL, SCENE, Default::default(), |app| {
        _ = app.insert_resource(rules)
    })
}

fn memory(player: &mut TestPlayer) -> Value {
    player.report()["memory"].take()
}

fn cards(player: &mut TestPlayer) -> Vec<Value> {
    memory(player)["cards"].as_array().unwrap().clone()
}

/// Returns a script step that clicks on each card, pair by pair.
fn clicks(player: &mut TestPlayer) -> Vec<String> {
    let mut cards = cards(player);
    cards.sort_by_key(|card| card["face"].as_u64());
    cards
        .iter()
        .map(|card| format!("click:{},{}", card["x"], card["y"]))
        .collect()
}

fn count(player: &mut TestPlayer, state: &str) -> usize {
    cards(player)
        .iter()
        .filter(|card| card["state"] == state)
        .count()
}

#[test]
fn a_perfect_game_scores_its_bonuses_and_the_time_left() {
    let mut player = start(SCENE);
    assert_eq!(memory(&mut player)["remaining_ms"], 24 * 3000);
    let script = clicks(&mut player).join(" ");
    let (first, rest) = script.split_once(' ').unwrap();
    player
        .play(first)
        .play("wait:14")
        .play(rest)
        .play("wait:120");
    // 14 ticks and 23 clicks of two ticks each are one second, and then the last card is turned.
    let left = 24 * 3000 + 12 * 3000 - 1000;
    let end = memory(&mut player);
    assert_eq!(
        (&end["outcome"], &end["remaining_ms"]),
        (&"won".into(), &left.into())
    );
    assert_eq!(end["score"], 12 * 3000 + left);
    assert_eq!(count(&mut player, "matched"), 24);
    let storage = player.world().resource::<Storage>();
    assert_eq!(
        storage.best_scores("memory-6x4-3000-600"),
        [12 * 3000 + left]
    );
}

#[test]
fn the_game_is_lost_when_the_clock_runs_out_and_enter_deals_again() {
    let mut player = start_with(2, 2, true);
    let click = clicks(&mut player);
    // A miss leaves 12 s − 0.6 s, which is 684 ticks.
    player.play(&format!("{} {} wait:679", click[0], click[2]));
    assert_eq!(memory(&mut player)["outcome"], "playing");
    player.play("wait:1").play(&click.join(" ")).play("wait:60");
    let end = memory(&mut player);
    assert_eq!(
        (&end["outcome"], &end["remaining_ms"], &end["score"]),
        (&"lost".into(), &0.into(), &(-600).into())
    );
    assert_eq!(count(&mut player, "down"), 4);
    assert_eq!(memory(player.play("enter"))["outcome"], "playing");
    assert_eq!(count(&mut player, "down"), 4);
}

#[test]
fn a_pair_shows_for_300_ms_and_a_miss_for_800() {
    let mut player = start(SCENE);
    let click = clicks(&mut player);
    for (first, second, ticks, matched) in [(0, 2, 48, 0), (0, 1, 18, 2)] {
        player.play(&format!(
            "{} {} wait:{}",
            click[first],
            click[second],
            ticks - 2
        ));
        assert_eq!(count(&mut player, "up"), 2);
        assert_eq!(count(player.play("wait:1"), "up"), 0);
        assert_eq!(count(&mut player, "matched"), matched);
    }
    assert_eq!(memory(&mut player)["score"], 3000 - 600);
}

#[test]
fn the_same_card_twice_a_gap_and_a_found_card_cost_nothing() {
    let mut player = start(SCENE);
    let (click, cards) = (clicks(&mut player), cards(&mut player));
    let between = (cards[0]["x"].as_i64().unwrap() + cards[1]["x"].as_i64().unwrap()) / 2;
    player.play(&format!(
        "{}*3 click:{between},{} click:2,2 wait:50",
        click[0], cards[0]["y"]
    ));
    assert_eq!(count(&mut player, "up"), 1);
    assert_eq!(memory(&mut player)["remaining_ms"], 72_000 - 1000);
    player.play(&format!("{1}*2 wait:52 {0} {1}", click[0], click[1]));
    assert_eq!(
        (count(&mut player, "up"), count(&mut player, "matched")),
        (0, 2)
    );
    assert_eq!(memory(&mut player)["remaining_ms"], 72_000 + 3000 - 2000);
}

#[test]
fn a_third_card_puts_the_two_away_and_starts_the_next_turn() {
    let mut player = start(SCENE);
    let click = clicks(&mut player);
    player.play(&format!("{} {} {} wait:100", click[0], click[2], click[4]));
    assert_eq!(count(&mut player, "up"), 1);
    player.play(&format!("{} {}", click[5], click[0]));
    assert_eq!(
        (count(&mut player, "up"), count(&mut player, "matched")),
        (1, 2)
    );
    assert_eq!(memory(&mut player)["score"], 3000 - 600);
}

#[test]
fn the_keyboard_alone_wins_the_largest_board() {
    let mut player = start(SCENE);
    let mut places = Vec::from_iter(cards(player.play("plus*9")).into_iter().enumerate());
    assert_eq!(places.len(), 100);
    places.sort_by_key(|(_, card)| card["face"].as_u64());
    for (place, _) in places {
        let steps = ["right ".repeat(place % 10), "down ".repeat(place / 10)].concat();
        player.play(&format!("left*9 up*9 {steps} enter"));
    }
    let end = memory(&mut player);
    assert_eq!(
        (&end["outcome"], &end["misses"]),
        (&"won".into(), &0.into())
    );
}

#[test]
fn an_untimed_game_waits_for_ever() {
    let mut player = start_with(2, 2, false);
    let script = clicks(&mut player).join(" ");
    assert_eq!(memory(player.play("wait:800"))["remaining_ms"], Value::Null);
    assert_eq!(memory(player.play(&script))["outcome"], "won");
}

#[test]
fn a_pause_stops_the_clock_and_the_cards() {
    let mut player = start(SCENE);
    let click = clicks(&mut player);
    player.play(&format!("p {} enter wait:60", click[0]));
    assert_eq!(count(&mut player, "up"), 0);
    assert_eq!(memory(&mut player)["remaining_ms"], 72_000);
}

#[test]
fn a_click_on_the_size_that_is_already_chosen_keeps_the_game() {
    let mut player = start_with(10, 2, false);
    player.play("enter tab wait:3");
    player
        .click_along("Width", 0.999)
        .click_along("Height", 0.001);
    assert_eq!(count(player.play("wait:2"), "up"), 1);
}

#[test]
fn a_reload_keeps_the_size_and_the_choice_of_clock() {
    let folder = tempfile::tempdir().unwrap();
    let open_tab = |is_reload| {
        TestPlayer::start(ALL, SCENE, Default::default(), |app| {
            app.insert_resource(Session::new(Some(folder.path().into()), is_reload));
        })
    };
    open_tab(false).play("plus t").quit();
    let mut reloaded = open_tab(true);
    assert_eq!(cards(&mut reloaded).len(), 8 * 4);
    assert_eq!(memory(&mut reloaded)["remaining_ms"], Value::Null);
}

#[test]
fn every_card_can_be_clicked_in_any_window_with_the_panel_open() {
    for window in ["resize:800x600", "resize:600x1000", "scale:2"] {
        let mut player = start_with(10, 3, true);
        let script = clicks(player.play(&format!("{window} tab wait:3"))).join(" ");
        assert_eq!(memory(player.play(&script))["outcome"], "won", "{window}");
    }
}

#[test]
fn all_fifty_faces_differ_in_shape_even_when_small() {
    let draw = |face: Face| (face.name(), face.figure().coverage(32, 0.9).values);
    let faces = Vec::from_iter((0..Face::COUNT).map(Face).map(draw));
    assert_eq!(
        faces
            .iter()
            .map(|face| face.0)
            .collect::<HashSet<_>>()
            .len(),
        50
    );
    let mut alike = Vec::new();
    for (place, (name, shape)) in faces.iter().enumerate() {
        for (other_name, other) in &faces[..place] {
            let ink = |merge: fn(f32, f32) -> f32| -> f32 {
                shape.iter().zip(other).map(|(a, b)| merge(*a, *b)).sum()
            };
            if 3.0 * ink(f32::min) >= 2.0 * ink(f32::max) {
                alike.push((name, other_name));
            }
        }
    }
    assert!(alike.is_empty(), "{alike:?}");
}

proptest! {
    #![proptest_config(crate::seeded_cases(100))]

    #[test]
    fn an_even_board_deals_each_of_its_faces_twice(width in 2..=10_u32, height in 2..=10_u32, seed: u64) {
        let size = BoardSize::new(width, height);
        prop_assert_eq!(size.is_ok(), width * height % 2 == 0);
        let Ok(size) = size else { return Ok(()) };
        let cards = model::deal(size, &mut Seed(seed).stream("cards"));
        prop_assert_eq!(cards.len() as u32, width * height);
        for card in &cards {
            prop_assert_eq!(cards.iter().filter(|other| other.face == card.face).count(), 2);
            prop_assert_eq!(size.slot_at(size.centre_of(card.slot)), Some(card.slot));
        }
    }
}
