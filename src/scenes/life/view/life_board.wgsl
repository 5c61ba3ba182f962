// The workbench's board: ground, grid, trails, glow, cells and the ghost, in one pass.
// With FRAME defined, it draws the mesh around the cells, which has only ground and grid.

#import bevy_sprite::mesh2d_view_bindings::view
#import thunderhead::cover::{Fragment, cover}
#import thunderhead::pixel::dither
#import thunderhead::life_cells::{Placement, to_texel, read_cells, read_light, beyond_square, colour_of_age}

struct Colours {
    ground: array<vec4<f32>, 2>,
    grid: vec4<f32>,
    ages: array<vec4<f32>, 4>,
    trail: array<vec4<f32>, 2>,
    glow: array<vec4<f32>, 2>,
    accent: vec4<f32>,
    effects: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> colours: Colours;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> placement: Placement;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var cells: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var blend: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var light: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var<uniform> ghost_placement: Placement;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var ghost: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(7) var<uniform> used: vec4<f32>;

// The grid fades in between these sizes of a cell, in pixels.
const GRID_FROM_PX: f32 = 5.0;
const GRID_FULL_PX: f32 = 12.0;
const MAJOR_GRID: f32 = 10.0;

// Mesh corners at ±1 go to the window's corners, and those at ±0.5 to the corners of `used`.
@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Fragment {
    let pixel = round(select(used.xw, used.zy, corner.xy > vec2(0.0)));
    let inner = (2.0 * saturate(pixel / view.viewport.zw) - 1.0) * vec2(1.0, -1.0);
    return cover(select(corner, vec3(inner, 0.0), abs(corner.x) < 0.75));
}

// Returns 1 on the first pixel after each whole number of `place`, and 0 elsewhere. One unit of
// `place` is `unit_px` pixels.
fn grid_line(place: vec2<f32>, unit_px: f32) -> f32 {
    let past = fract(place + 0.01 / unit_px) * unit_px;
    return f32(min(past.x, past.y) < 1.0);
}

// A point of the board, as the cell that it lies in and its offset there.
struct CellPoint {
    // The middle of the cell, in texels.
    middle: vec2<f32>,
    // The offset from the middle, in cells along the window's axes.
    within: vec2<f32>,
}

fn cell_point(texel: vec2<f32>) -> CellPoint {
    if placement.is_hexagonal * placement.is_close < 0.5 {
        return CellPoint(floor(texel) + 0.5, fract(texel) - 0.5);
    }
    // Hexagons use cube coordinates: round all three, then derive the worst from the other two.
    let exact = vec3(texel - 0.5, texel.y - texel.x);
    let near = round(exact);
    let error = abs(near - exact);
    var cell = near.xy;
    if error.x > max(error.y, error.z) {
        cell.x = near.y - near.z;
    } else if error.y > error.z {
        cell.y = near.x + near.z;
    }
    let away = exact.xy - cell;
    return CellPoint(cell + 0.5, vec2(away.x - 0.5 * away.y, 0.866025 * away.y));
}

// Returns the half-width of the pointy-topped hexagon whose outline passes through `point`.
fn hexagon(point: vec2<f32>) -> f32 {
    return max(abs(point.x), dot(abs(point), vec2(0.5, 0.866025)));
}

fn with_grid(ground: vec3<f32>, texel: vec2<f32>) -> vec3<f32> {
    let px = placement.texel_px;
    let strength = smoothstep(GRID_FROM_PX, GRID_FULL_PX, px) * mix(1.0, 0.45, colours.effects);
    if placement.is_hexagonal > 0.5 {
        let edge = saturate(1.0 - (0.5 - hexagon(cell_point(texel).within)) * px);
        return mix(ground, colours.grid.rgb, edge * sqrt(strength) * placement.is_close);
    }
    let major = grid_line((texel - placement.major_line) / MAJOR_GRID, px * MAJOR_GRID) * smoothstep(2.5, GRID_FROM_PX, px);
    return mix(ground, colours.grid.rgb, max(grid_line(texel, px) * strength, major) * placement.is_close);
}

// Returns the share of the pixel that a cell's shape covers. `size` is 1 for a whole cell.
fn cell_shape(within: vec2<f32>, size: f32) -> f32 {
    let px = placement.texel_px;
    let gap = smoothstep(3.0, 7.0, px) * (0.5 + colours.effects * 0.035 * px);
    let half_side = (0.5 * px - gap) * size;
    let radius = colours.effects * half_side * mix(1.0, 0.42 * smoothstep(3.0, 9.0, px), size * size);
    // The grid takes the first pixel of a square, so the shape's middle lies half a pixel on.
    let square = beyond_square(within * px - 0.5 * smoothstep(3.0, 7.0, px), half_side, radius);
    // Cells too small for a gap join without a seam.
    return saturate(1.0 - min(gap, 0.5) - mix(square, hexagon(within * px) - half_side, placement.is_hexagonal));
}

// Returns the glow's colour. It is compressed, so that a lone cell glows and a crowd does not wash out.
fn glow_of(shine: vec2<f32>) -> vec3<f32> {
    let eased = shine / (0.9 + 3.0 * (shine.x + shine.y));
    return colours.glow[0].rgb * eased.x + colours.glow[1].rgb * eased.y;
}

// Brightens a cell towards its centre. A newborn cell goes past white, which the bloom picks up.
fn with_highlight(tint: vec3<f32>, within: vec2<f32>) -> vec3<f32> {
    let centre = saturate(1.0 - 3.2 * dot(within, within));
    let lit = mix(tint * tint * 0.9, tint * 1.12 + 0.05, centre);
    return mix(tint, lit, colours.effects * smoothstep(4.0, 12.0, placement.texel_px));
}

fn close_up(ground: vec3<f32>, glow: vec3<f32>, texel: vec2<f32>, within: vec2<f32>, cell: vec4<f32>) -> vec3<f32> {
    var colour = with_grid(ground, texel);

    let strength = cell.z;
    let trail = mix(colours.trail[1].rgb, colours.trail[0].rgb, strength * strength);
    colour += trail * cell_shape(within, mix(0.62, 0.9, strength)) * colours.effects * f32(strength > 0.0);
    colour += glow;

    let tint = colour_of_age(cell.y, colours.ages[0].rgb, colours.ages[1].rgb, colours.ages[2].rgb, colours.ages[3].rgb);
    return mix(colour, with_highlight(tint, within), cell_shape(within, mix(0.35, 1.0, cell.x)) * saturate(cell.x * 1.6));
}

fn in_states(ground: vec3<f32>, glow: vec3<f32>, texel: vec2<f32>, within: vec2<f32>, cell: vec4<f32>) -> vec3<f32> {
    let tint = pow(cell.rgb / max(cell.a, 1e-3) + 1e-4, vec3(2.2));
    let covered = mix(cell.a, cell.a * cell_shape(within, 1.0), placement.is_close);
    return mix(with_grid(ground, texel) + glow, mix(tint, with_highlight(tint, within), 0.5 * placement.is_close), covered);
}

fn far_out(ground: vec3<f32>, shine: vec2<f32>, block: vec2<f32>) -> vec3<f32> {
    let bright = block.x + block.y;
    let cool = mix(colours.glow[0].rgb, colours.ages[1].rgb, smoothstep(0.3, 0.7, bright));
    let changing = mix(cool, colours.ages[0].rgb, smoothstep(0.7, 1.3, bright));
    let settled = mix(colours.ages[2].rgb, colours.ages[3].rgb, smoothstep(0.4, 0.7, bright));
    // Half of all chaos outlives any one step, so a block counts as settled only if its neighbours do.
    let all_light = shine.x + shine.y;
    let calm = smoothstep(0.55, 0.9, shine.y / max(all_light, 1e-6));
    let tint = mix(colours.ages[0].rgb, mix(changing, settled, calm * block.y / max(bright, 1e-4)), colours.effects);
    let glow = glow_of(all_light * vec2(1.0 - calm, 0.6 * calm));
    // On a pale ground sparse dark cells would vanish, so their opacity rises faster there.
    let is_pale = step(0.5, ground.g);
    return mix(ground + glow * 0.8, tint, mix(bright * bright, bright * (2.0 - bright), is_pale));
}

fn with_ghost(colour: vec3<f32>, pixel: vec2<f32>) -> vec3<f32> {
    let point = cell_point(to_texel(ghost_placement, pixel));
    if any(point.middle < vec2(0.0)) || any(point.middle >= ghost_placement.texels) {
        return colour;
    }
    let alive = f32(textureLoad(ghost, vec2<i32>(point.middle), 0).x > 0.0);
    let shape = mix(1.0, cell_shape(point.within, 1.0), placement.is_close);
    return mix(colour, colours.accent.rgb, 0.6 * alive * shape);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let down = 0.5 - 0.5 * in.across.y;
    let ground = mix(colours.ground[0].rgb, colours.ground[1].rgb, down * down * (1.0 - 0.45 * in.across.x * in.across.x));

    let texel = to_texel(placement, in.clip.xy);
#ifdef FRAME
    let colour = with_grid(ground, texel);
#else
    let point = cell_point(texel);
    let cell = read_cells(placement, cells, blend, mix(texel, point.middle, placement.is_close));
    let shine = read_light(placement, light, blend, texel);

    var colour: vec3<f32>;
    if placement.has_states > 0.5 {
        colour = in_states(ground, glow_of(shine), texel, point.within, cell);
    } else if placement.is_close > 0.5 {
        colour = close_up(ground, glow_of(shine), texel, point.within, cell);
    } else {
        colour = far_out(ground, shine, cell.xy);
    }
    if ghost_placement.texel_px > 0.0 {
        colour = with_ghost(colour, in.clip.xy);
    }
#endif
    return vec4(mix(colour, dither(colour, in.clip.xy), colours.effects), 1.0);
}
