// Gives the fractal explorer's canvas its colours and its glow, over the evening sky or on paper.

#import thunderhead::cover::{Fragment, cover}
#import thunderhead::palette::{GLOW, INDIGO, dusk}
#import thunderhead::pixel::dither
#import thunderhead::plain_sky::sky

// xy is the share of the glow's texture that the window covers. z is 1 on paper, and 0 on the sky.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> parameters: vec4<f32>;
// Each pixel holds the amount of colour, that colour's tint, the amount of light and the amount of body.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var inks: texture_2d<f32>;
// Each texel holds the square roots of colour and light: xy with a narrow blur, and zw with a wide one.
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var glows: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var linear_sampler: sampler;

const LIGHT = vec3(0.95, 0.92, 1.0);
const PAPER = vec3(0.96, 0.95, 0.92);
const PALE = vec3(0.68, 0.66, 0.85);

// Returns the pixel in dark inks, which show on a projector in a lit room.
// They are mixed as square roots, so that thin lines stay strong.
fn on_paper(ink: vec4<f32>) -> vec3<f32> {
    var root = sqrt(mix(PAPER, PALE, ink.w));
    root = mix(root, sqrt(dusk(ink.y) * vec3(0.62, 0.42, 0.62)), ink.x);
    root = mix(root, sqrt(INDIGO), ink.z);
    return root * root;
}

@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Fragment {
    return cover(corner);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let place = 0.5 + 0.5 * in.across;
    let ink = textureLoad(inks, vec2<u32>(place * vec2<f32>(textureDimensions(inks))), 0);
    let root = textureSampleLevel(glows, linear_sampler, place * parameters.xy, 0.0);
    let glow = root * root;
    let hue = dusk(0.25 + 0.75 * place.y);

    let outside = sky(in.across) + hue * (0.07 * glow.x + 0.15 * glow.z + 0.6 * glow.w) + GLOW * (0.55 * glow.y);
    let body = INDIGO * 0.7 + hue * (0.015 + 2.2 * glow.y + 4.0 * glow.w);
    var colour = mix(outside, body, ink.w);
    colour = mix(colour, dusk(ink.y), ink.x);
    colour = mix(colour, LIGHT, ink.z);
    return vec4(select(dither(colour, in.clip.xy), on_paper(ink), parameters.z > 0.5), 1.0);
}
