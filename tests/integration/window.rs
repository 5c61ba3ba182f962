//! A real window under Xvfb, with keys from xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

const PATIENCE: Duration = Duration::from_secs(120);

/// Ends its process if a test fails half way.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// The report of a storm that was sent `keys` on a keyboard with this layout.
fn play_in_a_window(layout: &str, keys: &[&str]) -> Value {
    let mut server = Command::new("Xvfb");
    server
        .args(["-displayfd", "1", "-noreset", "-screen", "0", "640x480x24"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut server = Running(server.spawn().expect("Xvfb, which scripts/test installs"));
    let number = BufReader::new(server.0.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let folder = tempfile::tempdir().unwrap();
    let command = |program: &str| {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", format!(":{number}"))
            .env_remove("WAYLAND_DISPLAY");
        command
            .env("XDG_CONFIG_HOME", folder.path())
            .current_dir(&folder);
        command
    };
    let run = |program, arguments: &[&str]| {
        let output = command(program).args(arguments).output().expect(program);
        output
            .status
            .success()
            .then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    // The first key that xdotool sends makes the server switch keyboards, and with them layouts.
    run("xdotool", &["key", "shift"]).unwrap();
    run("setxkbmap", &[layout]).unwrap();

    let errors = std::fs::File::create(folder.path().join("errors")).unwrap();
    let mut game = command(env!("CARGO_BIN_EXE_thunderhead"));
    let mut game = Running(
        game.args(["--size", "320x180", "--report", "report.json"])
            .stderr(errors)
            .spawn()
            .unwrap(),
    );
    let window = eventually("the window", || {
        run(
            "xdotool",
            &["search", "--onlyvisible", "--name", "Thunderhead"],
        )
    });
    run("xdotool", &["windowfocus", "--sync", &window]).unwrap();
    // Once a screenshot has been saved, the game is drawing and has the keys.
    eventually("the first frames", || {
        run("xdotool", &["key", "F12", "sleep", "0.5"]);
        folder
            .path()
            .join("thunderhead-1.png")
            .exists()
            .then_some(())
    });
    run("xdotool", &[&["key"], keys].concat()).unwrap();

    assert!(eventually("the game to quit", || game.0.try_wait().unwrap()).success());
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(
        read("errors"),
        "",
        "it is silent, also without a sound card"
    );
    serde_json::from_str(&read("report.json")).unwrap()
}

fn assert_one_tree_one_bolt_and_quit(report: &Value) {
    assert_eq!(report["storm"]["trees"].as_array().unwrap().len(), 11);
    assert_eq!(report["storm"]["bolts_thrown"], 1);
    assert_eq!(report["quit"], true);
}

#[test]
fn a_real_window_takes_a_space_and_q() {
    assert_one_tree_one_bolt_and_quit(&play_in_a_window("us", &["a", "space", "q"]));
}

#[test]
fn on_azerty_the_key_marked_a_plants_and_does_not_quit() {
    // By key code: 24 is where a US keyboard has Q, and 38 where it has A.
    assert_one_tree_one_bolt_and_quit(&play_in_a_window("fr", &["24", "space", "38"]));
}
