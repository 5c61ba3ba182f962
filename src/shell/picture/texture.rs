//! Makes textures from bytes that the CPU has computed.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

/// Makes an image whose bytes move to the GPU with no copy left. To change them, insert a new
/// image.
pub(crate) fn from_bytes(size: UVec2, format: TextureFormat, bytes: Vec<u8>) -> Image {
    let extent = Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    };
    Image::new(
        extent,
        TextureDimension::D2,
        bytes,
        format,
        RenderAssetUsages::RENDER_WORLD,
    )
}

/// Sets what a shader reads beyond the edges of `image`. By default, the last texels continue.
pub(crate) fn with_edges(mut image: Image, edges: ImageAddressMode) -> Image {
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(edges);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}

/// Returns the byte that a shader reads back as `share`, which is clamped to between 0 and 1.
#[inline]
pub(crate) fn to_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
