//! Draws the cards, and flips them.

use std::collections::HashMap;

use bevy::asset::embedded_asset;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType, TextureFormat};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};
use bevy_egui::egui::Color32;

use crate::scenes::arcade::memory::SCENE;
use crate::scenes::arcade::memory::model::faces::Face;
use crate::scenes::arcade::memory::model::{CARD_SIZE, Card, CardState, Cursor, Game, Outcome};
use crate::shell::clock::{BetweenTicks, TICK_S, Tick};
use crate::shell::input::pointer::Pointer;
use crate::shell::layer::{Depth, Layer};
use crate::shell::picture::texture;
use crate::shell::ui::theme::{self, AMBER, GLOW, GOLD, ICE, MINT, ORCHID, ROSE, SKY};
use crate::shell::viewport::Viewport;

const FLIP_S: f32 = 0.2;
const DISSOLVE_S: f32 = 0.5;
/// The room around a card for its shadow and its glow, in world units.
const MARGIN: f32 = 18.0;
/// The share of the card's width that a figure takes.
const FIGURE_SHARE: f32 = 0.76;
/// A card is this many times as wide as the blur of its figure's glow.
const GLOWS_PER_WIDTH: u32 = 28;
/// A face's texture has a multiple of this width, so that resizing seldom remakes it.
const TEXEL_STEP: u32 = 16;
const MAX_TEXELS: u32 = 512;
/// The colours at the top and the bottom of a figure. The shapes alone tell the faces apart.
const INKS: [(Color32, Color32); 7] = [
    (GOLD, ROSE),
    (ICE, SKY),
    (MINT, SKY),
    (ORCHID, GLOW),
    (AMBER, ORCHID),
    (GOLD, MINT),
    (ICE, GLOW),
];

const SHADER: &str = "embedded://thunderhead/scenes/arcade/memory/view/card.wgsl";

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "card.wgsl");
    app.add_plugins(Material2dPlugin::<CardMaterial>::default())
        .register_required_components::<Card, Motion>()
        .add_systems(
            FixedUpdate,
            animate.in_set(Tick::Settle).run_if(in_state(SCENE)),
        )
        .add_systems(
            Update,
            (add_meshes, update_poses, draw_faces)
                .chain()
                .run_if(in_state(SCENE)),
        );
}

/// A card's animation at the last two ticks: how far it is turned up (x) and dissolved (y).
#[derive(Component, Default)]
struct Motion {
    was: Vec2,
    now: Vec2,
}

#[derive(ShaderType, Clone, Default, PartialEq)]
struct Pose {
    top_ink: LinearRgba,
    bottom_ink: LinearRgba,
    turned: f32,
    dissolved: f32,
    /// The highlight is 1 under the keyboard's cursor, and a half under the pointer.
    highlight: f32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct CardMaterial {
    #[uniform(0)]
    pose: Pose,
    /// The face's texture is made when the card is first turned.
    #[texture(1)]
    #[sampler(2)]
    figure: Option<Handle<Image>>,
    texels: u32,
}

impl Material2d for CardMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

fn animate(game: Res<Game>, mut cards: Query<(&Card, &mut Motion)>) {
    // A lost game shows where the pairs were.
    let reveals = game.outcome() == Outcome::Lost;
    let stride = TICK_S / vec2(FLIP_S, DISSOLVE_S);
    for (card, mut motion) in &mut cards {
        let goal = vec2(
            f32::from(reveals || card.state != CardState::Down),
            f32::from(card.state == CardState::Matched),
        );
        motion.was = motion.now;
        motion.now = goal.clamp(motion.was - stride, motion.was + stride);
    }
}

fn add_meshes(
    game: Res<Game>,
    undrawn: Query<(Entity, &Card), Without<Mesh2d>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<CardMaterial>>,
    mut commands: Commands,
) {
    let mut quad = None;
    for (entity, card) in &undrawn {
        let quad =
            quad.get_or_insert_with(|| meshes.add(Rectangle::from_size(CARD_SIZE + 2.0 * MARGIN)));
        commands.entity(entity).try_insert((
            Mesh2d(quad.clone()),
            MeshMaterial2d(materials.add(CardMaterial {
                pose: default(),
                figure: None,
                texels: 0,
            })),
            Transform::from_translation(game.rules.size.centre_of(card.slot).extend(0.0)),
            Layer::Pieces,
        ));
    }
}

fn update_poses(
    game: Res<Game>,
    cursor: Res<Cursor>,
    between: BetweenTicks,
    pointer: Res<Pointer>,
    viewport: Res<Viewport>,
    mut cards: Query<(&Card, &Motion, &MeshMaterial2d<CardMaterial>, &mut Depth)>,
    mut materials: ResMut<Assets<CardMaterial>>,
) {
    let pixel = pointer.pixel.filter(|_| !pointer.over_panel);
    let hovered = pixel.and_then(|pixel| game.rules.size.slot_at(viewport.to_world(pixel)));
    for (card, motion, handle, mut depth) in &mut cards {
        let Vec2 {
            x: turned,
            y: dissolved,
        } = motion.was.lerp(motion.now, between.fraction());
        let highlight = match card.slot {
            _ if game.outcome() != Outcome::Playing => 0.0,
            slot if slot == cursor.slot && !cursor.hidden => 1.0,
            slot if Some(slot) == hovered && card.state == CardState::Down => 0.5,
            _ => 0.0,
        };
        let (top, bottom) = INKS[card.face.0 % INKS.len()];
        let [top_ink, bottom_ink] = [top, bottom].map(|ink| theme::to_bevy(ink).into());
        let pose = Pose {
            top_ink,
            bottom_ink,
            turned,
            dissolved,
            highlight,
        };
        depth.set_if_neq(Depth((turned * (1.0 - dissolved) + highlight) / 2.0));

        if let Some(mut material) = materials.get_mut(handle)
            && material.pose != pose
        {
            material.pose = pose;
        }
    }
}

/// Gives each card that shows its face a picture as sharp as the window needs. A pair shares one.
fn draw_faces(
    viewport: Res<Viewport>,
    cards: Query<(&Card, &MeshMaterial2d<CardMaterial>)>,
    mut materials: ResMut<Assets<CardMaterial>>,
    mut images: ResMut<Assets<Image>>,
) {
    let width_px = CARD_SIZE.x / viewport.units_per_pixel() * viewport.scale_factor();
    let texels = (width_px as u32)
        .clamp(TEXEL_STEP, MAX_TEXELS)
        .next_multiple_of(TEXEL_STEP);
    let mut pictures = HashMap::new();
    for (card, handle) in &cards {
        if let Some(mut material) = materials.get_mut(handle)
            && material.pose.turned > 0.0
            && material.texels != texels
        {
            let picture = pictures
                .entry(card.face)
                .or_insert_with(|| images.add(picture(card.face, texels)));
            (material.figure, material.texels) = (Some(picture.clone()), texels);
        }
    }
}

/// Makes a face's texture, a square as wide as the card. Red is the figure, and green its glow.
fn picture(face: Face, side: u32) -> Image {
    let figure = face.figure().coverage(side, FIGURE_SHARE);
    let glow = figure.blurred(side.div_ceil(GLOWS_PER_WIDTH) as usize);
    let texels = figure.values.iter().zip(&glow.values);
    let bytes = texels.flat_map(|(&figure, &glow)| [figure, glow].map(texture::to_byte));
    texture::from_bytes(UVec2::splat(side), TextureFormat::Rg8Unorm, bytes.collect())
}
