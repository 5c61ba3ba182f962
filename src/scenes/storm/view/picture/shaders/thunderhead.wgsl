// The thunderhead: a tower of baked billows, its anvil, the shelf at its base, and its rain.
// Places are in heights of the tower from the middle of its base, with x downwind.
#define_import_path thunderhead::thunderhead

#import thunderhead::light::{now, noise, baked, to_light, holds}

const WIDTH: f32 = 1.9;
const CEILING: f32 = 0.9;

// Gives a cloud's colour where its face is turned this far to the light, at this height.
fn lit(behind: vec3<f32>, turned: f32, up: f32, prominence: f32) -> vec3<f32> {
    let dark = mix(now.palette.cloud_shade.rgb, now.palette.sky[3].rgb, 0.45);
    // The base darkens as the tower over it grows.
    let thickness = smoothstep(150.0, 330.0, now.thunderhead.z);
    let rise = mix(0.75, smoothstep(-0.02, 0.72, up), thickness);
    let shade = mix(dark * (0.42 + 0.58 * rise) + now.palette.cloud_lit.rgb * 0.1 * rise * prominence, min(behind, now.palette.sky[1].rgb), 0.14);
    return mix(shade, now.palette.summit.rgb, saturate(turned * rise * prominence) * (1.0 - 0.25 * now.gloom));
}

// Rain hangs from the base in shafts. Over a desert it dries on the way down.
fn with_shafts(air: vec4<f32>, at: vec2<f32>, place: vec2<f32>) -> vec4<f32> {
    let fallen = saturate((now.thunderhead.y + 12.0 - at.y) / max(now.thunderhead.y - now.land.horizon, 1.0));
    let x = place.x - 0.07 * fallen * (1.0 + now.land.virga * fallen * 1.5);
    let streaks = noise(vec2(x * 0.8, place.y * 0.05 + now.time / 500.0) + now.land.grain);
    let core = 1.0 - smoothstep(0.3, 0.85, abs(x - 0.1) + 0.16 * streaks.y);
    let dried = 1.0 - now.land.virga * smoothstep(0.2, 0.85, fallen + 0.3 * streaks.z);
    let shaft = core * dried * (0.9 + 0.35 * streaks.x) * (1.0 - 0.2 * fallen) * (1.0 - smoothstep(0.05, 0.12, place.y));
    let rain = mix(now.palette.cloud_shade.rgb, now.palette.sky[3].rgb, 0.5) * 0.75 + air.rgb * 0.12;
    return mix(air, vec4(rain, 0.75), saturate(shaft) * now.anvil);
}

// The anvil is ice that has hit the ceiling, and spreads downwind in fibres. Pouches hang under it.
fn anvil(behind: vec3<f32>, place: vec2<f32>, light: vec3<f32>) -> vec4<f32> {
    let reach = select(0.22 + 0.45 * now.anvil, 0.22 + 1.65 * now.anvil, place.x > 0.0);
    let out = abs(place.x) / reach;
    let fan = (place.y - 0.45) / (0.3 + 0.2 * sqrt(abs(place.x) + 0.05));
    let fibres = noise(vec2(place.x * 0.11, fan * 0.5) + now.land.grain);
    let lumps = noise(place * vec2(0.55, 1.1) + now.land.grain);
    let top = CEILING + 0.05 + 0.05 * place.x - 0.09 * out * out + 0.022 * lumps.x;
    let hem = mix(0.42, CEILING - 0.1 + 0.05 * place.x, 1.0 - pow(saturate(1.0 - out), 2.2));
    let bottom = hem + 0.035 * fibres.x - 0.07 * abs(lumps.y) * (1.0 - out);
    let inside = smoothstep(0.0, 0.014 + 0.05 * out, top - place.y) * smoothstep(0.0, 0.03 + 0.1 * out, place.y - bottom);
    let opacity = inside * (1.0 - smoothstep(0.55, 1.05, out + 0.25 * fibres.y)) * smoothstep(0.0, 0.25, now.anvil);

    // Its rim takes the light from above, and its underside that of a low sun.
    let rim = 1.0 - smoothstep(0.02, 0.13, top - place.y + 0.05 * lumps.w + 0.02 * fibres.z);
    let low_sun = saturate(1.0 - 1.5 * light.y);
    let side = light.x * clamp(place.x * 3.0, -1.0, 1.0);
    let pouches = 1.1 * (abs(lumps.y) - 0.3) * (1.0 - out);
    let underside = (0.24 + 0.36 * low_sun + 0.16 * side) * (0.55 + 0.7 * out) * (1.0 + 0.5 * fibres.w + pouches);
    return vec4(lit(behind, mix(underside, 0.8 + 0.22 * lumps.z + 0.1 * side, rim), place.y, 1.0), opacity);
}

