// Signed distances to plain shapes about the origin. A distance is negative inside the shape.
#define_import_path thunderhead::shapes

const TAU: f32 = 6.2831853;

fn rounded_box(p: vec2<f32>, half_size: vec2<f32>, radius: f32) -> f32 {
    let q = abs(p) - half_size + radius;
    return length(max(q, vec2(0.0))) + min(max(q.x, q.y), 0.0) - radius;
}

fn segment(p: vec2<f32>, a: vec2<f32>, b: vec2<f32>) -> f32 {
    let along = b - a;
    return length(p - a - along * saturate(dot(p - a, along) / dot(along, along)));
}

// Returns the distance to the edge from a to b. The shape's inside is on the edge's left.
fn edge(p: vec2<f32>, a: vec2<f32>, b: vec2<f32>) -> f32 {
    let left = (b.x - a.x) * (p.y - a.y) > (b.y - a.y) * (p.x - a.x);
    return segment(p, a, b) * select(1.0, -1.0, left);
}

// Returns the distance to a triangle, whose corners must go anticlockwise.
fn triangle(p: vec2<f32>, a: vec2<f32>, b: vec2<f32>, c: vec2<f32>) -> f32 {
    let d = vec3(edge(p, a, b), edge(p, b, c), edge(p, c, a));
    return min(abs(d.x), min(abs(d.y), abs(d.z))) * sign(max(d.x, max(d.y, d.z)));
}

// Folds the plane as a kaleidoscope does, into the half sector just above the x axis.
fn fold(p: vec2<f32>, sectors: f32) -> vec2<f32> {
    let angle = abs(fract(atan2(p.y, p.x + 1e-6) * sectors / TAU + 0.5) - 0.5) * TAU / sectors;
    return length(p) * vec2(cos(angle), sin(angle));
}

// Returns the distance to a star with a point on the x axis. `inner` is its radius between points.
fn star(p: vec2<f32>, points: f32, outer: f32, inner: f32) -> f32 {
    let angle = 0.5 * TAU / points;
    return edge(fold(p, points), vec2(outer, 0.0), inner * vec2(cos(angle), sin(angle)));
}

fn polygon(p: vec2<f32>, corners: f32, radius: f32) -> f32 {
    return star(p, corners, radius, radius * cos(0.5 * TAU / corners));
}

// Returns the distance to the symbol for lightning, which is two units tall.
fn bolt_sign(p: vec2<f32>) -> f32 {
    let a = vec2(0.3, 1.0);
    let b = vec2(-0.55, -0.14);
    let c = vec2(0.06, -0.14);
    return min(triangle(p, a, b, c), triangle(-p, a, b, c));
}

// Returns the share of a pixel, `pixel` wide, that lies inside a shape.
fn inside(distance: f32, pixel: f32) -> f32 {
    return saturate(0.5 - distance / pixel);
}

// Returns the share of a pixel that a shape's outline covers. One thinner than a pixel gets
// fainter.
fn outline(distance: f32, width: f32, pixel: f32) -> f32 {
    return inside(abs(distance) - 0.5 * max(width, pixel), pixel) * saturate(width / pixel);
}
