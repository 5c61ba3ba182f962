//! Draws chain lightning.

use bevy::prelude::*;

use super::super::SCENE;
use super::super::model::{Bolt, Lifetime};
use crate::shell::clock::Tick;
use crate::shell::flash::FlashLimiter;
use crate::shell::layer::Layer;
use crate::shell::picture::ink::Ink;
use crate::shell::picture::strokes::{Knot, Strokes};

const CORE: LinearRgba = LinearRgba::rgb(1.5, 1.4, 2.2);
const HALO: LinearRgba = LinearRgba::rgb(0.42, 0.32, 1.0);
const CORE_WIDTH: f32 = 2.2;
const HALO_WIDTH: f32 = 9.0;
/// A leap's share of the limiter's budget for thin light.
const COST: f32 = 0.04;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (draw, fade)
            .chain()
            .in_set(Tick::Settle)
            .run_if(in_state(SCENE)),
    );
}

#[derive(Component)]
struct Brightness(f32);

fn draw(
    bolts: Query<(Entity, &Bolt), Added<Bolt>>,
    mut limiter: ResMut<FlashLimiter>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut inks: ResMut<Assets<Ink>>,
    mut commands: Commands,
) {
    for (entity, Bolt(discharge)) in &bolts {
        let mut strokes = Strokes::default();
        for channel in &discharge.channels {
            let halo = HALO.with_alpha(0.035 * channel.strength);
            channel
                .points
                .iter()
                .for_each(|&at| strokes.disc(Knot::new(at, HALO_WIDTH * channel.strength, halo)));
        }
        for channel in &discharge.channels {
            strokes.line(
                channel
                    .points
                    .iter()
                    .map(|&at| Knot::new(at, CORE_WIDTH * channel.strength, CORE)),
            );
        }
        commands.entity(entity).try_insert((
            Mesh2d(meshes.add(strokes.build())),
            MeshMaterial2d(inks.add(Ink {
                glow_reach: 4.0,
                glow: 0.2,
                ..default()
            })),
            Brightness(0.3.lerp(1.0, limiter.admit_thin(COST))),
            Layer::Lightning,
        ));
    }
}

fn fade(
    bolts: Query<(&Lifetime, &Brightness, &MeshMaterial2d<Ink>)>,
    mut inks: ResMut<Assets<Ink>>,
) {
    for (lifetime, brightness, ink) in &bolts {
        if let Some(mut ink) = inks.get_mut(ink) {
            ink.tint.alpha = brightness.0 * (lifetime.0 as f32 / Bolt::TICKS as f32).powi(2);
        }
    }
}
