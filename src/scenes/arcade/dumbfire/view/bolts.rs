//! Draws chain lightning.

use bevy::prelude::*;

use super::glyphs::{Glyph, Shape};
use crate::scenes::arcade::dumbfire::SCENE;
use crate::scenes::arcade::dumbfire::model::{Bolt, Lifetime};
use crate::shell::clock::Tick;
use crate::shell::flash::FlashLimiter;
use crate::shell::layer::Layer;
use crate::shell::picture::stroke_material::StrokeMaterial;
use crate::shell::picture::strokes::{StrokePoint, Strokes};
use crate::shell::ui::theme::GLOW;

const CORE: LinearRgba = LinearRgba::rgb(1.5, 1.4, 2.2);
const CORE_WIDTH: f32 = 2.2;
const HALO_RADIUS: f32 = 26.0;
/// The spots of a bolt's halo lie at least this far apart along its channel.
const HALO_SPACING: f32 = 7.0;
/// Each bolt uses this share of the flash limiter's budget for thin lights.
const COST: f32 = 0.04;
/// A bolt that the limiter refuses still shows this bright.
const MIN_BRIGHTNESS: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (draw, fade)
            .chain()
            .in_set(Tick::Settle)
            .run_if(in_state(SCENE)),
    );
}

/// The brightness, from 0 to 1, that the flash limiter allowed a bolt when it appeared.
#[derive(Component)]
pub(super) struct Brightness(f32);

impl Brightness {
    fn now(&self, lifetime: &Lifetime) -> f32 {
        self.0 * (lifetime.0 as f32 / Bolt::TICKS as f32).powi(2)
    }
}

/// Returns the soft light along a bolt's main channel.
pub(super) fn halo(bolt: &Bolt, brightness: &Brightness, lifetime: &Lifetime) -> Vec<Glyph> {
    let mut spots = bolt.0.main_channel().to_vec();
    spots.dedup_by(|next, last| next.distance(*last) < HALO_SPACING);
    let spot =
        |at| Glyph::new(Shape::Haze, at, HALO_RADIUS, GLOW).faded(0.22 * brightness.now(lifetime));
    spots.into_iter().map(spot).collect()
}

fn draw(
    bolts: Query<(Entity, &Bolt), Added<Bolt>>,
    mut limiter: ResMut<FlashLimiter>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StrokeMaterial>>,
    mut commands: Commands,
) {
    for (entity, Bolt(discharge)) in &bolts {
        let mut strokes = Strokes::default();
        for channel in &discharge.channels {
            strokes.line(
                channel
                    .points
                    .iter()
                    .map(|&at| StrokePoint::new(at, CORE_WIDTH * channel.strength, CORE)),
            );
        }
        commands.entity(entity).try_insert((
            Mesh2d(meshes.add(strokes.build())),
            MeshMaterial2d(materials.add(StrokeMaterial::default())),
            Brightness(MIN_BRIGHTNESS.lerp(1.0, limiter.admit_thin(COST))),
            Layer::Lightning,
        ));
    }
}

fn fade(
    bolts: Query<(&Lifetime, &Brightness, &MeshMaterial2d<StrokeMaterial>)>,
    mut materials: ResMut<Assets<StrokeMaterial>>,
) {
    for (lifetime, brightness, ink) in &bolts {
        if let Some(mut ink) = materials.get_mut(ink) {
            ink.tint.alpha = brightness.now(lifetime);
        }
    }
}
