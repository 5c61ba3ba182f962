//! Draws the Life board on the lake: lanterns afloat or, in the classic storm, flat squares.

use bevy::asset::embedded_asset;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};

use crate::scenes::life::{CellPicture, PaintCells, Placement, Shown};
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::terrain::Lake;
use crate::scenes::storm::model::weather::Air;
use crate::scenes::storm::model::{SIDE_MARGIN, Style};
use crate::shell::layer::Layer;

/// The ripples repeat after this long, which keeps the shader's time precise.
const RIPPLE_PERIOD_S: f64 = 20.0 * std::f64::consts::TAU;

const SHADER: &str = "embedded://thunderhead/scenes/storm/view/picture/shaders/lake_board.wgsl";

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "shaders/lake_board.wgsl");
    app.add_plugins(Material2dPlugin::<Lanterns>::default())
        .add_systems(Update, come_and_go.run_if(in_state(SCENE)))
        .add_systems(
            PostUpdate,
            update.in_set(PaintCells::Materials).run_if(in_state(SCENE)),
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
    time_s: f32,
    is_classic: f32,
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
    picture: Option<Single<Entity, With<MeshMaterial2d<Lanterns>>>>,
    lake: Single<&Lake>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<Lanterns>>),
    mut commands: Commands,
) {
    match (shown, picture) {
        (None, Some(picture)) => commands.entity(*picture).despawn(),
        (Some(_), None) => {
            let size = lake.open_water.size() + vec2(2.0 * SIDE_MARGIN, 0.0);
            commands.spawn((
                Name::new("Life on the lake"),
                CellPicture::default(),
                Mesh2d(meshes.add(Rectangle::from_size(size))),
                MeshMaterial2d(materials.add(Lanterns::default())),
                Transform::from_translation(lake.open_water.center().extend(0.0)),
                Layer::Board,
                DespawnOnExit(SCENE),
            ));
        }
        _ => {}
    }
}

fn update(
    picture: Single<(&mut CellPicture, &MeshMaterial2d<Lanterns>)>,
    (air, style): (Res<Air>, Res<Style>),
    mut materials: ResMut<Assets<Lanterns>>,
) {
    let (mut picture, material) = picture.into_inner();
    picture.is_abrupt = *style == Style::Classic;
    if let Some(mut material) = materials.get_mut(material) {
        *material = Lanterns {
            water: Water {
                time_s: (air.elapsed_s % RIPPLE_PERIOD_S) as f32,
                is_classic: f32::from(picture.is_abrupt),
            },
            placement: picture.placement,
            cells: picture.cells.clone(),
            light: picture.light.clone(),
        };
    }
}
