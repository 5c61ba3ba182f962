//! Draws the workbench's board: one rectangle over the window, and a shader.

use bevy::asset::embedded_asset;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};
use bevy_egui::egui::Color32;

use super::cell_picture::{self, CellPicture, PaintCells, Placement};
use super::glide::Glide;
use super::painting;
use super::palette::Palette;
use crate::scenes::life::model::shapes;
use crate::scenes::life::model::theme::Theme;
use crate::scenes::life::model::tool::{Ghost, Tool};
use crate::scenes::life::{BoardCamera, SCENE};
use crate::shell::picture::cover;
use crate::shell::ui::theme;
use crate::shell::viewport::Viewport;

const SHADER: &str = "embedded://thunderhead/scenes/life/view/life_board.wgsl";

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "life_board.wgsl");
    app.add_plugins(Material2dPlugin::<BoardMaterial>::default())
        .add_systems(OnEnter(SCENE), spawn)
        .add_systems(
            PostUpdate,
            update.in_set(PaintCells::Materials).run_if(in_state(SCENE)),
        );
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct BoardMaterial {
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
}

#[derive(ShaderType, Clone, Default)]
struct Colours {
    ground: [Vec4; 2],
    grid: Vec4,
    ages: [Vec4; 4],
    trail: [Vec4; 2],
    glow: [Vec4; 2],
    accent: Vec4,
    /// 0 for a plain theme, else 1.
    finery: f32,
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
            finery: f32::from(!palette.is_plain),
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
}

fn spawn(
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<BoardMaterial>>,
    mut commands: Commands,
) {
    commands.spawn((
        Name::new("Life picture"),
        CellPicture::default(),
        cover::window(&mut meshes, materials.add(BoardMaterial::default())),
        DespawnOnExit(SCENE),
    ));
}

fn update(
    picture: Single<(&mut CellPicture, &MeshMaterial2d<BoardMaterial>)>,
    (theme, tool, glide, viewport): (Res<Theme>, Res<Tool>, If<Res<Glide>>, Res<Viewport>),
    mut materials: ResMut<Assets<BoardMaterial>>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut picture, material) = picture.into_inner();
    if !(picture.is_changed() || theme.is_changed() || tool.is_changed()) {
        return;
    }
    let Some(mut material) = materials.get_mut(material) else {
        return;
    };
    picture.bypass_change_detection().is_abrupt = theme.palette().is_plain;
    material.colours = Colours::from(theme.palette());
    material.placement = picture.placement;
    material.cells = picture.cells.clone();
    material.light = picture.light.clone();
    let ghost = tool
        .ghost
        .as_ref()
        .and_then(|ghost| paint_ghost(ghost, &glide, &viewport, &mut material.ghost, &mut images));
    material.ghost_placement = ghost.unwrap_or_default();
}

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
    cell_picture::upload(image, painting::extent_of(&density), density.pixels, images);
    Some(placement)
}
