//! Draws the arena as a pane of dark glass in front of the backdrop.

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

/// The mesh is this much larger than the arena, for the glow of its rim.
const MARGIN: f32 = 16.0;

const SHADER: &str = "embedded://thunderhead/scenes/arcade/dumbfire/view/arena.wgsl";

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "arena.wgsl");
    app.add_plugins(Material2dPlugin::<ArenaMaterial>::default())
        .add_systems(OnEnter(SCENE), spawn)
        .add_systems(Update, update_lighting.run_if(in_state(SCENE)));
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct ArenaMaterial {
    /// The colour of the present flash, with its level as alpha.
    #[uniform(0)]
    flash: LinearRgba,
    #[uniform(0)]
    half_size: Vec2,
    #[uniform(0)]
    player: Vec2,
    /// The strength of the light around the player, from 0 to 1.
    #[uniform(0)]
    lamp: f32,
}

impl Material2d for ArenaMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

fn spawn(
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ArenaMaterial>>,
    mut commands: Commands,
) {
    commands.spawn((Backdrop::default(), DespawnOnExit(SCENE)));
    commands.spawn((
        Mesh2d(meshes.add(Rectangle::from_size(ARENA.inflate(MARGIN).size()))),
        MeshMaterial2d(materials.add(ArenaMaterial::default())),
        Layer::Board,
        DespawnOnExit(SCENE),
    ));
}

fn update_lighting(
    round: Res<Round>,
    effects: Res<Effects>,
    limiter: Res<FlashLimiter>,
    player: Single<&Body, With<Player>>,
    material: Single<&MeshMaterial2d<ArenaMaterial>>,
    mut backdrop: Single<&mut Backdrop>,
    mut materials: ResMut<Assets<ArenaMaterial>>,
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
        &material.0,
        ArenaMaterial {
            flash,
            half_size: ARENA.half_size(),
            player: player.at,
            lamp,
        },
    )?)
}
