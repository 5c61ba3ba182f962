//! A real window under Xvfb, with keys from xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(120);

/// A child process that is ended when this is dropped, also if a test fails half way.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Tries again until `attempt` succeeds. Only a test that hangs runs out of patience.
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

/// A virtual screen, and a folder for the programs on it.
struct Desktop {
    display: String,
    folder: TempDir,
    server: Running,
}

impl Desktop {
    fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "640x480x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Running(server.spawn().expect("Xvfb, which scripts/test installs"));
        let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines();
        Self {
            display: format!(":{}", lines.next().unwrap().unwrap()),
            folder: tempfile::tempdir().unwrap(),
            server,
        }
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_CONFIG_HOME", self.folder.path())
            .current_dir(&self.folder);
        command
    }

    /// Runs a command line, and returns what it prints if it succeeds.
    fn run(&self, line: &str) -> Option<String> {
        let (program, arguments) = line.split_once(' ')?;
        let output = self
            .command(program)
            .args(arguments.split(' '))
            .output()
            .expect(program);
        output
            .status
            .success()
            .then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Starts the storm, and returns it and its window once it is drawing and has the keys.
    fn start_storm(&self) -> (Running, String) {
        self.start("--size 320x180 --report report.json")
    }

    fn start(&self, arguments: &str) -> (Running, String) {
        let errors = std::fs::File::create(self.folder.path().join("errors")).unwrap();
        let mut game = self.command(env!("CARGO_BIN_EXE_thunderhead"));
        game.args(arguments.split(' ')).stderr(errors);
        let game = Running(game.spawn().unwrap());
        let window = eventually("the window", || {
            self.run("xdotool search --onlyvisible --name Thunderhead")
        });
        self.run(&format!("xdotool windowfocus --sync {window}"))
            .unwrap();
        self.wait_for_keys_to_act(1);
        (game, window)
    }

    /// Asks for the game's `n`th screenshot. Keys act in order, so all before it have then acted.
    fn wait_for_keys_to_act(&self, n: u32) {
        self.run("xdotool key F12").unwrap();
        let screenshot = self.folder.path().join(format!("thunderhead-{n}.png"));
        eventually("a screenshot", || screenshot.exists().then_some(()));
    }

    /// Plays a script in a window, and returns its report.
    fn report(&self, arguments: &str, script: &str) -> Value {
        let mut game = self.command(env!("CARGO_BIN_EXE_thunderhead"));
        game.args(arguments.split(' '));
        let output = game.args(["--play", script, "--report", "-"]).output();
        serde_json::from_slice(&output.unwrap().stdout).unwrap()
    }

    /// Presses `keys`, of which the last quits, and returns the report.
    fn finish(&self, mut game: Running, keys: &str) -> Value {
        self.run(&format!("xdotool key {keys}")).unwrap();
        assert!(eventually("the game to quit", || game.0.try_wait().unwrap()).success());
        let read = |name| std::fs::read_to_string(self.folder.path().join(name)).unwrap();
        assert_eq!(
            read("errors"),
            "",
            "it is silent, also without a sound card"
        );
        serde_json::from_str(&read("report.json")).unwrap()
    }
}

/// Returns the report of a storm that was sent `keys` on a keyboard with this layout.
fn play_in_a_window(layout: &str, keys: &str) -> Value {
    let desktop = Desktop::new();
    // The first key that xdotool sends makes the server switch keyboards, and with them layouts.
    desktop.run("xdotool key shift").unwrap();
    desktop.run(&format!("setxkbmap {layout}")).unwrap();
    let (game, _) = desktop.start_storm();
    desktop.finish(game, keys)
}

/// Returns the processor time that the game has used, or `None` while a thread of it wants more.
fn work_done_if_asleep(Running(process): &Running) -> Option<Vec<String>> {
    let threads = std::fs::read_dir(format!("/proc/{}/task", process.id())).unwrap();
    let work = |thread: std::fs::DirEntry| {
        let status = std::fs::read_to_string(thread.path().join("stat")).ok()?;
        // After the thread's name come its state and, ten fields on, its user and system time.
        let fields = Vec::from_iter(status.rsplit_once(") ")?.1.split(' '));
        (fields[0] == "S").then(|| fields[11..13].join(" "))
    };
    threads.flatten().map(work).collect()
}

fn assert_one_tree_one_bolt_and_quit(report: &Value) {
    assert_eq!(report["storm"]["trees"].as_array().unwrap().len(), 11);
    assert_eq!(report["storm"]["bolts_thrown"], 1);
    assert_eq!(report["quit"], true);
}

#[test]
fn a_real_window_takes_a_space_and_q() {
    assert_one_tree_one_bolt_and_quit(&play_in_a_window("us", "a space q"));
}

