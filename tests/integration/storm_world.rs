//! Lands, files and running unattended, from the command line.

use serde_json::json;

use crate::program::{frame, headless, report};

pub const LANDS: [&str; 5] = ["lake", "fjord", "desert", "prairie", "coast"];

#[test]
fn a_seed_alone_opens_the_lake_in_a_storm_at_dusk() {
    let storm = &report("--seed 3", "wait:1")["storm"];
    assert_eq!(storm["land"], "lake");
    assert_eq!(storm["weather"]["phase"], "storm");
    let usual = ["wind", "rain", "strength", "time_of_day"].map(|name| &storm["weather"][name]);
    assert_eq!(json!(usual), json!([5.0, 0.45, 0.5, 0.5]));
}

#[test]
fn what_is_saved_opens_the_same_in_every_land() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    for land in LANDS {
        let flags = format!(
            "--land {land} --strength 0 --phase passing --save {}",
            path.display()
        );
        let saved = report(&flags, "a*4 wait:70");
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_thunderhead"));
        let run = command
            .args(["--headless", "--report", "-", "--open"])
            .arg(&path);
        let opened: serde_json::Value = serde_json::from_slice(&run.unwrap().stdout).unwrap();
        for field in ["land", "ridges", "trees"] {
            assert_eq!(opened["storm"][field], saved["storm"][field], "{land}");
        }
        assert_eq!(opened["storm"]["weather"]["phase"], "passing");
    }
}

#[test]
fn wrong_values_are_usage_errors() {
    for flags in [
        "--land moon",
        "--hour 25",
        "--phase fog",
        "--fps 0",
        "--sleep -1",
        "--classic --land fjord",
    ] {
        headless(flags, "wait:1").assert().code(2);
    }
}

#[test]
fn the_sleep_timer_fades_the_picture_and_quits() {
    let (picture, report) = frame("--classic --size 160x90 --sleep 0.05", "wait:600");
    assert_eq!(report["quit"], true);
    assert!((175..=185).contains(&report["ticks"].as_u64().unwrap()));
    assert!(picture.iter().all(|&channel| channel < 8));
}

#[test]
fn any_key_or_click_ends_the_screensaver_and_does_nothing_else() {
    assert_eq!(report("--screensaver", "wait:30")["quit"], false);
    for input in ["a", "shift+x", "click:300,600"] {
        let report = report("--screensaver", &format!("wait:3 {input} wait:3"));
        assert_eq!(report["quit"], true, "{input}");
        assert_eq!(report["storm"]["trees"].as_array().unwrap().len(), 10);
        assert_eq!(report["storm"]["bolts_thrown"], 0);
    }
}

#[test]
fn every_land_is_brighter_at_noon_than_at_night_and_has_shapes_in_both() {
    for land in LANDS {
        let shades = |hour| {
            let flags = format!("--land {land} --hour {hour} --size 160x90");
            let mut greens = Vec::from_iter(frame(&flags, "wait:1").0.pixels().map(|it| it[1]));
            greens.sort();
            [10, 50, 90].map(|percent| greens[greens.len() * percent / 100])
        };
        let (noon, night) = (shades(12), shades(0));
        assert!(noon[1] > night[1] + 30, "{land}: {noon:?}, {night:?}");
        assert!(night[2] > night[0] + 20, "{land}: {night:?}");
    }
}

#[test]
fn the_screensaver_moves_to_another_land_after_five_minutes() {
    let report = report("--screensaver --trees 0 --strength 0", "wait:18010");
    assert_ne!(report["storm"]["land"], "lake");
}
