//! Measures flashes by the rule of WCAG 2.3.1, from recorded frames alone.
//!
//! A transition is a change of 0.1 in relative luminance whose darker end is below 0.8, or a
//! change of 20 in 320 · (R − G − B) of a saturated red. More than six in a second are more than
//! three flashes. They may cover less than a quarter of any region of a third by a third.

use std::collections::VecDeque;

use image::{Rgb, RgbImage};

use crate::program::{headless, open};

const FRAMES_PER_S: usize = 60;

/// Runs the game, and returns every frame.
pub fn record(arguments: &str, script: &str) -> Vec<RgbImage> {
    let folder = tempfile::tempdir().unwrap();
    let mut command = headless(arguments, script);
    let run = command.arg("--record").arg(folder.path()).assert();
    run.success().stderr("");
    let entries = folder.path().read_dir().unwrap();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.sort();
    paths.iter().map(|path| open(path)).collect()
}

/// Returns a pixel's relative luminance, and its saturated red scaled so that its threshold is 0.1 too.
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

/// Counts the transitions in one signal of one pixel.
#[derive(Clone)]
struct TransitionCounter {
    low: f32,
    high: f32,
    rising: Option<bool>,
    /// In these frames of the last second, the signal completed a change opposite to the one before.
    transitions: VecDeque<usize>,
}

impl TransitionCounter {
    const NEW: Self = Self {
        low: f32::MAX,
        high: f32::MIN,
        rising: None,
        transitions: VecDeque::new(),
    };

    /// Returns the number of transitions in the second that ends with this frame.
    fn follow(&mut self, frame: usize, value: f32) -> usize {
        (self.low, self.high) = (self.low.min(value), self.high.max(value));
        let rose = self.rising != Some(true) && value - self.low >= 0.1 && self.low < 0.8;
        let fell = self.rising != Some(false) && self.high - value >= 0.1 && value < 0.8;
        if rose || fell {
            (self.low, self.high, self.rising) = (value, value, Some(rose));
            self.transitions.push_back(frame);
        }
        self.transitions
            .pop_front_if(|then| frame - *then >= FRAMES_PER_S);
        self.transitions.len()
    }
}

/// Returns the largest share of a region that has more than `allowed` transitions within one second,
/// and the frame with which that second ends.
pub fn flashing_share(frames: &[RgbImage], allowed: usize) -> (f32, usize) {
    let decode = |value: f32| match value {
        ..=0.04045 => value / 12.92,
        _ => ((value + 0.055) / 1.055).powf(2.4),
    };
    let linear = Vec::from_iter((0..=255_u8).map(|value| decode(f32::from(value) / 255.0)));
    let mut counters = vec![[TransitionCounter::NEW; 2]; frames[0].pixels().len()];
    let shares = frames.iter().enumerate().map(|(number, frame)| {
        let flashes = frame
            .pixels()
            .zip(&mut counters)
            .map(|(pixel, [light, red])| {
                let [luminance, redness] = signals(pixel, &linear);
                light
                    .follow(number, luminance)
                    .max(red.follow(number, redness))
                    > allowed
            });
        let marked = Vec::from_iter(flashes);
        (fullest_region(&marked, frame.width() as usize), number)
    });
    shares.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

fn fullest_region(marked: &[bool], columns: usize) -> f32 {
    let rows = marked.len() / columns;
    let (width, height) = (columns / 3, rows / 3);
    let mut sums = vec![vec![0; columns + 1]; rows + 1];
    for (index, &mark) in marked.iter().enumerate() {
        let (x, y) = (index % columns, index / columns);
        sums[y + 1][x + 1] = i32::from(mark) + sums[y][x + 1] + sums[y + 1][x] - sums[y][x];
    }
    let corners = (0..=rows - height).flat_map(|y| (0..=columns - width).map(move |x| (x, y)));
    let count = |(x, y): (usize, usize)| {
        sums[y + height][x + width] - sums[y][x + width] - sums[y + height][x] + sums[y][x]
    };
    corners.map(count).max().unwrap() as f32 / (width * height) as f32
}

#[test]
fn a_square_wave_of_four_hertz_has_eight_transitions_a_second() {
    let wave = (0..=60).map(|frame| if (frame * 8 / 60) % 2 == 0 { 0.2 } else { 0.31 });
    let mut counter = TransitionCounter::NEW;
    let counts = wave
        .enumerate()
        .map(|(frame, value)| counter.follow(frame, value));
    assert_eq!(counts.max(), Some(8));
}
