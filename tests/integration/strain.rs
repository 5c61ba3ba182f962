//! Random input, and long runs.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::program::{frame, headless};

/// A command line holds this many steps on every system that runs the long version.
const MAX_STEPS: u64 = 6000;

/// Returns a step for every key of the table of bindings, but for two that the callers press last:
/// Q ends the run, and F12 makes it draw every frame.
fn key_steps() -> Vec<String> {
    let keys = thunderhead::bound_keys().into_iter();
    let step = |key: String| match key.as_str() {
        "q" | "f12" => None,
        // A monkey must not save where it likes, so it closes a file dialog at once.
        "ctrl+s" | "ctrl+o" => Some(format!("{key} wait:2 esc wait:2")),
        _ => Some(key),
    };
    keys.filter_map(step).collect()
}

/// Returns a script with at least `ticks` of random keys, clicks, drags, resizes and changes of scene.
fn monkey(seed: u64, ticks: u64, largest_side: i32) -> String {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let keys = key_steps();
    let most_times = 2 * ticks.div_ceil(2 * MAX_STEPS) + 1;
    let (mut script, mut played) = (String::new(), 0);
    while played < ticks {
        let [x, y, u, v] = [(); 4].map(|()| rng.random_range(-9..largest_side));
        let times = rng.random_range(1..=most_times);
        let step = match rng.random_range(0..20) {
            // Had the click opened a dialog, Esc closes it.
            0 | 1 => format!("click:{x},{y} wait:2 esc esc wait:2"),
            2 => format!("right-click:{x},{y}"),
            3 => format!(
                "{}drag:{x},{y},{u},{v}",
                ["", "right-", "shift+"].choose(rng).unwrap()
            ),
            4 => format!("scroll:{x},{y},{}", rng.random_range(-9..9)),
            5 => format!("resize:{}x{} wait:2", x.max(0), y.max(0)),
            6 => format!(
                "scale:{} hold:d:9 wait:2",
                [1.0, 1.5, 2.0].choose(rng).unwrap()
            ),
            7 => format!("stroke:{x},{y},{u},{v},{}", rng.random_range(1..9)),
            _ => keys.choose(rng).unwrap().to_string(),
        };
        script += &format!("{step}*{times} ");
        played += 2 * times;
    }
    script
}

fn survive(arguments: &str, script: &str) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = headless(&format!("{arguments} --realtime --report -"), script);
    command.current_dir(&folder).env("HOME", folder.path());
    let run = command.assert().success().stderr("");
    let report: serde_json::Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    println!("{arguments}: {} ticks", report["ticks"]);
}

#[test]
fn a_monkey_breaks_nothing() {
    survive("", &monkey(1, 3000, 1300));
    survive("--classic", &monkey(2, 1000, 1300));
    survive(
        "--draw --size 200x150",
        &(monkey(3, 300, 200) + "esc 1 f12 wait:4 q"),
    );
}

#[test]
fn every_key_of_the_table_can_be_pressed_in_every_scene() {
    let keys = key_steps();
    let is_digit = |key: &&String| key.parse::<u8>().is_ok();
    for scene in keys.iter().filter(is_digit) {
        // Esc closes any dialog that a key has opened, and the scene's number closes the menu.
        let steps = keys.iter().map(|key| format!("{scene} {key} wait:2 esc "));
        survive("", &(String::from_iter(steps) + "q"));
    }
}

#[test]
#[ignore = "takes minutes"]
fn a_tireless_monkey_breaks_nothing() {
    survive("", &monkey(4, 200_000, 1300));
    survive("--draw --size 200x150", &monkey(5, 5000, 260));
    survive(
        "--draw --size 200x150 --quality high",
        &monkey(6, 1500, 200),
    );
}

#[test]
fn rounds_through_all_the_scenes_leave_nothing_behind() {
    let after = |rounds| {
        // The landscape keeps what each round does to it, until R brings the next.
        let script =
            "a m wait:4 2 n 3 up 4 space 5 enter space 6 enter 1 ".repeat(rounds) + "r wait:10";
        let report = frame("--size 96x54", &script).1;
        assert!(report["assets"]["meshes"].is_number());
        [report["entities"].clone(), report["assets"].clone()]
    };
    assert_eq!(after(1), after(5));
}
