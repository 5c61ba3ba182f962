//! Turns fields of numbers into textures.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

/// From four numbers between 0 and 1 for each texel. Row 0 is the bottom of the world.
pub(super) fn from_texels(
    size: UVec2,
    edges: ImageAddressMode,
    mut texel: impl FnMut(IVec2) -> Vec4,
) -> Image {
    let mut bytes = Vec::with_capacity(4 * size.element_product() as usize);
    for y in 0..size.y as i32 {
        for x in 0..size.x as i32 {
            bytes.extend(texel(ivec2(x, y)).to_array().map(encode));
        }
    }
    let mut image = blank(size, TextureFormat::Rgba8Unorm, edges);
    image.data = Some(bytes);
    image
}

pub(super) fn encode(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

pub(super) fn blank(size: UVec2, format: TextureFormat, edges: ImageAddressMode) -> Image {
    let extent = Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    };
    let texel = vec![0; format.block_copy_size(None).unwrap_or(4) as usize];
    let mut image = Image::new_fill(
        extent,
        TextureDimension::D2,
        &texel,
        format,
        RenderAssetUsages::default(),
    );
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(edges);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}
