//! The filters that shape the thunder and the bed.

use biquad::{Biquad, Coefficients, DirectForm2Transposed, Q_BUTTERWORTH_F32, ToHertz, Type};
use rand::RngExt;

use crate::shell::seed::SeededRng;
use crate::shell::sound::SAMPLES_PER_S;

pub(super) fn low_pass(samples: &[f32], cutoff_hz: f32) -> Vec<f32> {
    let mut filter = filter(Type::LowPass, cutoff_hz, Q_BUTTERWORTH_F32);
    samples.iter().map(|&sample| filter.run(sample)).collect()
}

/// White noise through a band-pass filter, with a root mean square of 1.
pub(super) struct NoiseBand {
    filter: DirectForm2Transposed<f32>,
    centre_hz: f32,
    sharpness: f32,
    gain: f32,
    /// The square root of the pitch factor. A higher band is wider, so the output is divided by it.
    widening: f32,
}

impl NoiseBand {
    pub fn new(centre_hz: f32, sharpness: f32) -> Self {
        const RINGING_SAMPLES: u32 = 4096;
        /// The power of noise that is uniform from −1 to 1.
        const NOISE_POWER: f32 = 1.0 / 3.0;
        let filter = filter(Type::BandPass, centre_hz, sharpness);
        // A filter passes as much of white noise's power as its impulse response has energy.
        let mut probe = filter;
        let response = (0..RINGING_SAMPLES).map(|step| probe.run(f32::from(step == 0)));
        let energy: f32 = response.map(|sample| sample * sample).sum();
        Self {
            filter,
            centre_hz,
            sharpness,
            gain: (NOISE_POWER * energy).sqrt().recip(),
            widening: 1.0,
        }
    }

    /// Moves the band to this multiple of its original pitch.
    pub fn tune(&mut self, pitch: f32) {
        let coefficients = coefficients(Type::BandPass, self.centre_hz * pitch, self.sharpness);
        self.filter.update_coefficients(coefficients);
        self.widening = pitch.sqrt();
    }

    pub fn next(&mut self, rng: &mut SeededRng) -> f32 {
        self.filter.run(2.0 * rng.random::<f32>() - 1.0) * self.gain / self.widening
    }
}

fn filter(kind: Type<f32>, frequency_hz: f32, sharpness: f32) -> DirectForm2Transposed<f32> {
    DirectForm2Transposed::<f32>::new(coefficients(kind, frequency_hz, sharpness))
}

fn coefficients(kind: Type<f32>, frequency_hz: f32, sharpness: f32) -> Coefficients<f32> {
    Coefficients::from_params(
        kind,
        (SAMPLES_PER_S as f32).hz(),
        frequency_hz.hz(),
        sharpness,
    )
    .expect("a frequency under half the sample rate")
}
