//! WCAG 2.3.1, judged from recorded frames alone.
//!
//! A transition is a change of 0.1 in relative luminance whose darker end is below 0.8, or a
//! change of 20 in 320 · (R − G − B) of a saturated red. More than six in a second are more than
//! three flashes. They may cover less than a quarter of any region of a third by a third.

use image::Rgb;

use crate::program::{headless, open};

const WIDTH: usize = 192;
const HEIGHT: usize = 108;
const MAX_TRANSITIONS: usize = 6;
const MAX_SHARE: f32 = 0.25;

/// Mashing at 30, 10, 6 and 4 presses a second, and after rests that fill the limiter's budget.
const RHYTHMS: &str = "m*30 wait:40 m wait:4 space wait:4 m wait:4 space wait:4 m wait:4 space wait:4 m wait:4 m wait:50 \
    m wait:8 m wait:8 m wait:8 m wait:8 m wait:8 m wait:8 wait:30 m*3 wait:9 m*3 wait:9 m*3 wait:9 m*3 wait:9 m*3 wait:20";
/// Nine times a second, in one place.
const DRUMMING: &str = "click:96,84 wait:5 ";

/// Relative luminance, and saturated red scaled so that its threshold is 0.1 too.
fn signals(pixel: &Rgb<u8>, linear: &[f32]) -> [f32; 2] {
    let [red, green, blue] = pixel.0.map(|value| linear[usize::from(value)]);
    let is_saturated = red >= 0.8 * (red + green + blue);
    let redness = if is_saturated {
        (red - green - blue) * 320.0 / 200.0
    } else {
        0.0
    };
    [0.2126 * red + 0.7152 * green + 0.0722 * blue, redness]
}

/// For each frame, for each pixel.
fn record(arguments: &str, script: &str) -> Vec<Vec<[f32; 2]>> {
    let folder = tempfile::tempdir().unwrap();
    let arguments = format!("{arguments} --no-ui --quality low --size {WIDTH}x{HEIGHT}");
    headless(&arguments, script)
        .arg("--record")
        .arg(folder.path())
        .assert()
        .success();
    let mut paths: Vec<_> = folder
        .path()
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    let decode = |value: f32| {
        if value <= 0.04045 {
            value / 12.92
        } else {
            ((value + 0.055) / 1.055).powf(2.4)
        }
    };
    let linear: Vec<f32> = (0..=255_u8)
        .map(|value| decode(f32::from(value) / 255.0))
        .collect();
    paths
        .iter()
        .map(|path| {
            open(path)
                .pixels()
                .map(|pixel| signals(pixel, &linear))
                .collect()
        })
        .collect()
}

/// The frames in which the signal completes a change opposite to its last.
fn transitions(signal: impl Iterator<Item = f32>) -> Vec<usize> {
    let (mut low, mut high, mut rising) = (f32::MAX, f32::MIN, None);
    let mut frames = Vec::new();
    for (frame, value) in signal.enumerate() {
        (low, high) = (low.min(value), high.max(value));
        let rose = rising != Some(true) && value - low >= 0.1 && low < 0.8;
        let fell = rising != Some(false) && high - value >= 0.1 && value < 0.8;
        if rose || fell {
            (low, high, rising) = (value, value, Some(rose));
            frames.push(frame);
        }
    }
    frames
}

/// The largest share of a region that has more than `allowed` transitions within one second.
fn flashing_share(frames: &[Vec<[f32; 2]>], allowed: usize) -> f32 {
    let of_pixel = |pixel: usize| {
        [0, 1].map(|kind| transitions(frames.iter().map(|frame| frame[pixel][kind])))
    };
    let pixels: Vec<_> = (0..WIDTH * HEIGHT).map(of_pixel).collect();
    let in_second = |start: usize| {
        let too_many = |times: &Vec<usize>| {
            times
                .iter()
                .filter(|time| (start..start + 60).contains(time))
                .count()
                > allowed
        };
        fullest_region(
            &pixels
                .iter()
                .map(|kinds| kinds.iter().any(too_many))
                .collect::<Vec<_>>(),
        )
    };
    (0..frames.len())
        .step_by(2)
        .map(in_second)
        .fold(0.0, f32::max)
}

fn fullest_region(marked: &[bool]) -> f32 {
    let (width, height) = (WIDTH / 3, HEIGHT / 3);
    let mut sums = vec![[0; WIDTH + 1]; HEIGHT + 1];
    for (index, &mark) in marked.iter().enumerate() {
        let (x, y) = (index % WIDTH, index / WIDTH);
        sums[y + 1][x + 1] = i32::from(mark) + sums[y][x + 1] + sums[y + 1][x] - sums[y][x];
    }
    let corners = (0..=HEIGHT - height).flat_map(|y| (0..=WIDTH - width).map(move |x| (x, y)));
    let count = |(x, y): (usize, usize)| {
        sums[y + height][x + width] - sums[y][x + width] - sums[y + height][x] + sums[y][x]
    };
    corners.map(count).max().unwrap() as f32 / (width * height) as f32
}

fn assert_safe(arguments: &str, script: &str) {
    let share = flashing_share(&record(arguments, script), MAX_TRANSITIONS);
    println!("{arguments}: {share} of a region flashes");
    assert!(share < MAX_SHARE);
}

#[test]
fn a_square_wave_of_four_hertz_has_eight_transitions_a_second() {
    let wave = (0..=60).map(|frame| if (frame * 8 / 60) % 2 == 0 { 0.2 } else { 0.31 });
    assert_eq!(transitions(wave).len(), 8);
}

#[test]
fn mashing_meets_the_rule() {
    assert_safe(
        "--strength 1 --rain 0",
        &format!("{}{RHYTHMS}", DRUMMING.repeat(10)),
    );
}

#[test]
fn mashing_meets_the_rule_in_the_classic_storm() {
    assert_safe(
        "--classic",
        &format!("{RHYTHMS} {}", "r wait:3 ".repeat(14)),
    );
}

#[test]
fn mashing_the_keys_that_change_the_whole_picture_meets_the_rule() {
    let script = ["2 wait:4 1 wait:4 ".repeat(6), "escape wait:6 ".repeat(10)].concat();
    assert_safe("--classic", &script);
}

#[test]
fn without_the_limiter_it_does_not() {
    let share = flashing_share(
        &record("--no-flash-limiter", &DRUMMING.repeat(10)),
        MAX_TRANSITIONS,
    );
    println!("without the limiter: {share} of a region flashes");
    assert!(share >= MAX_SHARE);
}

#[test]
fn calm_has_not_even_one_wide_flash() {
    let script = format!("wait:2 m wait:20 {}m*10 wait:20", DRUMMING.repeat(3));
    let share = flashing_share(&record("--calm --rain 1", &script), 1);
    println!("calm: {share} of a region flashes once");
    assert!(share < MAX_SHARE);
}
