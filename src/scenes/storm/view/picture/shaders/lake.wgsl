// The lake: the ridges and the sky worked out again upside down, broken by ripples and rain.

#import thunderhead::light::{
    sheet, now, noise, profile, cover, hash, sky_colour, local_light, flash_light, to_flash, finish,
    WATER_LEVEL, MIST_TOPS, MIST_DEPTHS,
}

// The lake is seen at a slant, so a step down it is this much of a step up the mirrored scene.
const STRETCH = 1.3;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) world: vec2<f32>,
    // Slow patches of rough and smooth water, and the flash's light, from the vertices of a grid.
    @location(1) swell: vec4<f32>,
    @location(2) flash: vec3<f32>,
}

// The place on the water's own plane: ripples shrink with distance.
fn on_surface(at: vec2<f32>) -> vec2<f32> {
    return vec2(at.x - 640.0, 420.0) / (WATER_LEVEL - at.y + 70.0);
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Fragment {
    let placed = sheet(instance, local);
    let at = placed.world;
    let swell = noise(on_surface(at) * vec2(0.05, 0.16) + vec2(-0.0003 * now.drift, 0.005 * now.time));
    let seen = vec2(at.x, WATER_LEVEL + (WATER_LEVEL - at.y) * STRETCH);
    return Fragment(placed.clip, at, swell, flash_light(to_flash(seen) * vec2(1.0, 0.4), 130.0));
}

// A spreading ring in each cell of a grid that lies flat on the water.
fn rings(surface: vec2<f32>) -> f32 {
    let cell = floor(surface);
    let beat = now.time * 1.1 + fract(cell.x * cell.y * 0.173 + cell.x * 0.618);
    let drop = hash(cell + floor(beat) * 13.0);
    let age = fract(beat);
    let radius = length(surface - cell - 0.3 - 0.4 * drop.xy);
    let crest = saturate(1.0 - abs(radius - 0.28 * sqrt(age)) * 22.0);
    return crest * (1.0 - age) * (1.0 - age) * step(drop.z, now.rain);
}

fn mirrored(at: vec2<f32>, blur: f32) -> vec3<f32> {
    let height = at.y - WATER_LEVEL;
    var colour = sky_colour(at);
    let below = profile(at.x, 0.0) - height;
    let hidden = saturate(0.5 + below * (0.7 / blur));
    let lowness = saturate((MIST_TOPS - height) * (1.0 / MIST_DEPTHS));
    let mist = 0.8 * lowness * lowness;
    colour = mix(colour, mix(now.palette.crests[0].rgb, now.palette.mists[0].rgb, mist.x), hidden.x);
    colour = mix(colour, mix(now.palette.crests[1].rgb, now.palette.mists[1].rgb, mist.y), hidden.y);
    colour = mix(colour, mix(now.palette.crests[2].rgb, now.palette.mists[2].rgb, mist.z), hidden.z);
    return mix(colour, mix(now.palette.crests[3].rgb, now.palette.mists[3].rgb, mist.w), hidden.w);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let at = in.world;
    let nearness = WATER_LEVEL - at.y;
#ifdef CLASSIC
    return now.palette.water * cover(-nearness - profile(at.x, 1.0).x);
#else
    let surface = on_surface(at);
    let swell = in.swell;
    let flash = in.flash;
    let ripple = noise(surface * vec2(0.62, 3.1) + vec2(-0.003 * now.drift, -0.07 * now.time) + 0.03 * swell.xy);
    let choppiness = (0.55 + 0.035 * abs(now.wind)) * (0.8 + 0.7 * swell.z);
    let shift = (ripple.xy + 0.3 * swell.xy) * choppiness * vec2(3.0 + 0.07 * nearness, 1.0 + 0.115 * nearness);

    let seen = vec2(at.x, WATER_LEVEL + nearness * STRETCH) + shift;
    var colour = mix(now.palette.water.rgb, mirrored(seen, 1.0 + 0.03 * nearness), 0.8 - 0.0016 * nearness);
    colour *= 1.0 + 0.16 * ripple.z;
    colour += now.palette.mists[2].rgb * (0.5 * saturate(1.0 - 0.3 * nearness) + 0.22 * smoothstep(0.35, 0.9, swell.w));

    let glitter = smoothstep(-0.3, 0.8, ripple.w);
    let light = local_light(at + vec2(1.6 * shift.x, 0.3 * shift.y));
    colour += flash * (0.06 + 0.15 * glitter);
    colour += (now.palette.lightning.rgb + 0.7 * light.y) * light.y * (0.9 + 3.0 * glitter * glitter);
    colour += now.palette.firelight.rgb * light.z * 0.55 * glitter;
    colour += (0.6 * colour + 0.35 * flash + now.palette.mists[2].rgb * 0.6) * rings(surface * vec2(4.2, 7.5)) * smoothstep(15.0, 70.0, nearness);
    return finish(colour, 1.0, in.clip.xy);
#endif
}
