// A ridge: spurs that run down from its summits, and mist at its foot.

#import thunderhead::light::{
    Sheet, sheet, now, noise, profile, cover, sunward, flash_light, to_flash, finish, WATER_LEVEL,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Sheet {
    return sheet(instance, local);
}

@fragment
fn fragment(in: Sheet) -> @location(0) vec4<f32> {
    let at = in.world;
    let own = vec4<f32>(vec4(in.tag) == vec4(0u, 1u, 2u, 3u));
    let rank = f32(in.tag);
    let height = at.y - WATER_LEVEL;
    let below_crest = dot(profile(at.x, 0.0), own) - height;
    let alpha = cover(below_crest);
#ifdef CLASSIC
    return now.palette.crests[0] * alpha;
#else
    // Farther down, a face follows the crest's slope over a longer stretch, and wanders more.
    let depth = max(below_crest, 0.0);
    let rock = noise(vec2(at.x / 270.0, at.y / 520.0) + 0.27 * rank);
    let spur_x = at.x + rock.x * min(0.7 * depth, 24.0);
    let slope = dot(profile(spur_x, 2.0 + min(0.62 * sqrt(depth), 5.0)), own) + 0.3 * rock.y;
    let facing = -slope / (0.06 + abs(slope));

    let wisps = noise(vec2((at.x - (0.5 + 0.25 * rank) * now.drift) / 1250.0, at.y / 230.0) + 0.41 * rank).z;
    let mist_top = 132.0 - 31.0 * rank;
    let lowness = saturate((mist_top - height + 20.0 * wisps) / (78.0 - 9.0 * rank));
    let mist = lowness * lowness * (0.55 + 0.45 * smoothstep(0.0, 26.0, depth));

    let to_sun = clamp((now.sun_x - at.x) / 160.0, -1.0, 1.0);
    let sunlit = saturate(facing * to_sun) * exp(-depth / 70.0);
    var colour = now.palette.crests[in.tag].rgb * (0.92 + 0.12 * facing * to_sun);
    colour += now.palette.sunlight.rgb * sunlit * (0.35 + sunward(at.x)) * 0.11 / (1.0 + rank * (0.6 + 0.6 * rank));
    colour = mix(colour, now.palette.mists[in.tag].rgb * (0.7 + 0.45 * sunward(at.x)), mist);

    let way = to_flash(at);
    let turned = saturate(0.3 + 0.7 * facing * way.x / (abs(way.x) + 30.0));
    colour += flash_light(way, 190.0) * (0.03 + 0.17 * turned * (1.0 - mist) + 0.15 * mist) * (1.0 - 0.19 * rank);
    return finish(colour, alpha, in.clip.xy);
#endif
}
