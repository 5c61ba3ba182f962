// A tree on a ridge or the plain, as a small picture that takes the light and the haze of its ground.
// As FARTREE it is drawn into the ridge's cache, and as NEWFARTREE straight onto the screen.

#import thunderhead::light::{QuadVertex, OPAQUE, place_quad, now, ridge, profile, to_light, baked_texture, clamping}
#import thunderhead::face::{Relief, relief_at, sun_on, sky_on, air_at}
#import thunderhead::heavens::with_beams_and_rainbow
#import thunderhead::pixel::pixel_size

// These describe the texture, as in `tree_sprites.rs`.
const COLUMNS = 8.0;
const SIDE = 128.0;
const BOTTOM = -0.08;
const TOP = 1.12;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    // This has the place in the texture, the mip level, and the share of the leaves that are left.
    @location(0) sprite: vec4<f32>,
    @location(1) shaded_leaf: vec3<f32>,
    @location(2) exposed_leaf: vec3<f32>,
    @location(3) shaded_wood: vec3<f32>,
    @location(4) lit_wood: vec3<f32>,
    // This is the place within the tree's shadow on the ground, and how dark that is.
    @location(5) shadow: vec3<f32>,
}

@vertex
fn vertex(in: QuadVertex) -> Fragment {
    let root = in.anchor.xy;
    let index = in.shape.x;
    let reach = in.shape.y;
    let girth = in.shape.z;
    let growth = in.paint.x;
    let damage = in.paint.y;
    let species = u32(in.paint.z);
    let own = in.paint.w;

    // A sapling shoots up a little too far, and settles.
    let rest = 1.0 - growth;
    let height = in.anchor.z * mix(1.0 - rest * rest * (2.2 * rest - 1.2), growth, damage);
    let local = vec2(in.corner.x * reach, mix(BOTTOM, TOP, 0.5 + 0.5 * in.corner.y));
    let at = root + local * vec2(girth, 1.0) * height;
    let cell = vec2(index % COLUMNS, floor(index / COLUMNS));
    let within = vec2(0.5 + local.x / max(2.0 * reach, TOP - BOTTOM), 0.5 + 0.5 * in.corner.y);
    let level = log2(SIDE * pixel_size() / ((TOP - BOTTOM) * max(height, 0.1))) - 0.45;

    let depth = max(profile(root.x, 0.0).x + now.land.horizon - root.y, 0.0);
    let is_on_plain = root.y < ridge.foot;
    var relief = relief_at(root, depth);
    relief.normal = normalize(mix(relief.normal, vec3(0.0, 0.7, 0.7), select(0.2, 1.0, is_on_plain)));
    relief.spur *= f32(!is_on_plain);
    let crown = root + vec2(0.0, height);
    let light = to_light(root.x);
    let side = in.corner.x * sign(girth) * light.x;
    let sun = now.palette.sun.rgb * sun_on(vec2(root.x, max(crown.y, ridge.foot + 30.0)), depth, relief) * saturate(0.8 + 0.9 * side + 0.25 * in.corner.y);
    // Neighbours shade a tree's lower half.
    let sky = now.palette.ambient.rgb * sky_on(root, relief) * (1.0 + 0.4 * in.corner.y + 0.25 * side);
    let haze = ridge.haze * select(0.8, 1.0 / (1.0 + 0.04 * (ridge.foot - root.y)), is_on_plain);
    let air = air_at(vec2(root.x, max(at.y, root.y) + 5.0), 0.3 * depth, haze);
    let glow = with_beams_and_rainbow(air.glow, at, saturate(1.5 * ridge.haze + 0.1));

    let chance = fract(root.x * 7.31 + root.y * 3.17);
    let green = mix(now.paints.leaves[2u * species].rgb, now.paints.leaves[2u * species + 1u].rgb, own) * (0.7 + 0.6 * chance);
    let leaf = mix(green, now.paints.scorch.rgb, saturate(1.6 * damage)) * air.clarity;
    let wood = mix(now.paints.wood[species].rgb, now.paints.scorch.rgb, 0.9 * damage) * air.clarity;

    var out: Fragment;
    out.clip = place_quad(in, at);
    out.sprite = vec4((cell + within) / COLUMNS, clamp(level, 0.0, 5.0), 1.0 - damage * damage);
    out.shaded_leaf = leaf * (0.3 * sky + 0.1 * sun) + glow;
    out.exposed_leaf = leaf * (1.35 * sky + 1.7 * sun) + glow;
    out.shaded_wood = wood * (0.45 * sky + 0.15 * sun) + glow;
    out.lit_wood = wood * (0.85 * sky + 0.95 * sun) + glow;
    out.shadow = vec3(in.corner.x, local.y / BOTTOM, 0.4 * air.clarity * f32(is_on_plain) * (1.0 - damage));
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let texel = textureSampleLevel(baked_texture, clamping, in.sprite.xy, in.sprite.z);
    let exposure = texel.r / max(texel.g, 0.01);
    // Making a sprite smaller thins it out, so its coverage is raised again.
    let leaves = saturate(1.35 * texel.g) * in.sprite.w;
    let shadow = vec4(0.0, 0.0, 0.0, in.shadow.z * saturate(2.0 - 2.0 * dot(in.shadow.xy, in.shadow.xy)));
    let bark = mix(in.shaded_wood, in.lit_wood, texel.a / max(texel.b, 0.01));
    let wood = mix(shadow, vec4(bark, 1.0), saturate(1.2 * texel.b));
    let colour = mix(wood, vec4(mix(in.shaded_leaf, in.exposed_leaf, exposure * exposure), 1.0), leaves);
#ifdef FARTREE
    // A higher alpha would tell the flash that the ground faces another way.
    return colour * OPAQUE;
#else
    return colour;
#endif
}
