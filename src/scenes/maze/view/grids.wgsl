// Finds the cell at a place, and the distances to its walls and paths, in each of the three grids.
// Places are in cells with y down, and sides are numbered as in geometry/maze/tiling.rs.
#define_import_path thunderhead::maze_grids

const TAU = 6.2831853;
const TILING = #{TILING}u;
const SQUARE = 0u;
const HEX = 1u;
const HEX_ROW = 0.8660254;
const HEX_RADIUS = 0.57735026;
const CORNER_RADIUS = 0.36;
// The sides of a square.
const UP = 1u;
const RIGHT = 2u;
const DOWN = 4u;
const LEFT = 8u;
// The sides of a cell in a ring.
const INWARD = 1u;
const CLOCKWISE = 2u;
const OUTWARD = 4u;
const ANTICLOCKWISE = 8u;
const SECOND_OUTWARD = 16u;

// A place within a cell.
struct Spot {
    cell: vec2<f32>,
    // The offset from the cell's middle. In a ring, x runs clockwise and y outward.
    at: vec2<f32>,
    // Only rings use these: half the cell's width here, and whether two cells lie outside it.
    half_width: f32,
    is_split: bool,
}

fn ring_length(ring: f32) -> f32 {
    return select(24.0 * round(exp2(floor(log2((max(ring, 3.0) + 0.5) / 3.0)))), max(6.0 * ring, 1.0), ring < 3.0);
}

fn has(sides: u32, side: u32) -> bool {
    return (sides & side) != 0u;
}

fn locate(place: vec2<f32>) -> Spot {
    if TILING == SQUARE {
        return Spot(floor(place), place - floor(place) - 0.5, 0.0, false);
    }
    if TILING == HEX {
        // Finds the nearest middle in the even rows and in the odd rows, and takes the nearer.
        let period = vec2(1.0, 2.0 * HEX_ROW);
        let from_even = place - vec2(0.5, HEX_RADIUS);
        let from_odd = from_even - vec2(0.5, HEX_ROW);
        let even = round(from_even / period);
        let odd = round(from_odd / period);
        if length(from_even - even * period) < length(from_odd - odd * period) {
            return Spot(even * vec2(1.0, 2.0), from_even - even * period, 0.0, false);
        }
        return Spot(odd * vec2(1.0, 2.0) + vec2(0.0, 1.0), from_odd - odd * period, 0.0, false);
    }
    let radius = length(place);
    let ring = floor(radius);
    if ring == 0.0 {
        return Spot(vec2(0.0), place, 0.0, false);
    }
    let cells = ring_length(ring);
    let along = min(fract(atan2(place.x, -place.y) / TAU), 0.999999) * cells;
    let width = TAU * radius / cells;
    let at = vec2((fract(along) - 0.5) * width, radius - ring - 0.5);
    return Spot(vec2(floor(along), ring), at, 0.5 * width, ring_length(ring + 1.0) > cells);
}

// A hexagon has six sides, and so has the centre of the rings.
fn has_six_sides(spot: Spot) -> bool {
    return TILING == HEX || (TILING != SQUARE && spot.cell.y == 0.0);
}

// Returns the number of the nearest of six sides.
fn sector(at: vec2<f32>) -> u32 {
    return u32(fract(atan2(at.x, 1e-6 - at.y) / TAU) * 6.0) % 6u;
}

// Returns the direction that is this many sixths of a turn clockwise from the top.
fn heading(sixths: f32) -> vec2<f32> {
    return vec2(sin(sixths * TAU / 6.0), -cos(sixths * TAU / 6.0));
}

// Tells which of the two sides of a square that are nearest to `at` are in the set.
fn nearest_sides(sides: u32, at: vec2<f32>) -> vec2<bool> {
    // WebGL2 cannot select between vectors of integers part by part.
    return (vec2(sides) & vec2(select(LEFT, RIGHT, at.x > 0.0), select(UP, DOWN, at.y > 0.0))) != vec2(0u);
}

// Does what `nearest_sides` does, for a cell in a ring.
fn nearest_sides_in_ring(sides: u32, spot: Spot) -> vec2<bool> {
    let outward = select(OUTWARD, SECOND_OUTWARD, spot.is_split && spot.at.x > 0.0);
    return vec2(has(sides, select(ANTICLOCKWISE, CLOCKWISE, spot.at.x > 0.0)), has(sides, select(INWARD, outward, spot.at.y > 0.0)));
}

// Returns the distance to the walls at the corner of a cell, given the gap to each and whether it is open.
fn to_corner(gap: vec2<f32>, open: vec2<bool>) -> f32 {
    let corner = CORNER_RADIUS - gap;
    let in_corner = CORNER_RADIUS - length(max(corner, vec2(0.0))) - min(max(corner.x, corner.y), 0.0);
    return select(select(in_corner, gap.x, open.y), select(gap.y, length(gap), open.y), open.x);
}

