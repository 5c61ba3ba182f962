//! Works out the texels of the board's picture, and the sources of its glow.
//!
//! Close up, a texel is a cell, painted from the `Cell` entities. Far out, it is a block of cells,
//! read from the engine. Either way the cost follows the window and not the population.

use bevy::math::USizeVec2;
use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::glow::{self, GlowSources};
use crate::automaton::{Density, Rect as Cells};
use crate::scenes::life::model::cell::{Cell, Fading, SETTLED_AGE, Trails, index_in};

/// Log2 of the side, in texels, of one source of glow in a zoomed-out view.
pub(super) const LIGHT_SCALE_LOG2: u32 = 2;
/// A cell with no entity is drawn with this age: it lies outside the camera's view, or too many
/// cells are in view.
const UNKNOWN_AGE_SHADE: u8 = u8::MAX / 4;

/// The bytes of the cells' texture, and the sources of their glow.
pub(super) struct CellTexels {
    pub texels: Vec<u8>,
    pub glow: GlowSources,
    /// The side of one source of glow, in texels.
    pub source_texels: usize,
    /// Whether a birth or a death is part of the way through.
    pub is_animating: bool,
}

impl CellTexels {
    /// Returns the rectangle of texels that show anything. Zoomed out, that is the whole texture,
    /// which is already cropped to the pattern.
    pub fn used(&self, size: USizeVec2, is_close: bool) -> Rect {
        if !is_close {
            return Rect::from_corners(Vec2::ZERO, size.as_vec2());
        }
        let shown = (self.texels.chunks(4).enumerate())
            .filter(|(_, texel)| texel[0] | texel[2] | texel[3] > 0);
        let middles =
            shown.map(|(index, _)| vec2((index % size.x) as f32, (index / size.x) as f32) + 0.5);
        let lit = middles.map(|middle| {
            Rect::from_center_half_size(middle, Vec2::splat(glow::REACH as f32 + 2.0))
        });
        lit.reduce(|all, one| all.union(one)).unwrap_or_default()
    }
}

pub(super) fn extent_of(density: &Density) -> USizeVec2 {
    USizeVec2::new(density.width, density.height)
}

/// Paints a close view. A texel holds how far its cell has faded in, its age, and its trail's strength.
///
/// `progress(tick)` returns how far, from 0 to 1, an animation that began in `tick` has come.
pub(super) fn close_up<'a>(
    density: &Density,
    trails: &Trails,
    cells: impl Iterator<Item = &'a Cell>,
    fading: impl Iterator<Item = &'a Fading>,
    progress: impl Fn(u64) -> f32,
) -> CellTexels {
    let area = Cells::new(
        density.origin.0,
        density.origin.1,
        density.width as u64,
        density.height as u64,
    );
    let mut texels: Vec<_> = density
        .pixels
        .iter()
        .map(|&alive| [alive, UNKNOWN_AGE_SHADE, 0, 0])
        .collect();
    for (place, strength) in trails.marks() {
        if let Some(index) = index_in(area, place) {
            texels[index][2] = strength;
        }
    }
    let shades: Vec<u8> = (0..=SETTLED_AGE).map(shade_of_age).collect();
    let mut is_animating = false;
    let mut draw = |cell: &Cell, presence: f32| {
        is_animating |= presence > 0.0 && presence < 1.0;
        if let Some(index) = index_in(area, cell.place) {
            texels[index][0] = (presence * 255.0) as u8;
            texels[index][1] = shades[cell.age_generations.min(SETTLED_AGE) as usize];
        }
    };
    fading.for_each(|fading| draw(&fading.cell, (1.0 - progress(fading.death_tick)).min(0.99)));
    cells.for_each(|cell| draw(cell, cell.birth_tick.map_or(1.0, &progress).max(0.01)));

    let mut sources = GlowSources::dark(extent_of(density));
    for (index, &[presence, shade, ..]) in
        texels.iter().enumerate().filter(|(_, texel)| texel[0] > 0)
    {
        let old = (f32::from(shade) / 255.0).powi(2);
        sources.add(
            index % density.width,
            index / density.width,
            vec2(1.0 - old, old) * f32::from(presence) / 255.0,
        );
    }
    CellTexels {
        texels: texels.into_flattened(),
        glow: sources,
        source_texels: 1,
        is_animating,
    }
}

