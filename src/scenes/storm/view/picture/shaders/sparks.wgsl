// What a strike throws up: sparks and a wisp of smoke or, from water, spray, rings and steam.

#import bevy_sprite::mesh2d_functions::get_world_from_local
#import thunderhead::light::{now, looks, noise, flash_light, to_flash}
#import thunderhead::pixel::to_clip
#import thunderhead::stroke::{StrokeVertex, widen, coverage}

const SPEED = 190.0;
const GRAVITY = 150.0;
const DRAG = 3.5;
// The sparks are over in this share of the time.
const SPARKING = 1.0 / 3.0;
// A particle's index, from 0 to 1, sets its kind: rings come first, then puffs, and then sparks.
const LAST_RING = 0.02;
const LAST_PUFF = 0.11;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    // A spark has its edge here, as in `stroke.wgsl`. A ring or a puff has its corner and a random
    // number.
    @location(0) edge: vec3<f32>,
    @location(1) colour: vec4<f32>,
    @location(2) @interpolate(flat) place: f32,
}

fn spark(in: StrokeVertex, strike: vec4<f32>, white: vec3<f32>) -> Fragment {
    let time = strike.x / SPARKING + 0.05;
    // Water goes up as a narrow plume, and falls back.
    let across = fract(in.paint.x + strike.z) - 0.5;
    let angle = mix(4.6 * across, 7.0 * across * across * across + 0.5 * across, strike.y);
    let launch = vec2(sin(angle), cos(angle)) * SPEED * (0.15 + 1.5 * in.paint.y) * (1.0 - strike.y * abs(across));
    let slowed = exp(-DRAG * time);
    let pull = vec2(3.0 * now.wind, -GRAVITY);
    let velocity = launch * slowed + pull * time;
    let way = normalize(velocity);
    let life = saturate(1.0 - time / (0.35 + 0.65 * in.paint.z + 0.3 * strike.y));

    var part = in;
    part.centre = vec3(launch * (1.0 - slowed) / DRAG + 0.5 * pull * time * time, 0.0);
    let streak = 1.0 + length(velocity) / 70.0;
    part.reach = vec3(vec2(way.y, -way.x) * in.corner.x + way * in.corner.y * streak, mix(0.6, 1.3, strike.y) * sqrt(life));
    let widened = widen(part, 0.0);
    let hot = vec4(now.paints.firelight.rgb * (1.5 + 6.0 * life * life), 0.0);
    let spray = vec4(white, 0.7) * step(0.0, part.centre.y);
    return Fragment(to_clip(widened.world), widened.edge, mix(hot, spray, strike.y), in.paint.w);
}

@vertex
fn vertex(in: StrokeVertex) -> Fragment {
    // The tag has the progress, 1 for a strike on water, and a random number for this strike.
    let strike = looks(in.instance);
    let origin = get_world_from_local(in.instance)[3].xyz;
    let white = min(now.palette.ambient.rgb + now.palette.mist.rgb * 0.7 + flash_light(to_flash(origin.xy), 120.0), vec3(1.0));
    if in.paint.w >= LAST_PUFF {
        return spark(in, strike, white);
    }
    let age = saturate(strike.x * (1.0 + 0.6 * in.paint.z));
    var at = in.corner * vec2(1.0, 0.2) * (8.0 + 75.0 * sqrt(age)) * (0.5 + 0.5 * in.paint.w / LAST_RING) * strike.y;
    var colour = vec4(white, 0.5) * (1.0 - age) * (1.0 - age) * 0.7;
    if in.paint.w >= LAST_RING {
        let risen = sqrt(age) * (10.0 + 75.0 * in.paint.y);
        at = vec2(risen * (0.5 * in.paint.x - 0.25 + 0.07 * now.wind * age), risen) + in.corner * (7.0 + 26.0 * sqrt(age)) * mix(0.6, 1.0, strike.y);
        colour = vec4(white * mix(0.15, 0.8, strike.y), 1.0) * saturate(14.0 * age) * (1.0 - age) * (1.0 - age) * 0.55;
    }
    return Fragment(to_clip((get_world_from_local(in.instance) * vec4(at, 0.0, 1.0)).xyz), vec3(in.corner, in.paint.x + 0.1 * age), colour, in.paint.w);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    if in.place >= LAST_PUFF {
        return in.colour * coverage(in.edge);
    }
    let away = length(in.edge.xy);
    let grain = noise(in.edge.xy * 0.16 + in.edge.z).x;
    let ring = saturate(1.0 - abs(away - 0.9) * 12.0) * saturate(0.7 + grain);
    return in.colour * select(smoothstep(0.0, 0.8, (1.0 - away * away) * (1.0 + 0.8 * grain) - 0.1) * step(away, 1.0), ring, in.place < LAST_RING);
}
