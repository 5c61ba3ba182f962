// A ridge: spurs that run down from its summits, and mist at its foot.

#import thunderhead::light::{
    sheet, now, noise, profile, cover, sunward, flash_light, to_flash, finish, WATER_LEVEL,
    MIST_TOPS, MIST_DEPTHS,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) world: vec2<f32>,
    @location(1) @interpolate(flat) rank: f32,
    @location(2) @interpolate(flat) crest: vec3<f32>,
    @location(3) @interpolate(flat) mist: vec3<f32>,
    @location(4) @interpolate(flat) sunlight: vec3<f32>,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Fragment {
    let placed = sheet(instance, local);
    let rank = f32(placed.tag);
    let sunlight = now.palette.sunlight.rgb * 0.11 / (1.0 + rank * (0.6 + 0.6 * rank));
    return Fragment(placed.clip, placed.world, rank, now.palette.crests[placed.tag].rgb, now.palette.mists[placed.tag].rgb, sunlight);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let at = in.world;
    let rank = in.rank;
    // Picks this ridge's channel of the profile.
    let own = vec4<f32>(vec4(rank) == vec4(0.0, 1.0, 2.0, 3.0));
    let height = at.y - WATER_LEVEL;
    let below_crest = dot(profile(at.x, 0.0), own) - height;
    let alpha = cover(below_crest);
#ifdef CLASSIC
    return vec4(in.crest, 1.0) * alpha;
#else
    // Farther down, a face follows the crest's slope over a longer stretch, and wanders more.
    let depth = max(below_crest, 0.0);
    let rock = noise(vec2(at.x / 270.0, at.y / 520.0) + 0.27 * rank);
    let spur_x = at.x + rock.x * min(0.7 * depth, 24.0);
    let slope = dot(profile(spur_x, 2.0 + min(0.62 * sqrt(depth), 5.0)), own) + 0.3 * rock.y;
    let facing = -slope / (0.06 + abs(slope));

    let blown = at.x - (0.5 + 0.25 * rank) * now.drift;
#ifdef FINE
    let wisps = noise(vec2(blown / 1250.0, at.y / 230.0) + 0.41 * rank).z;
#else
    let wisps = 0.5 * sin(blown * 0.0126 + at.y * 0.04 + 2.0 * rank) + 0.25 * rock.z;
#endif
    let lowness = saturate((dot(MIST_TOPS, own) - height + 20.0 * wisps) / dot(MIST_DEPTHS, own));
    let mist = lowness * lowness * (0.55 + 0.45 * smoothstep(0.0, 26.0, depth));

    let to_sun = clamp((now.sun_x - at.x) / 160.0, -1.0, 1.0);
    let sunlit = saturate(facing * to_sun) * saturate(1.0 - depth * 0.01);
    var colour = in.crest * (0.92 + 0.12 * facing * to_sun);
    colour += in.sunlight * (sunlit * (0.35 + sunward(at.x)));
    colour = mix(colour, in.mist * (0.7 + 0.45 * sunward(at.x)), mist);

    let way = to_flash(at);
    let turned = saturate(0.3 + 0.7 * facing * way.x / (abs(way.x) + 30.0));
    colour += flash_light(way, 190.0) * (0.03 + 0.17 * turned * (1.0 - mist) + 0.15 * mist) * (1.0 - 0.19 * rank);
    return finish(colour, alpha, in.clip.xy);
#endif
}
