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

// The evening sky, with the last light low in the middle.
fn sky(across: vec2<f32>) -> vec3<f32> {
    let down = 0.5 - 0.5 * across.y;
    let low = down * down * down;
    let afterglow = low * low * low * (1.0 - 0.7 * across.x * across.x);
    return mix(NIGHT, INDIGO, down) + TWILIGHT * (0.4 * low) + MAUVE * (0.3 * afterglow);
}

// From the horizon's amber at 0, through rose and violet, to the lightning's glow at 1.
fn dusk(tint: f32) -> vec3<f32> {
    let warm = mix(AMBER, ROSE, saturate(tint / 0.38));
    let cool = mix(warm, VIOLET, saturate((tint - 0.38) / 0.36));
    return mix(cool, GLOW, saturate((tint - 0.74) / 0.26));
}
