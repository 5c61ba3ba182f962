//! The Life board as the whole program shows it, in the workbench and on the lake.

use image::{Rgb, RgbImage};
use serde_json::{Value, json};

use crate::program::{frame, headless, report};

const WINDOW: [f64; 2] = [1280.0, 720.0];

/// Returns the middle of a cell in logical pixels. It uses the report's `view`, and on the lake also
/// the perspective that `board` describes.
fn middle(report: &Value, cell: [i64; 2]) -> [f64; 2] {
    let number = |value: &Value| value.as_f64().unwrap();
    let (view, board) = (&report["life"]["view"], &report["storm"]["board"]);
    let [x, y] = [0, 1].map(|axis| {
        (cell[axis] as f64 - number(&view[["x", "y"][axis]]) + 0.5) * number(&view["cell_px"])
    });
    if board.is_null() {
        return [x + WINDOW[0] / 2.0, y + WINDOW[1] / 2.0];
    }
    let [vanishing_x, vanishing_y] = [0, 1].map(|axis| number(&board["vanishing_point"][axis]));
    let [near, far] = ["near_y", "far_y"].map(|edge| vanishing_y - number(&board[edge]));
    let distance = 1.0 + (near / far - 1.0) * (0.5 - y / number(&board["depth_px"]));
    [
        vanishing_x + x / number(&board["near_scale"]) / distance,
        WINDOW[1] - vanishing_y + near / distance,
    ]
}

fn colour_of(picture: &RgbImage, report: &Value, cell: [i64; 2]) -> Rgb<u8> {
    let [x, y] =
        middle(report, cell).map(|along| (along * f64::from(picture.width()) / WINDOW[0]) as u32);
    *picture.get_pixel(x, y)
}

fn cells(life: &Value) -> Vec<[i64; 2]> {
    serde_json::from_value(life["cells"].clone()).unwrap()
}

fn brightness(Rgb(channels): Rgb<u8>) -> u32 {
    channels.into_iter().map(u32::from).sum()
}

#[test]
fn classic_is_black_on_white_and_exact_a_trillion_cells_out_at_scale_2() {
    let (picture, report) = frame(
        "life glider --classic",
        "scale:2 space g type:4e12 enter f right-drag:600,300,637,311",
    );
    let (life, alive) = (&report["life"], cells(&report["life"]));
    assert_eq!(life["bounds"]["x"], 1_000_000_000_000_i64);
    for (dx, dy) in (-3..=3).flat_map(|dx| (-3..=3).map(move |dy| (dx, dy))) {
        let cell = [alive[0][0] + dx, alive[0][1] + dy];
        let expected = if alive.contains(&cell) { 0 } else { 255 };
        assert_eq!(
            colour_of(&picture, &report, cell),
            Rgb([expected; 3]),
            "{cell:?}"
        );
    }
    assert!(picture.pixels().any(|&pixel| pixel == Rgb([190, 180, 170])));
}

#[test]
fn far_out_a_stream_of_gliders_is_still_a_line() {
    let (picture, report) = frame("life gosper-gun", "space g type:1e9 enter f");
    assert_eq!(report["life"]["cell_entities"], 0);
    let shade = |cell| brightness(colour_of(&picture, &report, cell));
    // Gliders go a cell diagonally in four generations, so the stream is 250 million long.
    for along in [30_000_000, 120_000_000, 220_000_000] {
        assert!(shade([along, along]) > shade([along, along + 20_000_000]) + 100);
    }
}

#[test]
fn a_bad_pattern_or_rule_is_named_before_any_window_opens() {
    let fails = |arguments, status, cause| {
        let run = headless(arguments, "n").assert().code(status);
        assert!(String::from_utf8_lossy(&run.get_output().stderr).contains(cause));
    };
    fails("life missing.rle", 1, "missing.rle");
    fails("--life missing.rle", 1, "missing.rle");
    fails("life --rule Codd", 2, "Codd");
    fails("life gosper-gun --rule B3/S23:T10,10", 1, "does not fit");
}

#[test]
fn l_shows_the_board_running_and_hides_it_again() {
    assert!(report("storm", "wait:9").get("life").is_none());
    assert_eq!(report("storm", "l wait:58")["life"]["generation"], 10);
    assert!(report("storm", "l wait:9 l").get("life").is_none());
}

