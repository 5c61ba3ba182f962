//! Rain, wind and fire, as loops of shaped noise. Each has a root mean square of 1.

use std::f32::consts::TAU;

use rand::RngExt;

use super::filters::band_pass_loop;
use crate::shell::seed::SeededRng;
use crate::shell::sound::SAMPLES_PER_S;

const LOOP_SAMPLES: usize = 6 * SAMPLES_PER_S as usize;

/// A hiss, and single drops in it.
pub(super) fn rain(rng: &mut SeededRng) -> Vec<f32> {
    let hiss = band(&noise(rng), 2200.0, 0.35);
    let drops = band(&clicks(500.0, rng), 3400.0, 2.5);
    blend(&hiss, &drops, 0.35)
}

/// A low rush, and a howl that comes and goes.
pub(super) fn wind(rng: &mut SeededRng) -> Vec<f32> {
    let rush = band(&noise(rng), 170.0, 0.8);
    let mut howl = band(&noise(rng), 480.0, 7.0);
    for (step, sample) in howl.iter_mut().enumerate() {
        *sample *= 0.6 + 0.4 * (TAU * step as f32 / LOOP_SAMPLES as f32).sin();
    }
    blend(&rush, &howl, 0.6)
}

/// A roar, and crackles.
pub(super) fn fire(rng: &mut SeededRng) -> Vec<f32> {
    let roar = band(&noise(rng), 110.0, 1.0);
    let crackles = band(&clicks(28.0, rng), 2100.0, 1.2);
    blend(&roar, &crackles, 0.4)
}

fn noise(rng: &mut SeededRng) -> Vec<f32> {
    (0..LOOP_SAMPLES)
        .map(|_| rng.random_range(-1.0..1.0))
        .collect()
}

fn clicks(per_s: f32, rng: &mut SeededRng) -> Vec<f32> {
    let mut samples = vec![0.0; LOOP_SAMPLES];
    for _ in 0..(per_s * LOOP_SAMPLES as f32 / SAMPLES_PER_S as f32) as usize {
        samples[rng.random_range(0..LOOP_SAMPLES)] = rng.random_range(-1.0..1.0_f32).powi(3);
    }
    samples
}

fn band(samples: &[f32], centre_hz: f32, sharpness: f32) -> Vec<f32> {
    normalised(band_pass_loop(samples, centre_hz, sharpness))
}

fn blend(main: &[f32], other: &[f32], share: f32) -> Vec<f32> {
    normalised(
        main.iter()
            .zip(other)
            .map(|(main, other)| main + share * other)
            .collect(),
    )
}

fn normalised(mut samples: Vec<f32>) -> Vec<f32> {
    let root_mean_square =
        (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt();
    samples
        .iter_mut()
        .for_each(|sample| *sample /= root_mean_square);
    samples
}
