//! The filters that shape the thunder and the loops.

use biquad::{Biquad, Coefficients, DirectForm2Transposed, Q_BUTTERWORTH_F32, ToHertz, Type};

use crate::shell::sound::SAMPLES_PER_S;

pub(super) fn low_pass(samples: &[f32], cutoff_hz: f32) -> Vec<f32> {
    let mut filter = filter(Type::LowPass, cutoff_hz, Q_BUTTERWORTH_F32);
    samples.iter().map(|&sample| filter.run(sample)).collect()
}

/// For samples that are played round and round.
pub(super) fn band_pass_loop(samples: &[f32], centre_hz: f32, sharpness: f32) -> Vec<f32> {
    let mut filter = filter(Type::BandPass, centre_hz, sharpness);
    // Having heard the loop's end first, the filter leaves no click at the seam.
    for &sample in &samples[samples.len() * 9 / 10..] {
        filter.run(sample);
    }
    samples.iter().map(|&sample| filter.run(sample)).collect()
}

fn filter(kind: Type<f32>, frequency_hz: f32, sharpness: f32) -> DirectForm2Transposed<f32> {
    let coefficients = Coefficients::from_params(
        kind,
        (SAMPLES_PER_S as f32).hz(),
        frequency_hz.hz(),
        sharpness,
    );
    DirectForm2Transposed::<f32>::new(coefficients.expect("a frequency under half the sample rate"))
}
