//! Textures that the processor computes for a shader.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

/// The bytes move to the GPU, and no copy stays behind. To change them, insert a new image.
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

/// Says what lies beyond the edges of `image`. Otherwise its last texels go on.
pub(crate) fn with_edges(mut image: Image, edges: ImageAddressMode) -> Image {
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(edges);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}

/// What a shader reads back as `share`. Below 0 and above 1 it saturates.
#[inline]
pub(crate) fn to_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
