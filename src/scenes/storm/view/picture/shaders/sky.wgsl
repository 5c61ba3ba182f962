// The dusk, with thin streaks of cloud and far curtains of rain. As OVERCAST, the plain sky above.
// All that changes slowly is worked out at the vertices of a grid.

#import thunderhead::light::{sheet, now, noise, sky_colour, sunward, flash_light, to_flash, finish}

// Where the streaks end, and the clouds hide the sky.
const CLOUD_BASE = 540.0;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec3<f32>,
    @location(1) grain: vec2<f32>,
    // What a streak adds along its edge, and in its middle.
    @location(2) streak_edge: vec3<f32>,
    @location(3) streak_body: vec3<f32>,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Fragment {
    let placed = sheet(instance, local);
    let at = placed.world;
    let band = 1.0 - smoothstep(440.0, CLOUD_BASE, at.y);
    let slanted = at.x + (at.y - CLOUD_BASE) * now.wind * 0.03 - now.drift;
    let curtains = smoothstep(-0.1, 0.9, noise(vec2(slanted / 2600.0, (at.y + 14.0 * now.time) / 14000.0)).y);
    let curtain = curtains * now.rain * smoothstep(300.0, 500.0, at.y);
    let clear = mix(sky_colour(at), now.palette.sky[3].rgb, min(1.3 * curtain, 0.7));

    var out: Fragment;
    out.clip = placed.clip;
    out.colour = clear + flash_light(to_flash(at), 130.0) * 0.3 * (1.0 + 1.2 * curtain);
    out.grain = vec2((at.x - 0.25 * now.drift) / 2500.0, at.y / 210.0) + fract(now.sun_x);
    out.streak_edge = now.palette.sunlight.rgb * sunward(at.x) * (1.0 - smoothstep(380.0, 520.0, at.y)) * 0.45 * band;
    out.streak_body = (now.palette.sky[2].rgb * 0.9 - clear) * 0.6 * band;
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
#ifdef CLASSIC
    return now.palette.sky[0];
#else ifdef OVERCAST
    return finish(in.colour, 1.0, in.clip.xy);
#else
    let streak = noise(in.grain).x;
    let edge = saturate(1.0 - 9.0 * (streak - 0.26) * (streak - 0.26));
    let body = saturate(1.8 * streak - 0.27);
    return finish(in.colour + in.streak_edge * edge * edge + in.streak_body * body, 1.0, in.clip.xy);
#endif
}
