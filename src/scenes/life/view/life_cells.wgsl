// Reads the textures of a `CellPicture`, for the workbench and the lake.
#define_import_path thunderhead::life_cells

// Mirrors `Placement` in cell_picture.rs, which describes the fields.
struct Placement {
    corner: vec2<f32>,
    texels: vec2<f32>,
    light_span: vec2<f32>,
    major_line: vec2<f32>,
    texel_px: f32,
    is_close: f32,
    is_hexagonal: f32,
    has_states: f32,
}

// Returns a physical pixel's position in the cells' texture, in texels.
fn to_texel(placement: Placement, pixel: vec2<f32>) -> vec2<f32> {
    let square = (pixel - placement.corner) / max(placement.texel_px, 1e-6);
    return mix(square, vec2(square.x + 0.57735 * square.y, 1.154701 * square.y), placement.is_hexagonal);
}

// Reads the cells' texture. Close up, x is how far the cell has faded in, y its age and z its
// trail's strength. Far out, x is the brightness of changing cells and y that of settled ones.
// Under a rule of many states, rgb is an sRGB colour times its brightness, and a that brightness.
fn read_cells(placement: Placement, cells: texture_2d<f32>, blend: sampler, texel: vec2<f32>) -> vec4<f32> {
    // Far out, texels blend over one pixel at their edges, so that they all look the same size.
    let edge = round(texel);
    let blended = edge + clamp((texel - edge) * placement.texel_px, vec2(-0.5), vec2(0.5));
    let at = select(blended, floor(texel) + 0.5, placement.is_close > 0.5);
    return textureSampleLevel(cells, blend, at / placement.texels, 0.0);
}

// Returns the glow of young cells in x and of old ones in y. Each is 1 in the middle of a solid field.
fn read_light(placement: Placement, light: texture_2d<f32>, blend: sampler, texel: vec2<f32>) -> vec2<f32> {
    let root = textureSampleLevel(light, blend, texel / placement.light_span, 0.0).xy;
    return root * root;
}

// Returns the signed distance to a square with rounded corners, centred on the origin.
fn beyond_square(point: vec2<f32>, half_side: f32, radius: f32) -> f32 {
    let outside = abs(point) - half_side + radius;
    return length(max(outside, vec2(0.0))) + min(max(outside.x, outside.y), 0.0) - radius;
}

// Blends four colours, from the first at age 0 to the last at age 1.
fn colour_of_age(age: f32, newborn: vec3<f32>, young: vec3<f32>, grown: vec3<f32>, settled: vec3<f32>) -> vec3<f32> {
    let early = mix(newborn, young, saturate(age * 4.0));
    return mix(mix(early, grown, saturate(age * 2.5 - 0.7)), settled, saturate(age * 3.3 - 2.3));
}
