// For a material that covers the whole window: its corners, and the colours of the dusk.
#define_import_path thunderhead::cover

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    // From -1 to 1 across the window, with y up.
    @location(0) across: vec2<f32>,
}

fn cover(corner: vec3<f32>) -> Fragment {
    return Fragment(vec4(corner.xy, 0.0, 1.0), corner.xy);
}

// The storm's palette, in linear light.
const NIGHT: vec3<f32> = vec3(0.0033, 0.0044, 0.0176);
const INDIGO: vec3<f32> = vec3(0.0116, 0.0152, 0.0648);
const TWILIGHT: vec3<f32> = vec3(0.0578, 0.0513, 0.1559);
const MAUVE: vec3<f32> = vec3(0.3763, 0.1384, 0.1946);
const AMBER: vec3<f32> = vec3(0.95, 0.43, 0.17);
const ROSE: vec3<f32> = vec3(0.87, 0.2, 0.3);
const VIOLET: vec3<f32> = vec3(0.4, 0.2, 0.8);
const GLOW: vec3<f32> = vec3(0.46, 0.42, 1.0);

// The height of a ridge, from 0 to about 1: a sum of ever finer zigzags, as in the Takagi curve.
fn ridge(x: f32) -> f32 {
    let coarse = abs(fract(x * vec4(0.37, 0.83, 1.9, 4.3) + vec4(0.1, 0.7, 0.3, 0.9)) - 0.5);
    let fine = abs(fract(x * vec4(9.1, 17.3, 37.0, 71.0)) - 0.5);
    return dot(coarse, vec4(1.0, 0.55, 0.28, 0.13)) + dot(fine, vec4(0.06, 0.035, 0.016, 0.008));
}

// The evening sky, with its last light behind two far ridges.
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

// From the horizon's amber at 0, through rose and violet, to the lightning's glow at 1.
fn dusk(tint: f32) -> vec3<f32> {
    let warm = mix(AMBER, ROSE, saturate(tint / 0.38));
    let cool = mix(warm, VIOLET, saturate((tint - 0.38) / 0.36));
    return mix(cool, GLOW, saturate((tint - 0.74) / 0.26));
}
