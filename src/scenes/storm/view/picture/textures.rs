//! Turns fields of numbers into textures.

use std::sync::LazyLock;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageAddressMode;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;

use crate::geometry::landscape::field::Field;
use crate::shell::picture::texture;
use crate::shell::seed::Seed;

const NOISE_SIDE: u32 = 256;
/// The light map has this many texels, each this many world units wide, from the scenery's corner on.
pub(super) const LIGHT_MAP_SIZE: UVec2 = uvec2(480, 200);
pub(super) const LIGHT_MAP_TEXEL: f32 = 4.0;

/// All landscapes share this noise, so that a seed looks the same however it was reached.
pub(super) static NOISE: LazyLock<Field> =
    LazyLock::new(|| Field::fractal_noise(NOISE_SIDE, 4, 5, &mut Seed(0).stream("noise")));

/// Makes a texture of [`NOISE`] at four offsets, so that one read gives four unrelated values.
pub(super) fn noise() -> Image {
    let far_apart = [ivec2(0, 0), ivec2(97, 141), ivec2(173, 59), ivec2(45, 203)];
    let image = from_texels(NOISE.size(), |at| {
        0.5 + 0.4 * Vec4::from(far_apart.map(|shift| NOISE.at((at + shift) % NOISE_SIDE as i32)))
    });
    texture::with_edges(image, ImageAddressMode::Repeat)
}

/// Makes a texture from four numbers between 0 and 1 per texel. Row 0 is the bottom.
pub(super) fn from_texels(size: UVec2, mut texel: impl FnMut(IVec2) -> Vec4) -> Image {
    let mut bytes = Vec::with_capacity(4 * size.element_product() as usize);
    for y in 0..size.y as i32 {
        for x in 0..size.x as i32 {
            bytes.extend(texel(ivec2(x, y)).to_array().map(texture::to_byte));
        }
    }
    texture::from_bytes(size, TextureFormat::Rgba8Unorm, bytes)
}

/// Makes a texture of zeros, to be painted over in place.
pub(super) fn blank(size: UVec2, format: TextureFormat) -> Image {
    let length = size.element_product() * format.block_copy_size(None).unwrap_or(4);
    Image {
        asset_usage: RenderAssetUsages::default(),
        ..texture::from_bytes(size, format, vec![0; length as usize])
    }
}
