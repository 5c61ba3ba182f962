//! What `--record-sound` hears.

use serde_json::Value;

use crate::program::report;

const SPEED_OF_SOUND_M_PER_S: f64 = 343.0;

/// The louder ear's level at each sample, from 0 to 1, the samples in a second, and the report.
fn listen(arguments: &str, script: &str) -> (Vec<f64>, f64, Value) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("storm.wav");
    let mut command = crate::program::headless(arguments, script);
    command.arg("--record-sound").arg(&path).assert().success();
    let mut wav = hound::WavReader::open(path).unwrap();
    let samples: Vec<_> = wav
        .samples::<i16>()
        .map(|sample| f64::from(sample.unwrap()).abs() / 32768.0)
        .collect();
    let levels = samples.chunks(2).map(|ears| ears[0].max(ears[1])).collect();
    (
        levels,
        wav.spec().sample_rate.into(),
        report(arguments, script),
    )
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
            &format!("--strength 0 {arguments}"),
            &format!("click:{click} wait:540"),
        );
        let bolt = &report["storm"]["last_bolt"];
        let expected_s = bolt["strike_tick"].as_f64().unwrap() / 60.0
            + bolt["distance_m"].as_f64().unwrap() / SPEED_OF_SOUND_M_PER_S;
        let over_the_rain = 0.07;
        let onset_s = levels
            .iter()
            .position(|&level| level > over_the_rain)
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
