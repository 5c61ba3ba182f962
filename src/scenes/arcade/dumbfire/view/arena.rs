//! The arena: a pane of dark glass before the evening sky.

use bevy::asset::embedded_asset;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};

use super::effects::Effects;
use crate::scenes::arcade::backdrop::Backdrop;
use crate::scenes::arcade::dumbfire::SCENE;
use crate::scenes::arcade::dumbfire::model::{ARENA, Body, Phase, Player, Round};
use crate::shell::clock::TICK_S;
use crate::shell::flash::FlashLimiter;
use crate::shell::layer::Layer;
use crate::shell::ui::theme;

/// Room for the glow of the rim.
const MARGIN: f32 = 16.0;

const SHADER: &str = "embedded://thunderhead/scenes/arcade/dumbfire/view/arena.wgsl";

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "arena.wgsl");
    app.add_plugins(Material2dPlugin::<Glass>::default())
        .add_systems(OnEnter(SCENE), spawn)
        .add_systems(Update, light.run_if(in_state(SCENE)));
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct Glass {
    /// With its level as alpha.
    #[uniform(0)]
    flash: LinearRgba,
    #[uniform(0)]
    half_size: Vec2,
    #[uniform(0)]
    player: Vec2,
    /// How much light the player sheds, from 0 to 1.
    #[uniform(0)]
    lamp: f32,
}

impl Material2d for Glass {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

fn spawn(
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Glass>>,
    mut commands: Commands,
) {
    commands.spawn((Backdrop::default(), DespawnOnExit(SCENE)));
    commands.spawn((
        Mesh2d(meshes.add(Rectangle::from_size(ARENA.inflate(MARGIN).size()))),
        MeshMaterial2d(materials.add(Glass::default())),
        Layer::Board,
        DespawnOnExit(SCENE),
    ));
}

fn light(
    (round, effects, limiter): (Res<Round>, Res<Effects>, Res<FlashLimiter>),
    player: Single<&Body, With<Player>>,
    glass: Single<&MeshMaterial2d<Glass>>,
    mut backdrop: Single<&mut Backdrop>,
    mut materials: ResMut<Assets<Glass>>,
) -> Result {
    let flash = theme::to_bevy(effects.flash_colour)
        .to_linear()
        .with_alpha(limiter.flash().level);
    backdrop.set_if_neq(Backdrop {
        time_s: round.ticks as f32 * TICK_S,
        flash,
        ..default()
    });
    let lamp = f32::from(round.phase == Phase::Playing);
    Ok(materials.insert(
        &glass.0,
        Glass {
            flash,
            half_size: ARENA.half_size(),
            player: player.at,
            lamp,
        },
    )?)
}
