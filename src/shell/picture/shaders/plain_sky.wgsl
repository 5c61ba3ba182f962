// A dark sky to draw thin lines on. It needs no texture, so a figure's own shader can paint it
// in the same pass.
#define_import_path thunderhead::plain_sky

#import thunderhead::palette::{INDIGO, MAUVE, NIGHT, TWILIGHT}

// Returns the height of a ridge, from 0 to about 1. It is a sum of ever finer zigzags, as in the
// Takagi curve.
fn ridge(x: f32) -> f32 {
    let coarse = abs(fract(x * vec4(0.37, 0.83, 1.9, 4.3) + vec4(0.1, 0.7, 0.3, 0.9)) - 0.5);
    let fine = abs(fract(x * vec4(9.1, 17.3, 37.0, 71.0)) - 0.5);
    return dot(coarse, vec4(1.0, 0.55, 0.28, 0.13)) + dot(fine, vec4(0.06, 0.035, 0.016, 0.008));
}

// Returns the colour of the evening sky, with its last light behind two far ridges.
fn sky(across: vec2<f32>) -> vec3<f32> {
    let down = 0.5 - 0.5 * across.y;
    let low = down * down * down;
    let afterglow = low * low * low * (1.0 - 0.7 * across.x * across.x);
    var colour = mix(NIGHT, INDIGO, down) + TWILIGHT * (0.4 * low) + MAUVE * (0.55 * afterglow);
    let pixel = abs(vec2(dpdx(across.x), dpdy(across.y)));
    let x = across.x * pixel.y / pixel.x;
    let height = 1.0 + across.y;
    if height < 0.26 {
        let below = vec2(0.05 + 0.2 * ridge(x), 0.14 * ridge(0.8 * x + 7.3)) - height;
        let covered = saturate(below / pixel.y + 0.5);
        let mist = saturate(below * 7.0);
        colour = mix(colour, mix(TWILIGHT * 0.5, TWILIGHT * 0.8 + MAUVE * 0.06, mist.x), covered.x);
        colour = mix(colour, mix(INDIGO * 0.8, INDIGO * 1.4, mist.y), covered.y);
    }
    return colour;
}
