//! Bakes the few shapes that all the clouds of a landscape share.

use std::thread;

use bevy::prelude::*;
use rayon::prelude::*;

use super::{grid, textures};
use crate::geometry::billows::Billows;
use crate::geometry::field::Field;
use crate::shell::job::Job;
use crate::shell::options::Options;
use crate::shell::seed::Seed;

pub(super) const SHAPES: u32 = 4;
const BAKED_SIZE: UVec2 = uvec2(512, 224);
/// The mesh hugs the cloud in this many upright strips, so that little clear air is shaded.
const STRIPS: u32 = 16;
const ROWS: u32 = 4;

type Shape = (Mesh, Image);

/// Shapes that are baking already, and their seed.
#[derive(Resource, Default)]
pub(super) struct BakeQueue(Option<(Seed, Job<Vec<Shape>>)>);

/// Bakes the first landscape's clouds while the engine starts, which leaves a core idle.
pub(crate) fn bake_clouds_ahead(app: &mut App) {
    let (options, &seed) = (
        app.world().resource::<Options>(),
        app.world().resource::<Seed>(),
    );
    if options.has_picture() && !options.classic {
        let baking = thread::spawn(move || (0..SHAPES).map(|shape| bake(seed, shape)).collect());
        app.insert_resource(BakeQueue(Some((seed, Job::Running(baking)))));
    }
}

impl BakeQueue {
    pub fn shapes(&mut self, seed: Seed) -> Vec<Shape> {
        let ahead = self.0.take().filter(|&(baking, _)| baking == seed);
        ahead
            .and_then(|(_, mut job)| job.wait())
            .unwrap_or_else(|| {
                (0..SHAPES)
                    .into_par_iter()
                    .map(|shape| bake(seed, shape))
                    .collect()
            })
    }
}

fn bake(seed: Seed, shape: u32) -> Shape {
    let mut rng = seed.stream(&format!("billows {shape}"));
    let billows = Billows::grow(BAKED_SIZE, &textures::NOISE, &mut rng);
    (outline(&billows.opacity), texture(&billows))
}

/// Red and green: the way the surface faces. Blue: how far it stands out of its surroundings.
fn texture(Billows { opacity, relief }: &Billows) -> Image {
    let [fine, middle, broad] = [1, 3, 10].map(|radius| relief.blurred(radius));
    textures::from_texels(BAKED_SIZE, |at| {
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

/// A mesh within the unit square around the origin that covers all that is not clear.
fn outline(opacity: &Field) -> Mesh {
    /// In texels: the shader shifts the picture a little.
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
