//! Draws the Life board: lanterns in perspective or, where it stands upright, flat squares.

use bevy::asset::embedded_asset;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};

use super::conditions::Conditions;
use crate::scenes::life::{CellPicture, PaintCells, Placement, Shown};
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::board_plane::BoardPlane;
use crate::scenes::storm::model::weather::Air;
use crate::shell::layer::Layer;
use crate::shell::viewport::Viewport;

/// The ripples repeat after this long, which keeps the shader's time precise.
const RIPPLE_PERIOD_S: f64 = 20.0 * std::f64::consts::TAU;

const SHADER: &str = "embedded://thunderhead/scenes/storm/view/picture/shaders/lake_board.wgsl";

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "shaders/lake_board.wgsl");
    app.add_plugins(Material2dPlugin::<Lanterns>::default())
        .add_systems(Update, come_and_go.run_if(in_state(SCENE)))
        .add_systems(
            PostUpdate,
            update
                .in_set(PaintCells::Materials)
                .before(TransformSystems::Propagate)
                .run_if(in_state(SCENE)),
        );
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct Lanterns {
    #[uniform(0)]
    water: Water,
    #[uniform(1)]
    placement: Placement,
    #[texture(2)]
    #[sampler(3)]
    cells: Option<Handle<Image>>,
    #[texture(4)]
    light: Option<Handle<Image>>,
}

#[derive(ShaderType, Clone, Default)]
struct Water {
    /// This and the next five fields come from [`BoardPlane`], with the flat picture in physical
    /// pixels.
    vanishing: Vec2,
    near_middle: Vec2,
    near_y: f32,
    far_y: f32,
    scale: f32,
    depth_px: f32,
    time_s: f32,
    daylight: f32,
    /// This is 1 if the board has no perspective, and else 0.
    is_upright: f32,
}

impl Material2d for Lanterns {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

fn come_and_go(
    shown: Option<Single<(), With<Shown>>>,
    plane: Option<Res<BoardPlane>>,
    picture: Option<Single<Entity, With<MeshMaterial2d<Lanterns>>>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Lanterns>>,
    mut commands: Commands,
) {
    match (shown.and(plane), picture) {
        (None, Some(picture)) => commands.entity(*picture).despawn(),
        (Some(_), None) => {
            commands.spawn((
                Name::new("Life on the lake"),
                CellPicture::default(),
                Mesh2d(meshes.add(Rectangle::from_length(1.0))),
                MeshMaterial2d(materials.add(Lanterns::default())),
                Layer::Board,
                DespawnOnExit(SCENE),
            ));
        }
        _ => {}
    }
}

fn update(
    picture: Single<(&mut CellPicture, &mut Transform, &MeshMaterial2d<Lanterns>)>,
    plane: Res<BoardPlane>,
    viewport: Res<Viewport>,
    air: Res<Air>,
    now: Res<Conditions>,
    mut materials: ResMut<Assets<Lanterns>>,
) {
    let (mut picture, mut transform, material) = picture.into_inner();
    transform.translation = plane.world.center().extend(transform.translation.z);
    transform.scale = plane.world.size().extend(1.0);
    picture.is_abrupt = plane.vanishing.is_none();
    if let Some(mut material) = materials.get_mut(material) {
        *material = Lanterns {
            water: Water {
                vanishing: plane.vanishing.unwrap_or_default(),
                near_middle: vec2(plane.flat.center().x, plane.flat.max.y)
                    * viewport.scale_factor(),
                near_y: plane.world.min.y,
                far_y: plane.world.max.y,
                scale: plane.scale * viewport.scale_factor(),
                depth_px: plane.flat.height() * viewport.scale_factor(),
                time_s: (air.elapsed_s % RIPPLE_PERIOD_S) as f32,
                daylight: now.daylight,
                is_upright: f32::from(picture.is_abrupt),
            },
            placement: picture.placement,
            cells: picture.cells.clone(),
            light: picture.light.clone(),
        };
    }
}