/// Maps an age to a byte on a logarithmic scale, since few cells live more than a few generations.
fn shade_of_age(age: u64) -> u8 {
    ((age as f32).ln_1p() / (SETTLED_AGE as f32).ln_1p() * 255.0).round() as u8
}

/// Paints a zoomed-out view. A block's brightness goes in its texel's first byte if the last step
/// changed it, and in the second if not.
pub(super) fn far_out(density: &Density, before: Option<&Density>) -> CellTexels {
    let brightness = exposure(&density.pixels);
    let source_texels = 1 << LIGHT_SCALE_LOG2;
    let mut sources =
        GlowSources::dark(extent_of(density).map(|side| side.div_ceil(source_texels)));
    let mut texels = vec![[0; 2]; density.pixels.len()];
    for (y, row) in density.pixels.chunks(density.width).enumerate() {
        for (x, &share) in row.iter().enumerate().filter(|&(_, &share)| share > 0) {
            let index = y * density.width + x;
            let age = usize::from(before.is_some_and(|before| before.pixels[index] == share));
            let bright = brightness[usize::from(share)];
            texels[index][age] = bright;
            let glow = f32::from(bright).powi(2) / (255.0 * source_texels as f32).powi(2);
            sources.add(
                x >> LIGHT_SCALE_LOG2,
                y >> LIGHT_SCALE_LOG2,
                Vec2::AXES[age] * glow,
            );
        }
    }
    CellTexels {
        texels: texels.into_flattened(),
        glow: sources,
        source_texels,
        is_animating: false,
    }
}

/// Paints a rule of many states. A texel holds a colour times its brightness, and that brightness.
pub(super) fn in_states(
    density: &Density,
    states: &[u8],
    colours: &[Color32],
    is_close: bool,
) -> CellTexels {
    let brightness = if density.scale_log2 == 0 {
        [u8::MAX; 256]
    } else {
        exposure(&density.pixels)
    };
    let source_texels = if is_close { 1 } else { 1 << LIGHT_SCALE_LOG2 };
    let mut sources =
        GlowSources::dark(extent_of(density).map(|side| side.div_ceil(source_texels)));
    let mut texels = vec![[0; 4]; states.len()];
    for (index, &state) in states.iter().enumerate().filter(|it| *it.1 > 0) {
        let (colour, bright) = (
            colours[usize::from(state)],
            brightness[usize::from(density.pixels[index])],
        );
        texels[index] = colour.gamma_multiply_u8(bright).to_array();
        // Only the palest states shine, so that a wire or a trail does not drown its signal.
        let glow =
            (colour.intensity().powi(3) * f32::from(bright) / 255.0 / source_texels as f32).powi(2);
        sources.add(
            index % density.width / source_texels,
            index / density.width / source_texels,
            Vec2::X * glow,
        );
    }
    CellTexels {
        texels: texels.into_flattened(),
        glow: sources,
        source_texels,
        is_animating: false,
    }
}

/// Returns the brightness for each density, scaled so that a sparse machine shows as well as a
/// soup.
fn exposure(shares: &[u8]) -> [u8; 256] {
    /// A block with a single cell is at least this bright, so that it stays visible.
    const DIMMEST: f32 = 0.36;
    /// Full brightness comes at this multiple of the mean density of the blocks that are not empty.
    const BRIGHTEST_AT: f32 = 1.9;
    let total: u64 = shares.iter().map(|&share| u64::from(share)).sum();
    let lit = shares.iter().filter(|&&share| share > 0).count();
    let full = (BRIGHTEST_AT * total as f32 / lit.max(1) as f32).clamp(1.0, 255.0);
    std::array::from_fn(|share| (DIMMEST.lerp(1.0, (share as f32 / full).min(1.0)) * 255.0) as u8)
}
