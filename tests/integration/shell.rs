//! The options of every scene, the menu, and what happens when something is wrong.

use assert_cmd::Command;
use image::AnimationDecoder;

use crate::program::{headless, open, report};

fn failure(command: &mut Command, status: i32) -> String {
    let run = command.assert().code(status);
    let message = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    assert!(!message.contains("panicked"), "{message}");
    message
}

#[test]
fn the_same_seed_and_script_give_the_same_game_with_or_without_a_picture() {
    let script = "a*3 m wait:20 tab wait:2 click:1200,96 wait:2 click:400,560 l wait:30";
    let without_picture = report("", script);
    let folder = tempfile::tempdir().unwrap();
    let mut command = headless("--quality high --screenshot storm.png --report -", script);
    let with_picture: serde_json::Value =
        serde_json::from_slice(&command.current_dir(&folder).unwrap().stdout).unwrap();
    assert_eq!(
        (&without_picture["storm"], &without_picture["life"]),
        (&with_picture["storm"], &with_picture["life"])
    );
    assert_ne!(
        without_picture["storm"],
        report("--seed 8", script)["storm"]
    );
}

#[test]
fn a_headless_run_without_a_script_plays_one_tick() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_thunderhead"));
    let output = command.args(["--headless", "--report", "-"]).unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (&report["ticks"], &report["scene"]),
        (&1.into(), &"storm".into())
    );
    assert!(report.get("frame_ms").is_none());
}

#[test]
fn number_keys_and_the_menu_reach_every_scene() {
    for (place, scene) in ["storm", "life", "fractal", "maze", "dumbfire", "memory"]
        .into_iter()
        .enumerate()
    {
        let click = format!(
            "escape wait:2 click:{},{} wait:2",
            260 + 380 * (place % 3),
            200 + 300 * (place / 3)
        );
        for script in [
            (place + 1).to_string(),
            format!("escape right*{place} enter"),
            click,
        ] {
            let report = report("", &script);
            assert_eq!(
                (&report["scene"], &report["menu"]),
                (&scene.into(), &false.into()),
                "{script}"
            );
            assert!(report[scene].is_object());
        }
    }
}

#[test]
fn a_recording_has_every_tick_as_a_png_or_every_third_in_a_gif() {
    let folder = tempfile::tempdir().unwrap();
    let record = |name: &str| {
        let path = folder.path().join(name);
        let mut command = headless("--classic --size 96x54 --report -", "space wait:7");
        let report: serde_json::Value =
            serde_json::from_slice(&command.arg("--record").arg(&path).unwrap().stdout).unwrap();
        assert!(
            report["frame_ms"]["p99"].as_f64()
                >= report["frame_ms"]["median"].as_f64().or(Some(f64::MAX))
        );
        path
    };
    let frames: Vec<_> = record("frames")
        .read_dir()
        .unwrap()
        .map(|entry| open(&entry.unwrap().path()))
        .collect();
    assert!(frames.len() == 9 && frames.iter().all(|frame| frame.dimensions() == (96, 54)));
    let gif = std::io::Cursor::new(std::fs::read(record("storm.gif")).unwrap());
    assert_eq!(
        image::codecs::gif::GifDecoder::new(gif)
            .unwrap()
            .into_frames()
            .count(),
        3
    );
}

#[test]
fn a_bad_flag_or_step_is_named_with_exit_status_2() {
    for (arguments, script, named) in [
        ("--trees 10001", "", "--trees"),
        ("--wind 31", "", "--wind"),
        ("--roughness nan", "", "--roughness"),
        ("--spacing 0", "", "--spacing"),
        ("--size 0x600", "", "--size"),
        ("--screenshot storm.jpg", "", ".png"),
        ("--trees 3 life", "", "storm"),
        ("", "a spcae", "spcae"),
    ] {
        assert!(
            failure(&mut headless(arguments, script), 2).contains(named),
            "{arguments}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_nothing_is_left_behind() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, script, named) in [
        ("--screenshot nowhere/storm.png", "", "nowhere"),
        ("--report nowhere/storm.json", "", "nowhere"),
        (
            "--record-sound storm.wav",
            "wait:5 paste:missing.rle",
            "missing.rle",
        ),
    ] {
        assert!(failure(headless(arguments, script).current_dir(&folder), 1).contains(named));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_and_no_gpu_driver_each_get_advice() {
    let mut windowed = Command::new(env!("CARGO_BIN_EXE_thunderhead"));
    windowed.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    assert!(failure(&mut windowed, 1).contains("--headless"));

    let folder = tempfile::tempdir().unwrap();
    let without_driver = |arguments| {
        let mut command = headless(arguments, "");
        command
            .current_dir(&folder)
            .env("VK_DRIVER_FILES", "none")
            .env("VK_ICD_FILENAMES", "none");
        command
    };
    assert!(
        failure(&mut without_driver("--screenshot storm.png"), 1).contains("mesa-vulkan-drivers")
    );
    without_driver("--report -").assert().success();
}

#[test]
fn completions_know_the_commands_and_flags() {
    let output = Command::new(env!("CARGO_BIN_EXE_thunderhead"))
        .args(["completions", "bash"])
        .unwrap();
    let script = String::from_utf8(output.stdout).unwrap();
    assert!(
        ["dumbfire", "--range-width", "--generations"]
            .iter()
            .all(|word| script.contains(word))
    );
}
