// Adds the glow of bolts and fires to the air.

#import thunderhead::light::{Sheet, sheet, now, local_light}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Sheet {
    return sheet(instance, local);
}

@fragment
fn fragment(in: Sheet) -> @location(0) vec4<f32> {
    let light = local_light(in.world);
    // Faint glow is the deepest violet.
    let violet = now.paints.lightning.rgb * mix(vec3(0.8, 0.66, 1.0), vec3(1.0), light.x);
    return vec4(violet * light.x + now.paints.firelight.rgb * light.z * 0.2, 0.0);
}
