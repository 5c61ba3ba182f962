//! The glow around cells, blurred here once so that the shader needs one read and no bloom.

use bevy::math::{USizeVec2, Vec2};

/// A light source's glow reaches this many grid positions in each direction.
pub(super) const REACH: usize = 3;

/// A grid of light sources. Each has the brightness of young cells in x, and of old ones in y.
pub(super) struct GlowSources {
    size: USizeVec2,
    sources: Vec<Vec2>,
}

impl GlowSources {
    pub fn dark(size: USizeVec2) -> Self {
        Self {
            size,
            sources: vec![Vec2::ZERO; size.element_product()],
        }
    }

    pub fn add(&mut self, x: usize, y: usize, light: Vec2) {
        self.sources[y * self.size.x + x] += light;
    }

    /// Blurs the sources into a picture with `detail` texels per source on each axis, and returns
    /// its size and bytes. A texel's two bytes hold square roots, so a faint glow does not band.
    pub fn blur(&self, detail: usize) -> (USizeVec2, Vec<u8>) {
        let kernel = kernel(detail);
        let size = self.size * detail;
        let reached = |source: usize, length: usize| {
            let first = (source * detail) as isize - (REACH * detail) as isize;
            let weights = kernel.iter().skip(first.min(0).unsigned_abs());
            (first.max(0) as usize..length).zip(weights)
        };
        let mut lit = vec![Vec2::ZERO; size.element_product()];
        let mut across = vec![Vec2::ZERO; size.x];
        for (y, sources) in self.sources.chunks(self.size.x).enumerate() {
            across.fill(Vec2::ZERO);
            let mut span = size.x..0;
            for (x, source) in sources
                .iter()
                .enumerate()
                .filter(|(_, source)| **source != Vec2::ZERO)
            {
                for (column, weight) in reached(x, size.x) {
                    across[column] += *source * *weight;
                    span = span.start.min(column)..column + 1;
                }
            }
            for (row, weight) in reached(y, size.y).filter(|_| !span.is_empty()) {
                let row = &mut lit[row * size.x..][span.clone()];
                row.iter_mut()
                    .zip(&across[span.clone()])
                    .for_each(|(lit, across)| *lit += *across * *weight);
            }
        }
        let byte = |share: f32| (share.sqrt() * 255.0 + 0.5) as u8;
        let texels: Vec<_> = lit.iter().map(|lit| [byte(lit.x), byte(lit.y)]).collect();
        (size, texels.into_flattened())
    }
}

/// Returns the blur's weights along one axis: a sharp peak with wide tails. They sum to `detail`,
/// so that a full field of sources gives 1.
fn kernel(detail: usize) -> Vec<f32> {
    let length = (2 * REACH + 1) * detail;
    let weight = |index: usize| {
        let distance = ((index as f32 + 0.5) / length as f32 - 0.5) * 2.0;
        (1.0 - distance * distance).powi(2) / (1.0 + 14.0 * distance * distance)
    };
    let total: f32 = (0..length).map(weight).sum();
    (0..length)
        .map(|index| weight(index) * detail as f32 / total)
        .collect()
}
