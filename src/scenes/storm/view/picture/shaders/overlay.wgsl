// Shows a cache over the picture: the clouds or, as CROWD, the trees under the canopy.

#import thunderhead::light::{sheet, baked, baked_texel, sudden_light}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) within: vec2<f32>,
#ifdef CROWD
    @location(1) light: vec3<f32>,
#endif
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Fragment {
    let placed = sheet(instance, local);
    var out: Fragment;
    out.clip = placed.clip;
    out.within = placed.clip.xy * vec2(0.5, -0.5) + 0.5;
#ifdef CROWD
    out.light = sudden_light(placed.world, 0.0) * 0.03;
#endif
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
#ifdef CROWD
    let trees = baked_texel(in.clip.xy);
    return vec4(trees.rgb + in.light * (0.3 * trees.a + sqrt(trees.g) * 5.0), trees.a);
#else
    return baked(in.within);
#endif
}
