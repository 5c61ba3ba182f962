//! Runs the built program as a user would.

use std::path::Path;

use assert_cmd::Command;
use image::RgbImage;
use serde_json::Value;

/// `thunderhead ARGUMENTS --play SCRIPT`, with no window and, unless one is given, seed 7.
pub fn headless(arguments: &str, script: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_thunderhead"));
    command
        .args(arguments.split_whitespace())
        .args(["--headless", "--play", script])
        // Some keys save a picture, which must not land among the sources.
        .current_dir(env!("CARGO_TARGET_TMPDIR"));
    if !arguments.contains("--seed") {
        command.args(["--seed", "7"]);
    }
    command
}

/// The report of a run that must succeed in silence.
pub fn report(arguments: &str, script: &str) -> Value {
    let run = headless(arguments, script)
        .args(["--report", "-"])
        .assert()
        .success()
        .stderr("");
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

/// The last frame of a run without panels, and its report.
pub fn frame(arguments: &str, script: &str) -> (RgbImage, Value) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("frame.png");
    let mut command = headless(arguments, script);
    let run = command
        .args(["--no-ui", "--report", "-", "--screenshot"])
        .arg(&path)
        .assert()
        .success()
        .stderr("");
    (
        open(&path),
        serde_json::from_slice(&run.get_output().stdout).unwrap(),
    )
}

pub fn open(path: &Path) -> RgbImage {
    image::open(path).unwrap().into_rgb8()
}