#[test]
fn k_pauses_the_lake_n_steps_it_and_shift_drag_draws_on_it() {
    let report = report("--life block", "k n*3 wait:30 shift+drag:300,560,400,560");
    let life = &report["life"];
    assert_eq!(life["generation"], 3);
    let stroke: Vec<_> = cells(life).into_iter().filter(|cell| cell[0] < 0).collect();
    assert!(
        stroke
            .windows(2)
            .all(|pair| pair[1] == [pair[0][0] + 1, pair[0][1]])
    );
    for (cell, [x, y]) in [
        (stroke[0], [300.0, 560.0]),
        (stroke[stroke.len() - 1], [400.0, 560.0]),
    ] {
        let away = |[dx, dy]: [i64; 2]| {
            let middle = middle(&report, [cell[0] + dx, cell[1] + dy]);
            [(middle[0] - x).abs(), (middle[1] - y).abs()]
        };
        assert!(
            [[-1, 0], [1, 0]]
                .map(away)
                .iter()
                .all(|beside| beside[0] >= away([0, 0])[0])
        );
        assert!(
            [[0, -1], [0, 1]]
                .map(away)
                .iter()
                .all(|beside| beside[1] >= away([0, 0])[1])
        );
    }
}

#[test]
fn a_bolt_seeds_cells_where_it_strikes_the_water_and_none_on_land() {
    let after = |click: &str| report("--life block --trees 0", &format!("k {click} wait:30"));
    let struck = after("click:400,560");
    assert_eq!(struck["storm"]["last_bolt"]["hit"], "water");
    let seeded: Vec<_> = cells(&struck["life"])
        .into_iter()
        .filter(|cell| cell[0] < 0)
        .collect();
    assert!(seeded.len() >= 5);
    for cell in seeded {
        let [at, next] = [0, 1].map(|step| middle(&struck, cell.map(|along| along + step)));
        let rows_away = (at[1] - 560.0) / (next[1] - at[1]);
        assert!(rows_away.abs() < 5.5 && (at[0] - 400.0).abs() < 50.0);
    }
    assert_eq!(after("click:400,710")["life"]["population"], 4);
}

#[test]
fn a_gun_plants_a_forest_and_a_still_life_none() {
    let trees = |pattern| {
        let report = report(
            &format!("--life {pattern} --trees 0 --strength 0"),
            "wait:1800",
        );
        report["storm"]["trees"].as_array().unwrap().len()
    };
    assert!(trees("gosper-gun") >= 5);
    assert_eq!(trees("block"), 0);
}

#[test]
fn the_board_goes_with_the_player_both_ways() {
    let moved = json!({"x": 1, "y": 1, "width": 3, "height": 3});
    assert_eq!(report("--life glider", "k n*4 2")["life"]["bounds"], moved);
    let back = report("life glider", "space n*4 1 l k");
    assert_eq!(
        (&back["life"]["bounds"], &back["life"]["cell_entities"]),
        (&moved, &json!(5))
    );
}

#[test]
fn cells_stand_out_from_the_lake_in_both_looks() {
    for look in ["", "--classic"] {
        let (picture, report) = frame(&format!("--life pond --trees 0 {look}"), "k wait:2");
        let shade = |cell| brightness(colour_of(&picture, &report, cell));
        let dimmest = cells(&report["life"]).into_iter().map(shade).min().unwrap();
        assert!(dimmest > shade([1, 2]) + 150, "{look}");
    }
}

#[test]
fn a_pattern_dropped_on_the_storm_shows_on_the_lake() {
    let folder = tempfile::tempdir().unwrap();
    let far_glider = "#CXRLE Pos=9000,9000\nbo$2bo$3o!";
    std::fs::write(folder.path().join("far.rle"), far_glider).unwrap();
    let mut command = headless("--report -", "drop:far.rle wait:4");
    let run = command.current_dir(&folder).assert().success();
    let report: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!(report["life"]["population"], 5);
    assert_eq!(report["life"]["cell_entities"], 5);
}

#[test]
fn a_rule_from_the_command_line_outlasts_a_library_piece_but_does_not_bind_a_paste() {
    let placed = report("life --rule HighLife", "c l type:glider shift+enter enter");
    assert_eq!(placed["life"]["rule"], "B36/S23");
    let pasted = report(
        "life --rule HighLife",
        "l type:pulsar enter ctrl+c c ctrl+v enter",
    );
    assert_eq!(pasted["life"]["rule"], "B3/S23");
}
