//! Draws the sky, the ridges, the lake and the shore.

use bevy::mesh::MeshTag;
use bevy::prelude::*;
use bevy_prototype_lyon::prelude::*;
use rand::RngExt;

use super::material::Part;
use super::studio::Studio;
use super::{Picture, grid};
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::terrain::{Ground, Lake, Terrain, WATER_LEVEL};
use crate::scenes::storm::model::{SIDE_MARGIN, Sky, Style, WORLD};
use crate::shell::layer::{Depth, Layer};
use crate::shell::picture::strokes::{Knot, Strokes};
use crate::shell::seed::{Seed, Stream};

/// All that any window can see.
pub(super) const STAGE: Rect = Rect {
    min: vec2(-SIDE_MARGIN, -60.0),
    max: vec2(WORLD.x + SIDE_MARGIN, 1080.0),
};

/// The terrain for the shaders, with a texel for each unit across and a channel for each ridge.
/// Row 0 has the heights, row 1 the ground's, and the rest the slopes over ever longer stretches.
pub(super) const PROFILE_SIZE: UVec2 = uvec2((STAGE.max.x - STAGE.min.x) as u32, 8);
/// An outline stands this far outside its terrain, and the shader fades the edge.
const FRINGE: f32 = 3.0;

/// As in `sky.wgsl`.
const CLOUD_BASE: f32 = 540.0;
const SKY_COLUMNS: u32 = 40;
const LAKE_STRIP: i32 = 48;
const LAKE_ROWS: u32 = 8;

const GRASS_TUFTS: usize = 520;
const FLOWERS: usize = 170;

pub(super) fn plugin(app: &mut App) {
    let reshaped = any_match_filter::<Changed<Terrain>>;
    app.add_systems(
        Update,
        (
            draw_sky,
            (draw_lake, draw_terrain, bake_profile, sow_grass).run_if(reshaped),
        )
            .in_set(Picture::Build),
    );
}

#[derive(Component)]
struct Grass;

fn draw_sky(sky: Single<Entity, Added<Sky>>, mut studio: Studio, mut commands: Commands) {
    // A flat colour needs no grid.
    let detail = u32::from(*studio.style == Style::Living);
    let band = |bottom: f32, top: f32, rows: u32| {
        let columns = 1 + detail * (SKY_COLUMNS - 1);
        let xs = (0..=columns)
            .map(|column| STAGE.min.x + STAGE.width() * column as f32 / columns as f32);
        grid::mesh(
            xs.map(|x| [vec2(x, bottom), vec2(x, top)]),
            1 + detail * (rows - 1),
        )
    };
    commands
        .entity(*sky)
        .insert(studio.draw(Part::Sky, band(WATER_LEVEL - FRINGE, CLOUD_BASE, 15)))
        .with_child(studio.draw(Part::Overcast, band(CLOUD_BASE, STAGE.max.y, 9)));
}

fn draw_lake(
    lake: Single<Entity, With<Lake>>,
    ground: Single<&Terrain, With<Ground>>,
    mut studio: Studio,
    mut commands: Commands,
) {
    // Each strip reaches down to the lowest ground within it.
    let lowest_near = |x: f32| {
        (-LAKE_STRIP..=LAKE_STRIP)
            .map(|step| ground.height_at(x + step as f32) - FRINGE)
            .fold(WATER_LEVEL, f32::min)
    };
    let xs = (STAGE.min.x as i32..=STAGE.max.x as i32)
        .step_by(LAKE_STRIP as usize)
        .map(|x| x as f32);
    let rows = if *studio.style == Style::Living {
        LAKE_ROWS
    } else {
        1
    };
    let water = grid::mesh(
        xs.map(|x| [vec2(x, lowest_near(x)), vec2(x, WATER_LEVEL)]),
        rows,
    );
    commands
        .entity(*lake)
        .insert(studio.draw(Part::Lake, water));
}

/// The x of each of a terrain's points, and of their mirror images, across the stage.
fn stations(terrain: &Terrain) -> impl DoubleEndedIterator<Item = f32> + Clone {
    let [first, last] = [STAGE.min.x, STAGE.max.x].map(|x| x / terrain.spacing);
    (first.floor() as i32..=last.ceil() as i32).map(|index| index as f32 * terrain.spacing)
}

