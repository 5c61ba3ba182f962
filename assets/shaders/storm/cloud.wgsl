// A cloud, lit from above by the sky, from below by the sunset, and from within by lightning.

#import bevy_sprite::mesh2d_functions::get_world_from_local
#import thunderhead::light::{now, looks, noise, baked, sky_colour, sunward, flash_light, finish}
#import thunderhead::pixel::to_clip
#import thunderhead::stroke::{StrokeVertex, widen, coverage}

#ifdef CLASSIC

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) edge: vec3<f32>,
}

@vertex
fn vertex(in: StrokeVertex) -> Fragment {
    let disc = widen(in, 0.0);
    return Fragment(to_clip(disc.world), disc.edge);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return now.palette.cloud_lit * coverage(in.edge);
}

#else

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) world: vec2<f32>,
    @location(1) within: vec2<f32>,
    // Its deck, its haze, and 1 if it is mirrored.
    @location(2) @interpolate(flat) own: vec3<f32>,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Fragment {
    let world = (get_world_from_local(instance) * vec4(local, 1.0)).xyz;
    return Fragment(to_clip(world), world.xy, local.xy + 0.5, looks(instance).xyz);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let at = in.world;
    let deck = in.own.x;
#ifdef FINE
    // The billows churn, and have a grain finer than the baked one.
    let churn = noise(in.within * vec2(3.4, 1.5) + vec2(0.003, -0.006) * now.time);
    let cloud = baked(in.within + churn.xy * vec2(0.004, 0.009));
    let grain = 0.07 * churn.zw;
#else
    let cloud = baked(in.within);
    let grain = vec2(0.0);
#endif
    let facing = (2.0 * cloud.xy - 1.0) * vec2(1.0 - 2.0 * in.own.z, 1.0) + grain;
    let prominence = cloud.z;
    let rise = smoothstep(0.12, 0.75, in.within.y);
    // The mass is darkest overhead, where it is thickest.
    let overhead = smoothstep(545.0, 730.0, at.y);

    let skylit = saturate(0.34 + 0.5 * facing.y) * (0.5 + 0.8 * prominence) * (0.15 + 0.85 * rise);
    let nearness = 0.25 + 0.75 * deck * deck * deck;
    var colour = now.palette.cloud_shade.rgb * (0.8 + 0.5 * prominence) + now.palette.cloud_lit.rgb * skylit * nearness;
    colour *= 1.0 - 0.45 * overhead;
    // Rain hangs under the base, and veils it.
    let veil = smoothstep(0.42, 0.1, in.within.y) * (1.0 - overhead);
    colour = mix(colour, now.palette.sky[3].rgb, 0.4 * veil);

    let to_sun = vec2(now.sun_x - at.x, 130.0 - at.y);
    let sunlit = saturate(0.3 + 0.65 * dot(facing, normalize(to_sun)));
    let reach = sunward(at.x) * exp(-max(at.y - 480.0, 0.0) / 85.0);
    colour += now.palette.sunlight.rgb * sunlit * sunlit * reach * (0.5 + prominence) * 0.9;

    // The flash shines out through hollows and thin edges, and catches the faces turned to it.
    let to_source = vec2(now.flash_source.x, min(now.flash_source.y, 565.0)) - at;
    let turned = saturate(0.4 + 0.8 * dot(facing, to_source) / (length(to_source) + 60.0));
    let thinness = saturate(1.0 - cloud.a * cloud.a + 1.5 * (0.62 - prominence));
    let flash = flash_light(to_source * vec2(0.62, 1.0), 108.0);
    let core = flash.b * flash.b;
    colour += flash * (0.02 + turned * turned * turned * (0.55 + 1.5 * flash.b) + core * (0.3 + 1.5 * thinness));

    if in.own.y > 0.0 {
        let shine = saturate(0.35 + 0.65 * dot(facing, vec2(0.85 * sign(to_sun.x), 0.35))) * (0.4 + 1.2 * prominence);
        let tower = now.palette.sky[2].rgb * 0.9 + now.palette.sunlight.rgb * shine * shine * 0.8 + 0.3 * flash;
        colour = mix(sky_colour(at), tower, 0.8 * smoothstep(0.2, 0.6, in.within.y));
    }
    return finish(colour, cloud.a, in.clip.xy);
}

#endif