#[test]
fn on_azerty_the_key_marked_a_plants_and_does_not_quit() {
    // By key code: 24 is where a US keyboard has Q, and 38 where it has A.
    assert_one_tree_one_bolt_and_quit(&play_in_a_window("fr", "24 space 38"));
}

#[test]
fn a_minimised_window_rests_and_then_plays_on() {
    let desktop = Desktop::new();
    let _window_manager = Running(
        desktop
            .command("openbox")
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    eventually("the window manager", || {
        desktop.run("xdotool get_num_desktops")
    });
    let (game, window) = desktop.start_storm();

    desktop
        .run(&format!("xdotool windowminimize --sync {window}"))
        .unwrap();
    // A game that is only starved of the processor is not asleep, however little work it does.
    let mut readings = Vec::new();
    eventually("the game to rest", || {
        let latest = readings.push_mut(work_done_if_asleep(&game)).clone();
        let unchanged = readings.iter().rev().take_while(|it| **it == latest);
        latest.as_ref().filter(|_| unchanged.count() >= 8).map(drop)
    });

    desktop
        .run(&format!("xdotool windowactivate --sync {window}"))
        .unwrap();
    assert_one_tree_one_bolt_and_quit(&desktop.finish(game, "a space q"));
}

#[test]
fn every_way_out_saves_the_drawing_and_leaves_no_temporary_file() {
    for way in [
        "kill -TERM GAME",
        "kill -HUP GAME",
        "kill -TERM SERVER",
        "xdotool windowclose WINDOW",
        "xdotool windowkill WINDOW",
    ] {
        let desktop = Desktop::new();
        let (mut game, window) = desktop.start("life --size 320x180 --record-sound sound.wav");
        desktop.run("xdotool key space r t").unwrap();
        desktop.wait_for_keys_to_act(2);
        let folder = desktop.folder.path();
        let line = (way.replace("GAME", &game.0.id().to_string()))
            .replace("SERVER", &desktop.server.0.id().to_string())
            .replace("WINDOW", &window);
        assert!(
            desktop
                .command("sh")
                .args(["-c", &line])
                .status()
                .unwrap()
                .success()
        );
        eventually("the game to end", || game.0.try_wait().unwrap());

        let read =
            |name| std::fs::read_to_string(folder.join("thunderhead").join(name)).expect(way);
        let documents = folder.join("thunderhead/documents").read_dir().expect(way);
        let mut paths = documents.map(|entry| entry.unwrap().path());
        let board = paths.find(|path| path.extension().is_some_and(|it| it == "mc"));
        let board = std::fs::read_to_string(board.expect(way)).unwrap();
        assert!(board.contains("paused"), "{way}");
        assert!(read("settings.toml").contains("Aurora"), "{way}");
        let mut names = folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name());
        assert!(
            !names.any(|name| name.to_string_lossy().starts_with(".thunderhead")),
            "{way}"
        );
    }
}

#[test]
fn the_window_is_fitted_to_a_small_screen() {
    let desktop = Desktop::new();
    let (_game, window) = desktop.start("--classic");
    eventually("the window to fit the screen", || {
        let geometry = desktop.run(&format!("xdotool getwindowgeometry {window}"))?;
        let (width, height) = geometry.rsplit(' ').next()?.split_once('x')?;
        (width.parse::<u32>().ok()? <= 640 && height.parse::<u32>().ok()? <= 480).then_some(())
    });
}

/// This test and the next set only a least time, which a slow machine cannot fail.
#[test]
fn a_script_in_a_window_plays_no_faster_than_the_clock() {
    let desktop = Desktop::new();
    let started = Instant::now();
    desktop.report("maze --size 16x9 --no-ui", "wait:480");
    assert!(started.elapsed() >= Duration::from_secs(8));
}

#[test]
fn a_frame_limit_slows_the_frames_and_not_the_model() {
    let report = Desktop::new().report("maze --size 16x9 --no-ui --fps 5", "wait:120");
    assert_eq!(report["ticks"], 120);
    assert!(report["frame_ms"]["median"].as_f64().unwrap() > 190.0);
}

#[test]
fn a_script_gives_the_same_game_at_five_frames_a_second_as_without_a_window() {
    for (scene, script) in [
        ("storm", "a*3 r*2 space wait:20 a"),
        ("life", "2 space g type:40 enter wait:30 n"),
        ("dumbfire", "5 enter wait:25 hold:w:17 wait:25 hold:space:9"),
    ] {
        let in_window = Desktop::new().report("--seed 7 --size 320x180 --fps 5", script);
        let headless = crate::program::report("--size 320x180", script);
        assert_eq!(in_window[scene], headless[scene], "{script}");
    }
}
