// Draws DumbFire's pieces and sparks. Each faces along x and has a radius of 1. Colour is premultiplied.

#import bevy_sprite::mesh2d_functions::get_world_from_local
#import thunderhead::pixel::{pixel_size, to_clip}
#import thunderhead::shapes::{TAU, bolt_sign, fold, inside, outline, polygon, rounded_box, segment, star, triangle}

// These must match `Shape` in glyphs.rs.
const HAZE = 0u;
const STREAK = 1u;
const RING = 2u;
const SHIP = 3u;
const ORB = 4u;
const HEXAGON = 5u;
const ARROWHEAD = 6u;
const SIERPINSKI = 7u;
const TRIANGLE = 8u;
const STAR = 9u;
const PLATED = 10u;
const CRESCENT = 11u;
const BOLT_BADGE = 12u;
const FAN_BADGE = 13u;
const SHIELD_BADGE = 14u;
const FLAKE_BADGE = 15u;

const GLOW_REACH = 3.0;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    // The shape, its `amount`, and its radius in world units.
    @location(1) form: vec3<f32>,
    @location(2) local: vec2<f32>,
    @location(4) paint: vec4<f32>,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) local: vec2<f32>,
    @location(1) @interpolate(flat) form: vec3<f32>,
    @location(2) @interpolate(flat) paint: vec4<f32>,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let world = get_world_from_local(in.instance) * vec4(in.position, 1.0);
    return Fragment(to_clip(world.xyz), in.local, in.form, in.paint);
}

fn badge_sign(shape: u32, p: vec2<f32>) -> f32 {
    let mirrored = vec2(abs(p.x), p.y);
    switch shape {
        case BOLT_BADGE: { return bolt_sign(p / 0.7) * 0.7; }
        case FAN_BADGE: {
            return min(segment(p, vec2(0.0, -0.5), vec2(0.0, 0.55)), segment(mirrored, vec2(0.22, -0.25), vec2(0.5, 0.35))) - 0.075;
        }
        case SHIELD_BADGE: { return max(length(mirrored - vec2(-0.45, 0.2)) - 0.93, p.y - 0.55 + 0.3 * mirrored.x); }
        case FLAKE_BADGE: {
            let q = fold(p.yx, 6.0);
            return min(segment(q, vec2(0.0), vec2(0.62, 0.0)), segment(q, vec2(0.34, 0.0), vec2(0.5, 0.17))) - 0.045;
        }
        default: { return min(rounded_box(p, vec2(0.55, 0.17), 0.06), rounded_box(p, vec2(0.17, 0.55), 0.06)); }
    }
}

// Returns the distances to a shape's hull, which is dark glass with a bright rim, and to its white-hot core.
fn hull_and_core(shape: u32, p: vec2<f32>) -> vec2<f32> {
    let r = length(p);
    let mirrored = vec2(p.x, abs(p.y));
    switch shape {
        case SHIP: {
            let nose = segment(mirrored, vec2(1.65, 0.0), vec2(1.25, 0.36)) - 0.09;
            return vec2(r - 0.88, min(r - 0.56, nose));
        }
        case ORB: { return vec2(r - 0.85, length(p - vec2(0.25, 0.0)) - 0.24); }
        case HEXAGON: { return vec2(polygon(p, 6.0, 1.0), abs(polygon(p, 6.0, 0.46)) - 0.05); }
        case ARROWHEAD: {
            let wing = triangle(mirrored, vec2(1.25, 0.0), vec2(-0.9, 0.85), vec2(-0.3, -0.2));
            return vec2(wing, segment(p, vec2(0.0), vec2(0.45, 0.0)) - 0.09);
        }
        case SIERPINSKI: {
            let third = fold(p, 3.0) - vec2(0.6, 0.0);
            return vec2(polygon(third, 3.0, 0.56), length(third) - 0.08);
        }
        case TRIANGLE: { return vec2(polygon(p, 3.0, 1.15), r - 0.17); }
        case STAR: { return vec2(star(p, 4.0, 1.35, 0.48), r - 0.17); }
        case PLATED: {
            let plate = max(abs(r - 1.08) - 0.11, 0.35 * r - p.x);
            return vec2(rounded_box(p, vec2(0.56), 0.1), plate);
        }
        case CRESCENT: { return vec2(max(r - 1.0, 0.82 - length(p - vec2(0.5, 0.0))), length(p - vec2(0.45, 0.0)) - 0.22); }
        default: { return vec2(r - 1.0, badge_sign(shape, p)); }
    }
}

fn solid(shape: u32, p: vec2<f32>, colour: vec3<f32>, whiteness: f32, radius: f32) -> vec4<f32> {
    let pixel = pixel_size() / radius;
    let distances = hull_and_core(shape, p);
    let hull = inside(distances.x, pixel);
    let rim = outline(distances.x, 1.5 / radius, pixel);
    let core = inside(distances.y, pixel);
    let nearest = max(min(distances.x, distances.y), 0.0);
    let window = saturate(1.0 - dot(p, p) / (GLOW_REACH * GLOW_REACH));
    let glow = (0.26 * exp(-5.5 * nearest) + 0.07 * exp(-1.4 * nearest)) * window * window;

    let glass = colour * (0.05 + 0.4 * exp(5.0 * min(distances.x, 0.0)));
    var light = mix(colour * glow, mix(glass, vec3(1.3), whiteness), hull);
    light = mix(light, colour * 1.25 + 0.06, rim);
    light = mix(light, colour * 0.9 + 0.55, core);
    return vec4(light, max(hull * 0.9, max(rim, core)));
}

fn light(shape: u32, p: vec2<f32>, colour: vec3<f32>, amount: f32, radius: f32) -> vec3<f32> {
    if shape == HAZE {
        let fall = saturate(1.0 - length(p));
        return colour * fall * fall * fall;
    }
    if shape == STREAK {
        let along = smoothstep(-1.1, 0.7, p.x) * (1.0 - smoothstep(0.7, 1.0, p.x));
        let heat = along * saturate(1.0 - abs(p.y));
        let hot = heat * heat * heat;
        return colour * (0.25 * heat * heat + 1.3 * hot) + 0.6 * hot * hot;
    }
    let off = length(p) - 1.0;
    let turned = fract(atan2(p.y, p.x) / TAU);
    let halo = saturate(1.0 - abs(off) / 0.3);
    let ring = outline(off, 1.3 / radius, pixel_size() / radius) + 0.12 * halo * halo * halo;
    return colour * ring * step(turned, amount);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let shape = u32(in.form.x + 0.5);
    if shape <= RING {
        return vec4(light(shape, in.local, in.paint.rgb, in.form.y, in.form.z) * in.paint.a, 0.0);
    }
    return solid(shape, in.local, in.paint.rgb, in.form.y, in.form.z) * in.paint.a;
}
