//! Runs `thunderhead census` as a user would.

use std::path::Path;

use serde_json::Value;

use crate::commands::{assert_refused, run_in};

fn json(arguments: &str) -> Value {
    let run = run_in(Path::new("."), &format!("{arguments} --json")).success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads_and_slots() {
    let on = |limits: &str| json(&format!("census --soups 300 --seed 3 {limits}"));
    let alone = on("--threads 1");
    assert_eq!(alone["soups"], 300);
    assert_eq!(on("--threads 5"), alone);
    assert_eq!(on("--threads 2 --max-memory 13"), alone);
    assert_ne!(
        json("census --soups 300 --seed 4")["census"],
        alone["census"]
    );
}

#[test]
fn the_commonest_objects_have_catagolues_shares() {
    let report = json("census --soups 2000 --seed 1");
    let census = report["census"].as_object().unwrap();
    let total: f64 = census.values().filter_map(Value::as_f64).sum();
    for (code, share) in [
        ("xs4_33", 0.309),
        ("xp2_7", 0.287),
        ("xs6_696", 0.164),
        ("xq4_153", 0.088),
        ("xs7_2596", 0.048),
        ("xs5_253", 0.045),
        ("xs6_356", 0.031),
    ] {
        let found = census[code].as_f64().unwrap() / total;
        assert!((found / share - 1.0).abs() < 0.08, "{code}: {found}");
    }
}

#[test]
fn a_code_opens_the_soup_that_left_its_object_in_its_own_rule() {
    for rule in ["B3/S23", "B36/S23"] {
        let report = json(&format!("census --soups 100 --seed 2 --rule {rule}"));
        let fate = |code: &Value| json(&format!("evolve {} --identify", code.as_str().unwrap()));
        let census = report["census"].as_object().unwrap();
        let (rarest, _) = census.iter().min_by_key(|it| it.1.as_u64()).unwrap();
        let sample = fate(&report["samples"][rarest]);
        assert_eq!(sample["rule"], rule);
        assert!(sample["identity"]["census"].get(rarest).is_some());
        let longest = &report["longest"][0];
        assert_eq!(
            fate(&longest["soup"])["identity"]["after"],
            longest["generations"]
        );
    }
}

#[test]
fn an_exploding_rule_is_reported_early() {
    let arguments = "census --soups 1e9 --rule Seeds --max-memory 1";
    assert_refused(run_in(Path::new("."), arguments), 0, "explodes");
    let report = json(arguments);
    assert_eq!(report["explodes"], true);
    assert_eq!(report["unsettled"], report["soups"]);
}

#[test]
fn a_bounded_grid_is_refused() {
    let run = run_in(Path::new("."), "census --soups 1 --rule Life:T30,30");
    assert_refused(run, 2, "endless plane");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_what_there_is() {
    use std::process::{Command, Stdio};

    let mut command = Command::new(env!("CARGO_BIN_EXE_thunderhead"));
    command.args("census --soups 1e12 --threads 1 --json".split(' '));
    let child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // Until it has had a second of the processor's time, in hundredths.
    let stat = || std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
    while stat().split(' ').nth(13).unwrap().parse::<u32>().unwrap() < 100 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let interrupt = format!("kill -INT {}", child.id());
    Command::new("sh")
        .args(["-c", &interrupt])
        .status()
        .unwrap();
    let report: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert!(report["soups"].as_u64() > Some(0) && report["census"]["xs4_33"].as_u64() > Some(0));
}
