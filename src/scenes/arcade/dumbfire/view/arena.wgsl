// Draws DumbFire's arena: dark glass with a faint grid, which the player lights up.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput
#import thunderhead::palette::{GLOW, NIGHT}
#import thunderhead::pixel::{dither, pixel_size}
#import thunderhead::shapes::{inside, outline, rounded_box}

struct Glass {
    flash: vec4<f32>,
    half_size: vec2<f32>,
    player: vec2<f32>,
    lamp: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> glass: Glass;

const GRID_PITCH = 50.0;
const OPACITY = 0.84;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let p = in.world_position.xy;
    let pixel = pixel_size();
    let wall = rounded_box(p, glass.half_size + 3.0, 12.0);
    let from_player = p - glass.player;
    let lamp = glass.lamp / (1.0 + dot(from_player, from_player) / 5000.0);

    let to_line = abs(fract(p / GRID_PITCH + 0.5) - 0.5) * GRID_PITCH;
    let grid = outline(min(to_line.x, to_line.y), 0.7, pixel) * glass.lamp;
    let near_wall = 1.0 / (1.0 + wall * wall / 300.0);
    var colour = NIGHT + GLOW * (0.035 * lamp + grid * (0.008 + 0.16 * lamp) + 0.02 * near_wall);
    colour += glass.flash.rgb * glass.flash.a * (0.005 + 0.12 * near_wall + 0.05 * grid);

    let rim_colour = mix(GLOW * (0.4 + 1.5 * lamp), glass.flash.rgb, glass.flash.a);
    let within = inside(wall, pixel);
    let halo = saturate(1.0 - wall / 12.0);
    let rim = outline(wall, 1.1, pixel);
    colour = mix(rim_colour, dither(colour, in.position.xy), within * (1.0 - rim));
    return vec4(colour, max(mix(0.14 * halo * halo * halo, OPACITY, within), rim));
}
