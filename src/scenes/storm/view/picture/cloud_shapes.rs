//! Bakes the few shapes that all clouds share, and each landscape's thunderhead.

use std::sync::LazyLock;

use bevy::prelude::*;
use rayon::prelude::*;

use super::{grid, textures};
use crate::geometry::landscape::billows::Billows;
use crate::geometry::landscape::field::Field;
use crate::platform::task::Task;
use crate::shell::options::Options;
use crate::shell::seed::Seed;

const SHAPES: u32 = 4;
const BAKED_SIZE: UVec2 = uvec2(512, 224);
/// The tower's texture has the proportions that `thunderhead_at` gives a thunderhead.
const TOWER_SIZE: UVec2 = uvec2(640, 336);
/// The mesh hugs the cloud in this many upright strips, so that little clear air is shaded.
const STRIPS: u32 = 12;
const ROWS: u32 = 3;

pub(super) static CUMULUS: LazyLock<Vec<(Mesh, Image)>> =
    LazyLock::new(|| (0..SHAPES).into_par_iter().map(cumulus).collect());

/// Bakes the clouds while the engine starts, which leaves a core idle.
pub(crate) fn bake_clouds_ahead(options: &Options) {
    if options.has_picture() && !options.classic {
        Task::spawn(async || LazyLock::force(&CUMULUS));
    }
}

fn cumulus(shape: u32) -> (Mesh, Image) {
    let mut rng = Seed(1).stream(&format!("billows {shape}"));
    let billows = Billows::cumulus(BAKED_SIZE, &textures::NOISE, &mut rng);
    (outline(&billows.opacity), texture(&billows))
}

pub(super) fn tower(seed: Seed) -> Image {
    texture(&Billows::tower(
        TOWER_SIZE,
        &textures::NOISE,
        &mut seed.stream("tower"),
    ))
}

/// Bakes a cloud. Red and green hold the direction that its surface faces, and blue how far that
/// stands out of its surroundings.
fn texture(Billows { opacity, relief }: &Billows) -> Image {
    let [fine, middle, broad] = [1, 3, 10].map(|radius| relief.blurred(radius));
    textures::from_texels(opacity.size(), |at| {
        let slope =
            0.3 * fine.gradient(at) + 0.45 * middle.gradient(at) + 0.55 * broad.gradient(at);
        let facing = (-slope).extend(1.0).normalize();
        let prominence =
            0.05 * (fine.at(at) - middle.at(at)) + 0.022 * (fine.at(at) - broad.at(at));
        vec4(
            0.5 + 0.5 * facing.x,
            0.5 + 0.5 * facing.y,
            0.5 + prominence,
            opacity.at(at),
        )
    })
}

/// Makes a mesh, within the unit square around the origin, that covers the visible cloud.
fn outline(opacity: &Field) -> Mesh {
    /// The mesh has a margin of this many texels, since the shader shifts the picture a little.
    const SLACK: i32 = 2;
    let (size, strip) = (BAKED_SIZE.as_ivec2(), (BAKED_SIZE.x / STRIPS) as i32);
    let column = |edge: i32| {
        let x = edge * strip;
        let mut rows =
            (0..size.y).filter(|&y| (x - strip..x + strip).any(|x| opacity.at(ivec2(x, y)) > 0.01));
        let bottom = rows.next().unwrap_or(size.y / 4);
        let top = rows.next_back().unwrap_or(bottom);
        [bottom - SLACK, top + SLACK].map(|y| ivec2(x, y).as_vec2() / size.as_vec2() - 0.5)
    };
    grid::mesh((0..=STRIPS as i32).map(column), ROWS)
}
