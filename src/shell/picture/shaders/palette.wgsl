// The colours of the dusk, in linear light. NIGHT, INDIGO and GLOW are those of theme.rs.
#define_import_path thunderhead::palette

const NIGHT: vec3<f32> = vec3(0.0033, 0.0044, 0.0176);
const INDIGO: vec3<f32> = vec3(0.0116, 0.0152, 0.0648);
const TWILIGHT: vec3<f32> = vec3(0.0578, 0.0513, 0.1559);
const MAUVE: vec3<f32> = vec3(0.3763, 0.1384, 0.1946);
const AMBER: vec3<f32> = vec3(0.95, 0.43, 0.17);
const ROSE: vec3<f32> = vec3(0.87, 0.2, 0.3);
const VIOLET: vec3<f32> = vec3(0.4, 0.2, 0.8);
const GLOW: vec3<f32> = vec3(0.46, 0.39, 1.0);

// Returns a colour from amber at 0, through rose and violet, to a pale glow at 1.
fn dusk(tint: f32) -> vec3<f32> {
    let warm = mix(AMBER, ROSE, saturate(tint / 0.38));
    let cool = mix(warm, VIOLET, saturate((tint - 0.38) / 0.36));
    return mix(cool, GLOW, saturate((tint - 0.74) / 0.26));
}
