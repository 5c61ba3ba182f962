// The dusk, with thin streaks of cloud and far curtains of rain.

#import thunderhead::light::{Sheet, sheet, now, noise, sky_colour, sunward, flash_light, to_flash, finish}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Sheet {
    return sheet(instance, local);
}

@fragment
fn fragment(in: Sheet) -> @location(0) vec4<f32> {
#ifdef CLASSIC
    return now.palette.sky[0];
#else
    let at = in.world;
    var colour = sky_colour(at);
    var haze = 1.0;
    // Higher up, the clouds hide it.
    if at.y < 560.0 {
        let streaks = noise(vec2((at.x - 0.25 * now.drift) / 2500.0, at.y / 210.0) + now.sun_x);
        let band = smoothstep(560.0, 450.0, at.y);
        let underside = now.palette.sunlight.rgb * sunward(at.x) * smoothstep(520.0, 380.0, at.y);
        colour += underside * 0.45 * band * smoothstep(-0.1, 0.35, streaks.x) * smoothstep(0.6, 0.2, streaks.x);
        colour = mix(colour, now.palette.sky[2].rgb * 0.9, 0.6 * band * smoothstep(0.15, 0.7, streaks.x));

        let slanted = at.x + (at.y - 560.0) * now.wind * 0.03 - now.drift;
        let curtains = noise(vec2(slanted / 1000.0, (at.y + 14.0 * now.time) / 7000.0));
        let curtain = smoothstep(0.0, 0.9, curtains.y) * now.rain * smoothstep(560.0, 520.0, at.y) * smoothstep(300.0, 500.0, at.y);
        colour = mix(colour, now.palette.sky[3].rgb, min(1.3 * curtain, 0.7));
        haze += 1.2 * curtain;
    }
    colour += flash_light(to_flash(at), 130.0) * 0.3 * haze;
    return finish(colour, 1.0, in.clip.xy);
#endif
}