fn draw_terrain(
    terrains: Query<(Entity, &Terrain, Has<Ground>)>,
    mut studio: Studio,
    mut commands: Commands,
) {
    for (entity, terrain, is_ground) in &terrains {
        // What a nearer ridge or the lake will hide is left out, which spares a software renderer.
        let nearer = || {
            terrains
                .iter()
                .filter(|(_, other, is_ground)| other.rank > terrain.rank && !is_ground)
        };
        let floor = if is_ground { STAGE.min.y } else { WATER_LEVEL };
        let hidden_below = |x| {
            nearer()
                .map(|(_, other, _)| other.height_at(x))
                .fold(floor, f32::max)
        };
        let crest = stations(terrain).map(|x| vec2(x, terrain.height_at(x) + FRINGE));
        let foot = stations(terrain)
            .rev()
            .map(|x| vec2(x, hidden_below(x).min(terrain.height_at(x)) - FRINGE));
        let outline = shapes::Polygon {
            points: crest.chain(foot).collect(),
            closed: true,
        };

        let part = if is_ground && *studio.style == Style::Living {
            Part::Shore
        } else {
            Part::Ridge
        };
        commands
            .entity(entity)
            .insert((
                ShapeBuilder::with(&outline).fill(Color::WHITE).build(),
                studio.paint(part),
            ))
            .insert(MeshTag(terrain.rank as u32))
            .remove::<MeshMaterial2d<ColorMaterial>>();
    }
}

fn bake_profile(
    terrains: Query<&Terrain>,
    ground: Single<&Terrain, With<Ground>>,
    studio: Studio,
) -> Result {
    let Studio {
        shared, mut images, ..
    } = studio;
    let mut profile = images
        .get_mut(&shared.profile)
        .ok_or("the profile is gone")?;
    for column in 0..PROFILE_SIZE.x {
        let x = STAGE.min.x + column as f32 + 0.5;
        let mut rows = [[0.0; 4]; PROFILE_SIZE.y as usize];
        rows[1][0] = ground.height_at(x) - WATER_LEVEL;
        for terrain in terrains.iter().filter(|terrain| terrain.rank < 4) {
            rows[0][terrain.rank] = terrain.height_at(x) - WATER_LEVEL;
            for (row, reach) in rows[2..].iter_mut().zip([3.0, 7.0, 14.0, 26.0, 44.0, 70.0]) {
                row[terrain.rank] =
                    (terrain.height_at(x + reach) - terrain.height_at(x - reach)) / (2.0 * reach);
            }
        }
        for (row, values) in (0..).zip(rows) {
            profile.set_color_at(column, row, LinearRgba::from_f32_array(values).into())?;
        }
    }
    Ok(())
}

fn sow_grass(
    (ground, seed): (Single<&Terrain, With<Ground>>, Res<Seed>),
    old: Query<Entity, With<Grass>>,
    mut studio: Studio,
    mut commands: Commands,
) {
    old.iter()
        .for_each(|grass| commands.entity(grass).despawn());
    if *studio.style == Style::Living {
        let meadow = studio.draw(Part::Grass, meadow(&ground, &mut seed.stream("grass")));
        commands.spawn((
            Name::new("Grass"),
            Grass,
            meadow,
            Layer::Shore,
            Depth(1.0),
            DespawnOnExit(SCENE),
        ));
    }
}

/// A knot's paint is its height over its root, its nearness, its own random number, and 1 for a flower.
fn meadow(ground: &Terrain, rng: &mut Stream) -> Mesh {
    let mut strokes = Strokes::default();
    for tuft in 0..GRASS_TUFTS {
        // From back to front. Half of them stand on the skyline, where they show most.
        let nearness = (2.0 * tuft as f32 / GRASS_TUFTS as f32 - 1.0).max(0.0);
        let x = rng.random_range(STAGE.min.x..STAGE.max.x);
        let is_reed = nearness == 0.0 && rng.random_bool(0.07);
        let tallest =
            rng.random_range(6.0..15.0) * (1.0 + 1.6 * nearness) * if is_reed { 3.0 } else { 1.0 };
        for blade in 0..4 {
            let x = x + rng.random_range(-4.0..4.0);
            let root = vec2(x, (ground.height_at(x) - 2.0).lerp(-15.0, nearness));
            let (height, lean) = (
                tallest * rng.random_range(0.5..1.0),
                rng.random_range(-0.5..0.5),
            );
            let lean = if is_reed { 0.4 * lean } else { lean };
            let own = rng.random();
            let knot = |along: f32, width: f32, flower: f32| Knot {
                at: root + vec2(lean * along * along, along) * height,
                width,
                paint: vec4(along * height, nearness, own, flower),
            };
            let width = 1.3 + 1.3 * nearness;
            strokes.line([
                knot(0.0, width, 0.0),
                knot(0.55, 0.7 * width, 0.0),
                knot(1.0, 0.2, 0.0),
            ]);
            if is_reed && blade < 2 {
                strokes.oval(knot(0.85, 2.4, 0.0), vec2(1.7 * lean, 1.0) * 3.2);
            } else if blade == 0 && nearness > 0.0 && rng.random_range(0..GRASS_TUFTS / 2) < FLOWERS
            {
                strokes.disc(knot(0.95, 1.3 + 1.4 * nearness, 1.0));
            }
        }
    }
    strokes.build()
}
