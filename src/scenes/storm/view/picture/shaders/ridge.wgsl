// Draws a ridge into its cache: spurs that run down from its summits, rock, woods and snow, and mist at its foot.

#import thunderhead::light::{
    Sheet, sheet, now, ridge, noise, profile, sunward, sunshine, mist_colour, to_light, finish, with_facing,
}
#import thunderhead::heavens::with_beams_and_rainbow
#import thunderhead::pixel::pixel_size

// Gives the colour at `depth` under the crest. The alpha is −1 on a slope that faces left, and 1 on one that faces right.
fn face(at: vec2<f32>, depth: f32) -> vec4<f32> {
    let rank = ridge.rank;
    let own = now.land.grain + 0.27 * rank;
    let haze = ridge.haze;
    let height = at.y - ridge.foot;
    let size = 1.0 + 0.35 * rank;

    // Farther down, a face follows the crest's slope over a longer stretch, and wanders more.
    let rock = noise(vec2(at.x / 270.0, at.y / 520.0) + own);
    let spur_x = at.x + rock.x * min(0.7 * depth, 24.0) * (1.0 - 0.75 * now.land.strata);
    let fall = profile(spur_x, 1.0 + min(0.62 * sqrt(depth), 5.0)).x;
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
    let top = ridge.mist_top;
    let lowness = saturate((top * (1.0 + 0.2 * wisps) - height) / (0.6 * top));
    let mist = saturate(lowness * lowness * (0.55 + 0.45 * smoothstep(0.0, 26.0, depth)) * now.mist);
    colour = mix(colour, mist_colour(at.x, haze), mist);

    // Gusts raise the dust in rolls, which hide the feet of the mesas.
    let rolls = noise(vec2((at.x - 0.8 * now.drift) / 800.0, at.y / 330.0) + own).y;
    let dust = now.land.dust * smoothstep(5.0, 15.0, abs(now.wind)) * smoothstep(0.0, 1.0, 0.8 + 0.7 * rolls - height / 60.0);
    let sand = now.paints.plain[0].rgb * (now.palette.ambient.rgb * 0.7 + now.palette.sun.rgb * 0.45) + 0.2 * now.palette.mist.rgb;
    return vec4(mix(colour, sand, 0.8 * dust), 0.96 * facing * (1.0 - mist));
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Sheet {
    return sheet(instance, local);
}

@fragment
fn fragment(in: Sheet) -> @location(0) vec4<f32> {
    let at = in.world;
    let depth = profile(at.x, 0.0).x + now.land.horizon - at.y;
    let slope = profile(at.x, 1.0).x;
    let under_crest = saturate(0.5 + depth / (pixel_size() * sqrt(1.0 + slope * slope)));
    // On dry land a ridge's foot runs out into the plain.
    let sunk = saturate(0.5 + (ridge.foot - at.y) / pixel_size() / (1.0 + 3.0 * now.land.is_dry));
    let coverage = under_crest * (1.0 - sunk * step(at.y, now.land.horizon));
    let lit = face(at, max(depth, 0.0));
    let colour = with_beams_and_rainbow(lit.rgb, at, saturate(1.5 * ridge.haze + 0.1));
    return with_facing(finish(colour, coverage, in.clip.xy), lit.a);
}
