// A tree that grows limb by limb, sways, and takes the light of flashes and fires.

#import bevy_sprite::mesh2d_functions::get_world_from_local
#import thunderhead::light::{now, looks, sunward, local_light, flash_light, to_flash}
#import thunderhead::pixel::to_clip
#import thunderhead::stroke::{StrokeVertex, widen, coverage}

const HEIGHT = 100.0;
// The share of the growing time that one limb takes.
const SPROUTING = 0.16;
// Its place in `Species`, where 0 is the Pythagoras tree.
const BIRCH = 3u;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) edge: vec3<f32>,
    @location(1) colour: vec4<f32>,
}

// The whole tree bends as the square of the height, and the outer parts flutter besides.
fn sway(at: vec2<f32>, root_x: f32, own: f32) -> vec2<f32> {
    let force = 0.25 + 0.075 * abs(now.wind);
    let swing = sin(now.time * (1.1 + 0.6 * own) + own * 40.0 - root_x * 0.006);
    let bend = (0.3 * now.wind + 1.1 * force * swing) * at.y * at.y / (HEIGHT * HEIGHT);
    let outward = min(abs(at.x) / 30.0, 1.0);
    let flutter = sin(now.time * 4.3 + at.x * 0.21 + at.y * 0.13 + own * 9.0) * force * outward;
    return vec2(bend + 0.07 * now.wind * outward + 0.6 * flutter, 0.5 * flutter - 0.006 * bend * bend);
}

@vertex
fn vertex(in: StrokeVertex) -> Fragment {
    // The growth, the opacity, the damage, and the species with its own number as the fraction.
    let tag = looks(in.instance);
    let damage = tag.z;
    let exposure = in.paint.w;
    let species = u32(tag.w * 8.0);
    let own = fract(tag.w * 8.0);
    let is_leaf = exposure >= 0.0 && species > 0u;

    // Damage takes leaves away, the outermost first.
    let kept = select(1.0, saturate(4.0 * (1.25 - 0.8 * damage - fract(in.paint.x * 7.3 + in.paint.y * 3.1))), is_leaf);
    let grown = saturate((tag.x - in.paint.z * (1.0 - SPROUTING)) / SPROUTING);
    var part = in;
    part.centre = vec3(mix(in.paint.xy, in.centre.xy, grown), 0.0);
    part.reach.z *= grown * kept;
    var widened = widen(part, 0.0);

#ifdef CLASSIC
    let colour = mix(mix(now.palette.bark.rgb, now.palette.foliage[0].rgb, exposure), now.palette.scorch.rgb, damage);
#else
    let placed = get_world_from_local(in.instance);
    widened.world += vec3(sway(in.centre.xy, placed[3].x, own) * length(placed[1].xy), 0.0);

    let at = widened.world.xy;
    let way = to_flash(at);
    let outside = (at.x - placed[3].x) / (abs(at.x - placed[3].x) + 12.0);
    let leafy = max(exposure, 0.0);
    let wood = now.palette.bark.rgb + now.palette.mists[2].rgb * select(0.0, 0.55, species == BIRCH && in.reach.z > 0.3);
    let leaf = now.palette.foliage[species].rgb * (0.1 + 0.75 * leafy * leafy) * (0.7 + 0.6 * own);
    var colour = select(wood, now.palette.bark.rgb * 0.6 + leaf, exposure >= 0.0);
    colour = mix(colour, now.palette.scorch.rgb * (0.4 + leafy), 0.85 * damage);

    let rim = leafy * leafy * leafy;
    colour += now.palette.sunlight.rgb * rim * 0.06 * saturate(0.3 + outside * sign(now.sun_x - at.x)) * sunward(at.x);
    colour += flash_light(way, 200.0) * vec3(0.8, 1.15, 0.7) * (0.008 + 0.14 * rim) * saturate(0.55 + outside * way.x / (abs(way.x) + 20.0));
    colour += now.palette.firelight.rgb * local_light(at).z * (0.04 + 0.45 * rim);
#endif
    return Fragment(to_clip(widened.world), widened.edge, vec4(colour, 1.0) * tag.y);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return in.colour * coverage(in.edge);
}