// Adds the shelf cloud: a long, low wedge of layers that the gust front lifts ahead of the rain.
fn with_shelf(air: vec4<f32>, place: vec2<f32>) -> vec4<f32> {
    let out = (place.x - 0.05) / 1.3;
    let grain = noise(vec2(place.x * 0.35, place.y * 1.6) + now.land.grain);
    let rags = noise(place * vec2(1.3, 2.0) + now.land.grain);
    let across = (place.y - 0.07 + 0.11 * out * out + 0.018 * grain.x) / (0.095 * (1.0 - 0.6 * out * out) + 1e-4);
    let ends = 1.0 - smoothstep(0.5, 1.0, abs(out) + 0.2 * grain.w);
    let opacity = (1.0 - smoothstep(0.55, 1.0, abs(across) + 0.4 * rags.x)) * ends * now.land.shelf_cloud * now.anvil;
    let tiers = fract(across * 1.35 + 0.5 * grain.z + 0.4);
    let turned = smoothstep(-0.7, 0.9, across) * (0.25 + 0.2 * rags.y + 0.5 * smoothstep(0.0, 0.7, tiers) * (1.0 - smoothstep(0.75, 1.0, tiers)));
    return mix(air, vec4(lit(air.rgb, 0.5 * turned, 0.2 + 0.26 * across, 1.0), saturate(0.3 + turned)), opacity);
}

// Adds the thunderhead to the sky. The alpha says how much of a flash the place catches.
fn with_thunderhead(sky: vec3<f32>, at: vec2<f32>) -> vec4<f32> {
    let open = vec4(sky, 0.3);
    let place = (at - now.thunderhead.xy) / now.thunderhead.z * vec2(now.way, 1.0);
    if (now.thunderhead.w < 0.004) | (abs(place.x - 0.3) > 1.7) | (place.y > 1.08) {
        return open;
    }
    let light = to_light(now.thunderhead.x) * vec3(now.way, 1.0, 1.0);
    var air = with_shafts(open, at, place);
    let ice = anvil(sky, place, light);
    air = mix(air, vec4(ice.rgb, 0.6), ice.a);

    let within = vec2(place.x / WIDTH + 0.5, place.y);
    let billow = baked(within);
    let facing = 2.0 * billow.xy - 1.0;
    let prominence = 0.5 + billow.z;
    // The whole tower has a sunny side and a shady one, as each billow has.
    let round = clamp(place.x * 3.0, -1.0, 1.0) * light.x;
    let turned = 0.24 + 0.42 * light.z + 0.62 * dot(facing, light.xy) + 0.26 * round;
    // Near the ceiling the billows freeze, and melt into the anvil.
    let frozen = ice.a * smoothstep(0.66, 0.86, place.y + 0.12 * (1.0 - prominence));
    let opacity = billow.a * (1.0 - frozen) * f32(all(within == saturate(within)));
    air = mix(air, vec4(lit(sky, turned, place.y, prominence), saturate(0.5 - 0.5 * facing.y + 1.2 * (1.0 - prominence))), opacity);
    if holds(now.land.shelf_cloud > 0.0, at) {
        air = with_shelf(air, place);
    }
    return mix(open, air, now.thunderhead.w);
}
