//! A landscape across scenes and restarts, and in a file.

use std::path::Path;

use serde_json::Value;

use super::*;
use crate::scenes::storm::{SCENE, Snapshot, lands};
use crate::shell::documents::Document;
use crate::shell::storage::ConfigFolder;

/// As version 1 writes it.
const FIRST_VERSION: &str = r#"# A Thunderhead landscape.
version = 1
land = "desert"
classic = false
seed = 12
roughness = 1.5
ground = 260.0
spacing = 5.0
range_width = 640.0
hour = 6.5
phase = "passing"
progress = 0.25
storms = 3
wind = -7.5
tended = true
trees = [
  { species = "saguaro", x = 300.0, height = 120.0, variant = 2, quirk = 0.5, lives = 3, char = 0.25 },
  { species = "oak", x = 900.5, height = 80.0, variant = 0, quirk = -0.125, lives = 4, char = 0.0 },
]
"#;

fn read(text: impl AsRef<[u8]>) -> Result<Snapshot, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    Snapshot::read(file.path()).map_err(|error| format!("{error:#}"))
}

fn launch(folder: &Path, seed: Option<u64>) -> TestPlayer {
    TestPlayer::start(ALL, SCENE, default(), |app| {
        app.world_mut().resource_mut::<Options>().seed = seed;
        app.insert_resource(ConfigFolder(Some(folder.into())));
    })
}

fn scenery(game: &mut TestPlayer) -> [Value; 3] {
    let mut report = game.report();
    ["land", "ridges", "trees"].map(|field| report["storm"][field].take())
}

#[test]
fn the_first_version_opens_whole() {
    assert_eq!(
        read(FIRST_VERSION).unwrap().to_text().unwrap(),
        FIRST_VERSION
    );
}

#[test]
fn a_file_as_people_save_it_reads_as_the_clean_one() {
    let utf16 = FIRST_VERSION.encode_utf16().flat_map(u16::to_le_bytes);
    for text in [
        FIRST_VERSION.replace('\n', "\r\n").into_bytes(),
        FIRST_VERSION.replace('\n', "\r").into(),
        FIRST_VERSION.replace('\n', " \n\n").into(),
        FIRST_VERSION.to_uppercase().into(),
        format!("```toml\n{}```", FIRST_VERSION.replace(' ', "\u{a0}")).into(),
        format!("\u{feff}My desert\n\n{FIRST_VERSION}").into(),
        [0xff, 0xfe].into_iter().chain(utf16).collect(),
    ] {
        assert_eq!(read(text).unwrap().to_text().unwrap(), FIRST_VERSION);
    }
}

#[test]
fn damage_is_named_with_its_line() {
    for (sound, damaged, message) in [
        ("desert", "tundra", "line 3: land"),
        ("6.5", "nan", "line 10: hour"),
        (
            "storms",
            "stroms",
            "line 13: there is no such thing as stroms",
        ),
        ("900.5", "9000", "line 18: x"),
        ("x = 300.0,", "", "line 17: x is missing"),
        ("version = 1", "version = 3", "newer"),
    ] {
        let error = read(FIRST_VERSION.replace(sound, damaged)).err().unwrap();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused() {
    for length in 0..FIRST_VERSION.trim_end().len() {
        assert!(
            read(&FIRST_VERSION[..length])
                .err()
                .unwrap()
                .contains("line")
        );
    }
}

#[test]
fn a_dropped_file_opens_and_a_damaged_one_leaves_the_open_landscape() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = storm(3, STILL);
    let before = scenery(&mut game);
    let mut drop = |text: &str| {
        let path = folder.path().join("mine.toml");
        std::fs::write(&path, text).unwrap();
        game.play(&format!("drop:{} wait:2", path.display()));
        (scenery(&mut game), game.report()["notices"].to_string())
    };
    let (after, notices) = drop(&FIRST_VERSION.replace("6.5", "six"));
    assert!(after == before && notices.contains("line 10"), "{notices}");
    assert_eq!(drop(FIRST_VERSION).0[0], "desert");
}

#[test]
fn planted_trees_are_there_after_another_scene_in_every_land() {
    for land in lands::ALL {
        let mut game = storm_in(land, STILL);
        let planted = scenery(game.play("a*3 wait:70"));
        assert_eq!(scenery(game.play("2 wait:2 1 wait:2")), planted);
    }
}

#[test]
fn they_are_there_after_a_restart_and_a_look_at_another_seed() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = launch(folder.path(), Some(5));
    let planted = scenery(game.play("r a*3 wait:20"));
    game.quit();
    launch(folder.path(), Some(6)).quit();
    assert_eq!(scenery(&mut launch(folder.path(), None)), planted);
}

#[test]
fn a_planted_or_damaged_one_is_set_aside_and_not_written_over() {
    for old in [FIRST_VERSION, "version = 1\nland ="] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("landscape.toml"), old).unwrap();
        launch(folder.path(), None).play("r a").quit();
        // A sound one is played in first, which moves its weather on.
        let aside = std::fs::read_to_string(folder.path().join("landscape-1.toml")).unwrap();
        let lasting = |text: &str| {
            let is_weather = |line: &&str| {
                ["hour", "phase", "progress", "storms", "wind"]
                    .iter()
                    .any(|key| line.starts_with(key))
            };
            String::from_iter(text.lines().filter(|line| !is_weather(line)))
        };
        assert_eq!(lasting(&aside), lasting(old));
    }
}

#[test]
fn trees_planted_just_before_r_are_set_aside_too() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = launch(folder.path(), Some(5));
    let seed = game.report()["seed"].as_u64().unwrap();
    game.play("a a r").quit();
    let aside = Snapshot::read(&folder.path().join("landscape-1.toml")).unwrap();
    assert_eq!(
        (aside.landscape.seed.0, aside.trees.unwrap().len()),
        (seed, 12)
    );
}