// Returns the distance to the middle line of the nearest wall. It relies on the maze being perfect,
// so that some wall touches every corner.
fn to_wall(spot: Spot, openings: u32) -> f32 {
    let at = spot.at;
    if TILING == SQUARE {
        return to_corner(0.5 - abs(at), nearest_sides(openings, at));
    }
    if has_six_sides(spot) {
        let side = sector(at);
        let is_hex = TILING == HEX;
        let radius = select(1.0, HEX_RADIUS, is_hex);
        var nearest = min(distance(at, radius * heading(f32(side))), distance(at, radius * heading(f32(side + 1u))));
        for (var other = 0u; other < 6u; other++) {
            if !has(openings, 1u << other) && (is_hex || other == side) {
                nearest = min(nearest, select(1.0 - length(at), 0.5 - dot(at, heading(f32(other) + 0.5)), is_hex));
            }
        }
        return nearest;
    }
    let gap = vec2(spot.half_width, 0.5) - abs(at);
    let to_post = select(1.0, length(at - vec2(0.0, 0.5)), spot.is_split);
    return min(to_corner(gap, nearest_sides_in_ring(openings, spot)), to_post);
}

fn to_segment(at: vec2<f32>, a: vec2<f32>, b: vec2<f32>) -> f32 {
    return length(at - a - (b - a) * saturate(dot(at - a, b - a) / max(dot(b - a, b - a), 1e-6)));
}

// Returns the distance to a line that joins the `sides` of a cell.
fn to_path(spot: Spot, sides: u32) -> f32 {
    let at = spot.at;
    if sides == 0u {
        return 1.0;
    }
    if TILING == SQUARE {
        // A path that only turns is a quarter circle.
        let way = vec2<f32>((vec2(sides) >> vec2(1u, 2u)) & vec2(1u)) - vec2<f32>((vec2(sides) >> vec2(3u, 0u)) & vec2(1u));
        let arms = select(vec2(length(at)), abs(at.yx), nearest_sides(sides, at));
        return select(min(arms.x, arms.y), abs(length(at - 0.5 * way) - 0.5), way.x * way.y != 0.0);
    }
    var nearest = 1.0;
    if has_six_sides(spot) {
        for (var side = 0u; side < 6u; side++) {
            if has(sides, 1u << side) {
                nearest = min(nearest, to_segment(at, vec2(0.0), 2.0 * heading(f32(side) + 0.5)));
            }
        }
        return nearest;
    }
    // The path is a spoke to each door across the ring, and a line along it that joins them all.
    let quarter = select(0.0, 0.5 * spot.half_width, spot.is_split);
    var doors = array(vec2(0.0, -1.0), vec2(2.0, 0.0), vec2(-quarter, 1.0), vec2(-2.0, 0.0), vec2(quarter, 1.0));
    // A path that ends here goes to the middle.
    var span = select(vec2(9.0, -9.0), vec2(0.0), (sides & (sides - 1u)) == 0u);
    for (var side = 0u; side < 5u; side++) {
        if has(sides, 1u << side) {
            let door = doors[side];
            span = vec2(min(span.x, door.x), max(span.y, door.x));
            nearest = min(nearest, to_segment(at, vec2(door.x, 0.0), door));
        }
    }
    return min(nearest, to_segment(at, vec2(span.x, 0.0), vec2(span.y, 0.0)));
}

// Returns the cell beyond the nearest side, and how much of it to blend in: half at an open door.
fn open_neighbour(spot: Spot, openings: u32) -> vec3<f32> {
    let at = spot.at;
    if TILING == SQUARE {
        let lean = select(vec2(0.0, at.y), vec2(at.x, 0.0), abs(at.x) > abs(at.y));
        return vec3(spot.cell + sign(lean), dot(abs(lean), vec2<f32>(nearest_sides(openings, at))));
    }
    if has_six_sides(spot) {
        let side = sector(at);
        let is_open = f32(has(openings, 1u << side));
        if TILING != HEX {
            return vec3(f32(side), 1.0, 0.5 * length(at) * is_open);
        }
        let way = heading(f32(side) + 0.5);
        let row = spot.cell.y + round(way.y / HEX_ROW);
        let column = round(spot.cell.x + fract(0.5 * spot.cell.y) + way.x - fract(0.5 * row));
        return vec3(column, row, dot(at, way) * is_open);
    }
    let cells = ring_length(spot.cell.y);
    let share = vec2(0.5 * at.x / spot.half_width, at.y);
    let open = vec2<f32>(nearest_sides_in_ring(openings, spot));
    if abs(share.x) > abs(share.y) {
        return vec3((spot.cell.x + sign(share.x) + cells) % cells, spot.cell.y, abs(share.x) * open.x);
    }
    let ring = spot.cell.y + sign(share.y);
    return vec3(floor((spot.cell.x + 0.5 + 0.99 * share.x) * ring_length(ring) / cells), ring, abs(share.y) * open.y);
}
