// Draws a maze from one texel for each cell. Every shape is a distance, so its edge is smooth.

#import thunderhead::cover::{Fragment, cover}
#import thunderhead::maze_grids::{locate, open_neighbour, to_path, to_wall}
#import thunderhead::palette::{AMBER, GLOW, INDIGO, NIGHT, TWILIGHT, dusk}
#import thunderhead::pixel::dither
#import thunderhead::plain_sky::sky

// The fields are explained in picture.rs. Places are in cells, with y down.
struct MazeUniforms {
    window_corner: vec2<f32>,
    maze_corner: vec2<f32>,
    maze_size: vec2<f32>,
    start: vec2<f32>,
    exit: vec2<f32>,
    exit_beyond: vec2<f32>,
    player: vec2<f32>,
    cell_px: f32,
    wall_px: f32,
    carving: f32,
    solved: f32,
    board_radius: f32,
    padding: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> maze: MazeUniforms;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var tiles: texture_2d<u32>;

const RED = vec3(1.0, 0.035, 0.05);
const WHITE = vec3(1.0, 0.96, 0.92);
// The bits of `Tile::openings` in tiles.rs.
const CARVED = 64u;
const UNCARVED = 128u;

// Returns a cell's `Tile`, or zeros beyond the texture.
fn tile_at(cell: vec2<f32>) -> vec2<u32> {
    let last = vec2<f32>(textureDimensions(tiles) - 1u);
    let nearest = clamp(cell, vec2(0.0), last);
    return textureLoad(tiles, vec2<u32>(nearest), 0).xy * u32(all(nearest == cell));
}

// Returns the share of a pixel that lies within a shape, given how far inside its middle is.
fn coverage(inside: f32) -> f32 {
    return saturate(inside * maze.cell_px + 0.5);
}

// Lays a glowing line over `under`.
fn neon(under: vec3<f32>, distance: f32, half_width: f32, halo: vec3<f32>, core: vec3<f32>) -> vec3<f32> {
    let fading = saturate(1.0 - distance / 0.42);
    return mix(under + halo * (0.4 * fading * fading * fading), core, coverage(max(half_width, 0.6 / maze.cell_px) - distance));
}

@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Fragment {
    return cover(corner);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let place = maze.window_corner + in.clip.xy / maze.cell_px;
    let beyond = abs(place - maze.maze_corner - 0.5 * maze.maze_size) - 0.5 * maze.maze_size;
    let half_wall = 0.5 * maze.wall_px / maze.cell_px;
    let past_edge = length(max(beyond + maze.board_radius, vec2(0.0))) - maze.board_radius - half_wall - 3.0 / maze.cell_px;
    let hue = dusk(0.72 + 0.3 * in.across.y);
    let halo = 1.0 / (1.0 + max(past_edge, 0.0) * maze.cell_px / 14.0);
    var colour = mix(sky(in.across) + hue * (0.13 * halo * halo), 0.8 * NIGHT, coverage(-past_edge));

    // Marks keep a size that can be seen in the smallest cells.
    let mark = max(1.0, 18.0 / maze.cell_px);
    let to_player = distance(place, maze.player) / mark;
    let to_exit = distance(place, maze.exit) / mark;
    let trail = mix(AMBER, RED, maze.carving);

    let spot = locate(place);
    let tile = tile_at(spot.cell);
    if (tile.x & (CARVED | UNCARVED)) != 0u {
        let sides = (vec4(tile.x) >> vec4(0u, 8u, 16u, 24u)) & vec4(63u);

        // The glow and the flood blend into those of the neighbour, where no wall is between.
        let neighbour = open_neighbour(spot, sides.x);
        let own = unpack4x8unorm(tile.y);
        let levels = mix(own, unpack4x8unorm(tile_at(neighbour.xy).y), neighbour.z);

        let from_wall = to_wall(spot, sides.x) - half_wall;
        let shade = saturate(from_wall / 0.3);
        let lamplight = 1.0 / (1.0 + 0.9 * to_player * to_player);
        var ground = INDIGO * 1.2 + hue * 0.17 + trail * (0.3 * lamplight);
        ground = mix(ground, dusk(levels.w) * 0.85, levels.z);
        ground = (ground + GLOW * (1.3 * levels.y * levels.y)) * (1.0 - 0.3 * shade * (2.0 - shade));
        let rim = coverage(0.02 - from_wall) * saturate(maze.cell_px / 24.0);
        ground += (hue * 0.3 + ground) * rim;
        let uncarved = colour + TWILIGHT * (0.6 * coverage(0.035 - length(spot.at))) + trail * (0.04 * lamplight);
        colour = select(uncarved, mix(colour, ground, coverage(from_wall)), (tile.x & CARVED) != 0u);

        if tile.x > 255u {
            colour = mix(colour, neon(colour, to_path(spot, sides.z), 0.05, vec3(0.0), trail), own.x);
            colour = neon(colour, to_path(spot, sides.w), 0.045, GLOW * 1.6, WHITE);
            colour = neon(colour, to_path(spot, sides.y), 0.075, trail, trail);
        }
    }

    let to_start = distance(place, maze.start) / mark;
    let flare = 1.0 + 5.0 * maze.solved;
    colour += mix(RED, AMBER, maze.solved) * (0.07 * flare / (0.1 * flare + to_exit * to_exit * (1.0 + 0.5 * to_exit)));
    // An exit out of sight is an arrowhead that points to it.
    let from_exit = (place - maze.exit) / mark;
    let along = dot(from_exit, maze.exit_beyond);
    let arrowhead = max(0.45 * along + 0.9 * length(from_exit - along * maze.exit_beyond), -0.1 - 0.5 * along) + 0.12;
    colour = mix(colour, RED, coverage(mark * (0.27 - select(to_exit, arrowhead, any(maze.exit_beyond != vec2(0.0))))));
    colour += trail * (0.03 / (0.03 + to_player * to_player * (1.0 + 2.0 * to_player)));
    colour = mix(colour, RED, coverage(mark * (0.05 - abs(to_start - 0.27))));
    colour = mix(colour, WHITE * 1.3, coverage(mark * (0.16 - to_player)));
    return vec4(dither(colour, in.clip.xy), 1.0);
}
