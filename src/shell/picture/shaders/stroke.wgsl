// Gives the centre lines of a `Strokes` mesh their width and a smooth edge.
#define_import_path thunderhead::stroke

#import bevy_sprite::mesh2d_functions::get_world_from_local
#import thunderhead::pixel::pixel_size

struct StrokeVertex {
    @builtin(instance_index) instance: u32,
    @location(0) centre: vec3<f32>,
    // xy is the direction to the edge. z is half the width, and negative for a square.
    @location(1) reach: vec3<f32>,
    @location(2) corner: vec2<f32>,
    @location(4) paint: vec4<f32>,
}

struct Widened {
    world: vec3<f32>,
    // xy is the offset from the centre line, and z is `reach.z`. Both are in pixels.
    edge: vec3<f32>,
}

// Pushes a vertex out to the edge. `margin` leaves room for a glow, in world units.
fn widen(vertex: StrokeVertex, margin: f32) -> Widened {
    let world_from_local = get_world_from_local(vertex.instance);
    let scale = max(length(world_from_local[1].xy), 1e-9);
    let pixel = pixel_size();
    let half_width = vertex.reach.z * scale;
    let extent = max(abs(half_width), 0.5 * pixel) + 0.5 * pixel + margin;
    let local = vertex.centre.xy + vertex.reach.xy * extent / scale;
    let world = world_from_local * vec4(local, 0.0, 1.0);
    return Widened(world.xyz, vec3(vertex.corner * extent, half_width) / pixel);
}

// Returns how many pixels a fragment lies outside the edge. That is negative inside.
fn beyond_edge(edge: vec3<f32>) -> f32 {
    let offset = select(length(edge.xy), max(abs(edge.x), abs(edge.y)), edge.z < 0.0);
    return offset - max(abs(edge.z), 0.5);
}

// Returns the share of the pixel that is covered. A line thinner than a pixel gets fainter, not
// thinner.
fn coverage(edge: vec3<f32>) -> f32 {
    return saturate(0.5 - beyond_edge(edge)) * saturate(2.0 * abs(edge.z));
}
