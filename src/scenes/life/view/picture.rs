//! Draws the workbench's board with two meshes: a rectangle where the cells are, and around it a
//! frame of bare grid, which is far cheaper to shade.

use bevy::asset::embedded_asset;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dKey, Material2dPlugin};
use bevy_egui::egui::Color32;

use super::cell_picture::{self, CellPicture, PaintCells, Placement};
use super::palette::Palette;
use super::smoothed_camera::SmoothedCamera;
use super::texels;
use crate::scenes::life::model::ghost::Ghost;
use crate::scenes::life::model::shapes;
use crate::scenes::life::model::theme::Theme;
use crate::scenes::life::model::tool::Tool;
use crate::scenes::life::{BoardCamera, SCENE};
use crate::shell::layer::Layer;
use crate::shell::ui::theme;
use crate::shell::viewport::Viewport;

const SHADER: &str = "embedded://thunderhead/scenes/life/view/life_board.wgsl";

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "life_board.wgsl");
    app.add_plugins(Material2dPlugin::<BoardMaterial>::default())
        .add_systems(OnEnter(SCENE), spawn)
        .add_systems(
            PostUpdate,
            update_materials
                .in_set(PaintCells::Materials)
                .run_if(in_state(SCENE)),
        );
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
#[bind_group_data(Part)]
struct BoardMaterial {
    part: Part,
    #[uniform(0)]
    colours: Colours,
    #[uniform(1)]
    placement: Placement,
    #[texture(2)]
    #[sampler(3)]
    cells: Option<Handle<Image>>,
    #[texture(4)]
    light: Option<Handle<Image>>,
    #[uniform(5)]
    ghost_placement: Placement,
    #[texture(6)]
    ghost: Option<Handle<Image>>,
    /// The corners of the rectangle that holds the cells, in physical pixels.
    #[uniform(7)]
    used: Vec4,
}

/// Which of the two meshes a material is for.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Part {
    #[default]
    Cells,
    Frame,
}

impl From<&BoardMaterial> for Part {
    fn from(material: &BoardMaterial) -> Self {
        material.part
    }
}

#[derive(ShaderType, Clone, Default)]
struct Colours {
    ground: [Vec4; 2],
    grid: Vec4,
    ages: [Vec4; 4],
    trail: [Vec4; 2],
    glow: [Vec4; 2],
    accent: Vec4,
    /// This is 1 to draw trails, rounded corners and highlights, and 0 in a plain theme.
    effects: f32,
}

impl From<&Palette> for Colours {
    fn from(palette: &Palette) -> Self {
        let linear = |colour: Color32| theme::to_bevy(colour).to_linear().to_vec4();
        Self {
            ground: palette.ground.map(linear),
            grid: linear(palette.grid),
            ages: palette.ages.map(linear),
            trail: palette.trail.map(linear),
            glow: palette.glow.map(linear),
            accent: linear(palette.accent),
            effects: f32::from(!palette.is_plain),
        }
    }
}

impl Material2d for BoardMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn specialize(
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if let (Some(fragment), Part::Frame) = (&mut pipeline.fragment, key.bind_group_data) {
            fragment.shader_defs.push("FRAME".into());
        }
        Ok(())
    }
}

fn spawn(
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<BoardMaterial>>,
    mut commands: Commands,
) {
    let inner = Rectangle::from_length(1.0);
    let frame = Ring::new(Rectangle::from_length(2.0), inner);
    for (part, mesh) in [
        (Part::Cells, Mesh::from(inner)),
        (Part::Frame, frame.into()),
    ] {
        let material = materials.add(BoardMaterial { part, ..default() });
        commands.spawn((
            Name::new("Life board"),
            (Mesh2d(meshes.add(mesh)), MeshMaterial2d(material)),
            (NoFrustumCulling, Layer::Board, DespawnOnExit(SCENE)),
        ));
    }
    commands.spawn((
        Name::new("Life picture"),
        CellPicture::default(),
        DespawnOnExit(SCENE),
    ));
}

fn update_materials(
    mut picture: Single<&mut CellPicture>,
    parts: Query<&MeshMaterial2d<BoardMaterial>>,
    theme: Res<Theme>,
    tool: Res<Tool>,
    camera: If<Res<SmoothedCamera>>,
    viewport: Res<Viewport>,
    mut materials: ResMut<Assets<BoardMaterial>>,
    mut images: ResMut<Assets<Image>>,
    mut ghost: Local<Option<Handle<Image>>>,
) {
    if !(picture.is_changed() || theme.is_changed() || tool.is_changed()) {
        return;
    }
    picture.bypass_change_detection().is_abrupt = theme.palette().is_plain;
    let ghost_placement = (tool.ghost.as_ref())
        .and_then(|it| paint_ghost(it, &camera, &viewport, &mut ghost, &mut images));
    let window = Rect::from_corners(Vec2::ZERO, viewport.window() * viewport.scale_factor());
    let used = ghost_placement.map_or(picture.used, |_| window);
    for part in parts {
        if let Some(mut material) = materials.get_mut(part) {
            *material = BoardMaterial {
                part: material.part,
                colours: Colours::from(theme.palette()),
                placement: picture.placement,
                cells: picture.cells.clone(),
                light: picture.light.clone(),
                ghost_placement: ghost_placement.unwrap_or_default(),
                ghost: ghost.clone(),
                used: (used.min, used.max.x, used.max.y).into(),
            };
        }
    }
}

/// Uploads the part of the ghost that is in view, and returns where it lies in the window.
fn paint_ghost(
    ghost: &Ghost,
    camera: &BoardCamera,
    viewport: &Viewport,
    image: &mut Option<Handle<Image>>,
    images: &mut Assets<Image>,
) -> Option<Placement> {
    let ((dx, dy), scale) = (ghost.offset(), cell_picture::scale_log2(camera));
    let seen = shapes::shifted(
        ghost.footprint()?.intersection(camera.visible())?,
        (-dx, -dy),
    )?;
    let density = ghost.pattern.density(seen, scale);
    let placement = Placement::of(&density, (dx, dy), camera, viewport.scale_factor());
    cell_picture::upload(image, texels::extent_of(&density), density.pixels, images);
    Some(placement)
}
