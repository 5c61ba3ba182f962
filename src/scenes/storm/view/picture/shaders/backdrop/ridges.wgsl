// The face of a ridge: spurs that run down from its summits, rock, woods and snow, and mist at its foot.
#define_import_path thunderhead::ridges

#import thunderhead::light::{now, noise, profile, sunward, to_light}

// Patches of sun between the shadows of clouds.
fn sunshine(place: vec2<f32>) -> f32 {
    let gaps = noise(place + now.land.grain - vec2(now.drift / 10000.0, 0.0)).w;
    return mix(1.0, smoothstep(-0.25, 0.3, gaps), 0.25 + 0.6 * now.gloom * now.daylight);
}

// The mist is paler far away, where the sky shines through it.
fn mist_colour(x: f32, haze: f32) -> vec3<f32> {
    let near = now.palette.haze.rgb * mix(0.2 + 2.9 * min(haze, 0.24), 1.0, 0.6 * now.daylight);
    return mix(near, now.palette.mist.rgb, saturate(haze * haze * 3.2 + 0.3 * now.daylight)) * (0.7 + 0.45 * sunward(x));
}

// `depth` is how far it is under the crest, and `which` is 1 in the ridge's place.
// The alpha is a quarter, and more where it faces right.
fn ridge(at: vec2<f32>, depth: f32, which: vec4<f32>) -> vec4<f32> {
    let rank = dot(which, vec4(0.0, 1.0, 2.0, 3.0));
    let own = now.land.grain + 0.27 * rank;
    let haze = dot(now.land.haze, which);
    let height = at.y - dot(now.land.feet, which);
    let size = 1.0 + 0.35 * rank;

    // Farther down, a face follows the crest's slope over a longer stretch, and wanders more.
    let rock = noise(vec2(at.x / 270.0, at.y / 520.0) + own);
    let spur_x = at.x + rock.x * min(0.7 * depth, 24.0) * (1.0 - 0.75 * now.land.strata);
    let fall = dot(profile(spur_x, 2.0 + min(0.62 * sqrt(depth), 5.0)), which);
    let crags = noise(vec2(at.x + 9.0 * rock.z, at.y * mix(0.42, 0.13, now.land.strata)) / (210.0 * size) + own);
    let fine = noise(at / vec2(70.0, 55.0) + own);
    let slope = clamp(fall, -0.5, 0.5) + 0.22 * rock.y + now.land.crags * (0.85 * crags.x + 0.12 * fine.x);
    let facing = -slope / (0.09 + abs(slope));

    let layers = noise(vec2(at.x / 9000.0, (height + 2.5 * rock.w) / (105.0 * size)) + own);
    let veins = mix(crags.y, 2.0 * layers.x + 0.3 * crags.y, now.land.strata);
    var paint = mix(now.paints.rock[0].rgb, now.paints.rock[1].rgb, smoothstep(-0.45, 0.45, veins));
    let wooded = select(
        now.land.tree_line * (1.0 + 0.45 * rock.z + 0.6 * now.land.crags * crags.z) - height,
        -now.land.tree_line * size * (0.7 + crags.z - 0.55 * abs(fall)) - depth,
        now.land.tree_line < 0.0,
    );
    let woods = smoothstep(-3.0, 3.0, wooded + 0.12 * abs(now.land.tree_line) * fine.y);
    paint = mix(paint, now.paints.growth.rgb * (1.0 + 0.5 * fine.z + 0.35 * crags.w), woods);
    let drifted = height - now.land.snow_line + 34.0 * rock.w + 60.0 * crags.w * now.land.crags + 9.0 * fine.w;
    let ribs = noise(vec2(at.x + 14.0 * rock.z - 0.8 * depth * clamp(fall, -1.0, 1.0), at.y * 0.22) / (110.0 * size) + own).z;
    let bare = smoothstep(0.02, 0.42, ribs + 0.3 * fine.y - min(drifted, 90.0) * 0.002);
    let snow = smoothstep(-3.0, 3.0, drifted) * (1.0 - 0.9 * bare * now.land.crags);
    paint = mix(paint, now.paints.snow.rgb * 0.85, snow);

    let light = to_light(at.x);
    let rim = mix(1.0, saturate(1.0 - depth * 0.008) * (0.35 + sunward(at.x)), now.heavens.is_ahead);
    let turned = saturate(0.55 * light.z + 0.25 * light.y + 0.6 * facing * light.x);
    let risen = smoothstep(0.0, 70.0, height - now.heavens.shadow_line + 18.0 * rock.x);
    let sun = turned * rim * risen * sunshine(vec2(at.x / 2600.0, at.y / 900.0 + 0.2 * rank));
    let open = mix(0.36, 0.6, now.daylight) * (1.0 + 0.14 * facing * light.x);
    var colour = paint * (now.palette.ambient.rgb * open + now.palette.sun.rgb * sun * 1.25);
    colour = mix(colour, now.palette.haze.rgb * (0.94 + 0.08 * facing * light.x), haze * (1.0 - 0.35 * max(sun, snow)));

    let blown = at.x - (0.25 + 0.125 * rank) * now.drift;
    let wisps = noise(vec2(blown / 1250.0, at.y / 230.0) + own).z;
    let top = dot(now.land.mist_tops, which);
    let lowness = saturate((top * (1.0 + 0.2 * wisps) - height) / (0.6 * top));
    let mist = saturate(lowness * lowness * (0.55 + 0.45 * smoothstep(0.0, 26.0, depth)) * now.mist);
    colour = mix(colour, mist_colour(at.x, haze), mist);

    // Gusts raise the dust in rolls, which hide the feet of the mesas.
    let rolls = noise(vec2((at.x - 0.8 * now.drift) / 800.0, at.y / 330.0) + own).y;
    let dust = now.land.dust * smoothstep(5.0, 15.0, abs(now.wind)) * smoothstep(0.0, 1.0, 0.8 + 0.7 * rolls - height / 60.0);
    let sand = now.paints.plain[0].rgb * (now.palette.ambient.rgb * 0.7 + now.palette.sun.rgb * 0.45) + 0.2 * now.palette.mist.rgb;
    return vec4(mix(colour, sand, 0.8 * dust), 0.25 + 0.24 * facing * (1.0 - mist));
}
