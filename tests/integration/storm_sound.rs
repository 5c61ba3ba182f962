//! What `--record-sound` hears.

use serde_json::Value;

use crate::program::report;
use crate::storm_world::LANDS;

const SPEED_OF_SOUND_M_PER_S: f64 = 343.0;

/// Both ears at each sample, from −1 to 1, and the samples in a second.
fn record(arguments: &str, script: &str) -> (Vec<[f64; 2]>, f64) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("storm.wav");
    let mut command = crate::program::headless(arguments, script);
    command.arg("--record-sound").arg(&path).assert().success();
    let mut wav = hound::WavReader::open(path).unwrap();
    let samples = Vec::from_iter(
        wav.samples::<i16>()
            .map(|it| f64::from(it.unwrap()) / 32768.0),
    );
    (
        samples.as_chunks().0.to_vec(),
        wav.spec().sample_rate.into(),
    )
}

/// The louder ear's level at each sample, the samples in a second, and the report.
fn listen(arguments: &str, script: &str) -> (Vec<f64>, f64, Value) {
    let (samples, rate) = record(arguments, script);
    let levels = samples.iter().map(|ears| ears[0].abs().max(ears[1].abs()));
    (levels.collect(), rate, report(arguments, script))
}

fn peak(levels: &[f64]) -> f64 {
    levels.iter().copied().fold(0.0, f64::max)
}

#[test]
fn thunder_comes_after_the_distance_over_the_speed_of_sound() {
    for (arguments, click) in [
        ("", "200,700"),
        ("", "640,520"),
        ("", "640,400"),
        ("--classic", "640,500"),
    ] {
        let (levels, rate, report) = listen(
            &format!("--strength 0 --rain 0 --wind 0 {arguments}"),
            &format!("click:{click} wait:540"),
        );
        let bolt = &report["storm"]["last_bolt"];
        let expected_s = bolt["strike_tick"].as_f64().unwrap() / 60.0
            + bolt["distance_m"].as_f64().unwrap() / SPEED_OF_SOUND_M_PER_S;
        let over_the_bed = 0.07;
        let onset_s = levels
            .iter()
            .position(|&level| level > over_the_bed)
            .unwrap() as f64
            / rate;
        assert!(
            (onset_s - expected_s).abs() < 0.1,
            "{click}: at {onset_s} s, not {expected_s} s"
        );
        assert_eq!(levels.len() as f64, 542.0 * rate / 60.0);
    }
}

#[test]
fn many_bolts_at_once_are_loud_and_do_not_clip() {
    let (levels, _, report) = listen("", "m*4 wait:200");
    assert!(report["storm"]["bolts_thrown"].as_u64().unwrap() >= 10);
    assert!((0.5..0.95).contains(&peak(&levels)));
}

#[test]
fn rain_is_heard_and_mute_is_silent() {
    assert!(peak(&listen("--rain 1", "wait:30").0) > 2.0 * peak(&listen("--rain 0", "wait:30").0));
    assert_eq!(peak(&listen("--mute", "space wait:120").0), 0.0);
}

#[test]
fn in_a_storm_the_bed_of_every_land_lies_between_minus_32_and_minus_20_dbfs() {
    for land in LANDS {
        let (samples, _) = record(&format!("--land {land} --strength 0"), "wait:600");
        let squares = samples.as_flattened().iter().map(|sample| sample * sample);
        let level_db = 10.0 * (squares.sum::<f64>() / (2 * samples.len()) as f64).log10();
        println!("{land}: {level_db:.1} dBFS");
        assert!((-32.0..-20.0).contains(&level_db), "{land}: {level_db}");
    }
}

/// A loop would bring any two seconds back. Noise that is made afresh brings none.
#[test]
fn the_bed_does_not_repeat_within_a_minute() {
    const THINNING: usize = 48;
    let (samples, rate) = record("--strength 0", "wait:3780");
    let left = Vec::from_iter(samples.iter().map(|ears| ears[0]));
    let second = rate as usize;
    let dot = |a: &[f64], b: &[f64]| -> f64 {
        let pairs = (0..2 * second).step_by(THINNING);
        pairs.map(|at| a[at] * b[at]).sum()
    };
    let opening = &left[second / 2..];
    let likeness = |lag: usize| dot(opening, &opening[lag..]) / dot(opening, opening);
    // A loop's length is a whole number of hundredths of a second, or of some block.
    let lags = (second..60 * second).filter(|lag| lag % (second / 100) == 0 || lag % 64 == 0);
    assert!(lags.map(likeness).all(|likeness| likeness.abs() < 0.3));
}

#[test]
fn every_action_has_a_sound() {
    let hear = |key| record("--strength 0 --rain 0 --wind 0", &format!("{key} wait:20")).0;
    let nothing = hear("wait:1");
    for key in ["a", "r", "v", "t", "w", "l", "left"] {
        let differences = hear(key)
            .into_iter()
            .zip(&nothing)
            .map(|(a, b)| (a[0] - b[0]).abs());
        assert!(differences.fold(0.0, f64::max) > 0.01, "{key}");
    }
}
