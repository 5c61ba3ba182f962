// All that is far and slow: the sky, the thunderhead, the ridges, and their mirror image.
// OPENSKY is the part above all ridges.
//
// Its alpha says how a flash or a ripple acts on a pixel. From 0 to 0.5 it is land that faces left
// or right. From there to 1 it is sky that catches more and more light, or ever wetter ground.

#import thunderhead::light::{Sheet, sheet, now, profile}
#import thunderhead::pixel::{dither, pixel_size}
#import thunderhead::sky::{sky, sunbeams, rainbow}
#import thunderhead::thunderhead::with_thunderhead
#import thunderhead::ridges::ridge
#import thunderhead::plain::plain

// The water is seen at a slant, so a step down it is this much of a step up the mirrored scene.
const STRETCH: f32 = 1.3;
const UNSEEN: f32 = 0.002;

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Sheet {
    return sheet(instance, local);
}

// 1 in the place of the nearest ridge that has a share of the pixel.
fn nearest(shares: vec4<f32>) -> vec4<f32> {
    let has = step(vec4(UNSEEN), shares);
    let lacks = 1.0 - has;
    return vec4(1.0, has.yzw) * vec4(lacks.y * lacks.z * lacks.w, lacks.z * lacks.w, lacks.w, 1.0);
}

@fragment
fn fragment(in: Sheet) -> @location(0) vec4<f32> {
    let at = in.world;
    let below = now.land.horizon - at.y;
    // What is seen directly, and what is seen in the water, both premultiplied.
    var direct = vec4(0.0);
    var mirrored = vec3(0.0);
    var mirror_share = 0.0;
    var far_share = 0.0;
    var left = 1.0;
#ifndef OPENSKY
    // Each ridge is mirrored in its own foot.
    let under = now.land.feet - at.y;
    let seen = at.y + max(under, vec4(0.0)) * (1.0 + STRETCH);
    let depths = profile(at.x, 0.0) + now.land.horizon - seen;
    let slopes = profile(at.x, 2.0);
    let blur = pixel_size() * sqrt(1.0 + slopes * slopes) + 0.05 * max(under, vec4(0.0));
    let covers = saturate(0.5 + depths / blur);
    let clear = 1.0 - covers;
    var shares = covers * vec4(clear.y * clear.z * clear.w, clear.z * clear.w, clear.w, 1.0);
    // On dry land a ridge's foot runs out into the plain.
    let sunk = saturate(0.5 + under / pixel_size() / (1.0 + 3.0 * now.land.is_dry)) * step(0.0, below);
    // A software renderer runs both sides of every `if`, but ends a loop early. Most pixels see one ridge.
    loop {
        let rank = nearest(shares);
        let share = dot(shares, rank);
        let face = ridge(vec2(at.x, dot(seen, rank)), max(dot(depths, rank), 0.0), rank);
        let wet = share * dot(sunk, rank);
        direct += face * (share - wet);
        mirrored += face.rgb * wet;
        mirror_share += wet;
        far_share += share * dot(now.land.haze, rank);
        left -= share;
        shares *= 1.0 - rank;
        if all(shares <= vec4(UNSEEN)) {
            break;
        }
    }
#endif
    if left > UNSEEN {
        let above = vec2(at.x, at.y + max(below, 0.0) * (1.0 + STRETCH));
        let air = with_thunderhead(sky(above), above);
        let wet = left * step(0.0, below);
        direct += vec4(air.rgb, 0.5 + 0.5 * air.a) * (left - wet);
        mirrored += air.rgb * wet;
        mirror_share += wet;
    }
#ifndef OPENSKY
    if mirror_share > UNSEEN {
        direct += plain(at, mirrored / mirror_share, covers * step(vec4(0.0), under) / (1.0 + max(under, vec4(0.0)) * 0.3)) * mirror_share;
    }
#endif
    let air_ahead = saturate(left + 1.5 * far_share + 0.1) * smoothstep(0.0, 50.0, -below);
    let colour = direct.rgb + (sunbeams(at) + rainbow(at, direct.rgb)) * air_ahead;
    return vec4(dither(min(colour, vec3(1.0)), in.clip.xy), direct.a);
}
