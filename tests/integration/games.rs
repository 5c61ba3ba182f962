//! DumbFire and Memory from the command line: flags, files, pictures and sound.

use std::fs;

use serde_json::Value;
use tempfile::tempdir;

use crate::program::{frame, headless, report};

fn refusal(arguments: &str, config: &str, status: i32) -> String {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("cardconfig.ini"), config).unwrap();
    let run = headless(arguments, "wait:1")
        .current_dir(&folder)
        .assert()
        .code(status);
    String::from_utf8_lossy(&run.get_output().stderr).into_owned()
}

#[test]
fn memory_takes_its_rules_from_a_cardconfig_and_flags_override_it() {
    let folder = tempdir().unwrap();
    let config = "[DEFAULT]\r\nWidth = 5\r\nheight: 3\r\n; in ms\r\nbonustime = 2000\r\npenaltytime = 250\r\n";
    fs::write(folder.path().join("cardconfig.ini"), config).unwrap();
    // The first two cards differ with this seed.
    let mut command = headless(
        "memory --config cardconfig.ini --height 2 --seed 1 --report -",
        "enter right enter wait:54",
    );
    let run = command.current_dir(&folder).assert().success();
    let memory = &serde_json::from_slice::<Value>(&run.get_output().stdout).unwrap()["memory"];
    assert_eq!(memory["cards"].as_array().unwrap().len(), 10);
    assert_ne!(memory["cards"][0]["face"], memory["cards"][1]["face"]);
    assert_eq!(memory["remaining_ms"], 10 * 2000 - 250 - 1000);
}

#[test]
fn a_board_that_cannot_be_dealt_is_refused_with_the_reason() {
    let from_file = "memory --config cardconfig.ini";
    for (arguments, config, status, message) in [
        (
            "memory --width 3 --height 5",
            "",
            2,
            "15 cards, an odd number",
        ),
        ("memory --width 11", "", 2, "from 2 to 10"),
        ("memory --height -2", "", 2, "from 2 to 10"),
        (
            from_file,
            "width = 3\nheight = 3",
            1,
            "cardconfig.ini: 3 by 3 is 9 cards, an odd number",
        ),
        (
            from_file,
            "[DEFAULT]\nwidth = 40",
            1,
            "line 2: width must be a whole number from 2 to 10",
        ),
        (from_file, "bonustime = 0", 1, "line 1: bonustime must be"),
        (
            "memory --config absent.ini",
            "",
            1,
            "cannot read absent.ini",
        ),
    ] {
        let error = refusal(arguments, config, status);
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn the_storms_flags_take_numbers_as_people_type_them() {
    let storm = |flags| report(&format!("storm {flags}"), "wait:1")["storm"].take();
    let plain = storm("--hour 18.5 --rain 0.5 --trees 1000");
    assert!(plain.is_object());
    assert_eq!(storm("--hour 18:30 --rain 50% --trees 1,000"), plain);
    assert_eq!(storm("--hour 18,5 --rain 0,5 --trees 1e3"), plain);
    assert!(refusal("storm --trees 1,5", "", 2).contains("has decimals"));
    assert!(refusal("storm --day-length 1,200", "", 2).contains("thousands or decimals"));
}

#[test]
fn classic_dumbfire_starts_at_once_and_a_seed_fixes_the_game() {
    let script = "move:900,200 hold:w:30 space*40 wait:200";
    let played = report("dumbfire --classic", script)["dumbfire"].take();
    assert!(played["enemies"].as_u64().unwrap() > 0);
    assert_eq!(played, report("dumbfire --classic", script)["dumbfire"]);
    assert_ne!(
        played,
        report("dumbfire --classic --seed 8", script)["dumbfire"]
    );
}

#[test]
fn a_headless_run_neither_reads_nor_writes_the_config_folder() {
    let home = tempdir().unwrap();
    let file = home.path().join("thunderhead/settings.toml");
    fs::create_dir(file.parent().unwrap()).unwrap();
    fs::write(&file, "damaged").unwrap();
    let cards = report("memory --width 2 --height 2", "wait:1")["memory"]["cards"].take();
    let mut cards = cards.as_array().unwrap().clone();
    cards.sort_by_key(|card| card["face"].as_u64());
    let win: String = cards
        .iter()
        .map(|card| format!("click:{},{} ", card["x"], card["y"]))
        .collect();

    let mut command = headless(
        "memory --width 2 --height 2 --report -",
        &format!("{win} wait:100"),
    );
    let run = command
        .env("XDG_CONFIG_HOME", home.path())
        .assert()
        .success();
    let report: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!(
        (&report["memory"]["outcome"], &report["notices"]),
        (&"won".into(), &Value::Array(Vec::new()))
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), "damaged");
    assert_eq!(fs::read_dir(file.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn a_touch_is_heard() {
    let folder = tempdir().unwrap();
    let loudest = |ticks: u32| {
        let mut command = headless(
            "dumbfire --classic --record-sound a.wav",
            &format!("wait:{ticks}"),
        );
        command.current_dir(&folder).assert().success();
        let mut sound = hound::WavReader::open(folder.path().join("a.wav")).unwrap();
        sound
            .samples::<i16>()
            .map(|sample| sample.unwrap().unsigned_abs())
            .max()
            .unwrap()
    };
    // The first ball enters at tick 60, and needs at most 460 more to cross half the arena.
    assert_eq!(loudest(60), 0);
    assert!(loudest(540) > 3000);
}

#[test]
fn pieces_and_cards_are_drawn_where_the_report_says() {
    let light_around = |picture: &image::RgbImage, place: &Value, reach: u32| {
        let [x, y] = ["x", "y"].map(|axis| place[axis].as_f64().unwrap() as u32);
        let pixels =
            (x - reach..=x + reach).flat_map(|x| (y - reach..=y + reach).map(move |y| (x, y)));
        pixels
            .filter(|&(x, y)| picture[(x, y)].0.iter().any(|&channel| channel > 190))
            .count()
    };
    let (picture, report) = frame("dumbfire --size 800x600", "enter wait:215");
    let pieces = report["dumbfire"]["pieces"].as_array().unwrap();
    assert_eq!(pieces.len(), 3);
    assert!(
        pieces
            .iter()
            .chain([&report["dumbfire"]["player"]])
            .all(|piece| light_around(&picture, piece, 12) > 20)
    );

    let (picture, report) = frame("memory --size 800x600", "enter right wait:20");
    let lights = Vec::from_iter(
        (0..24).map(|card| light_around(&picture, &report["memory"]["cards"][card], 40)),
    );
    assert!(
        lights[1..]
            .iter()
            .all(|&back| back > 20 && lights[0] > 2 * back),
        "{lights:?}"
    );
}
