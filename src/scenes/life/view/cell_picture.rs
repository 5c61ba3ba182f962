//! Keeps the part of the board in view in two small textures, for a shader to draw from.

use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::math::USizeVec2;
use bevy::prelude::*;
use bevy::render::render_resource::{ShaderType, TextureFormat};
use bevy::shader::load_shader_library;

use super::glow;
use super::smoothed_camera::SmoothedCamera;
use super::texels::{self, CellTexels, extent_of};
use crate::automaton::{Density, Rect as Cells};
use crate::scenes::life::model::CellPosition;
use crate::scenes::life::model::cell::{Cell, Fading, Trails};
use crate::scenes::life::model::changes::ChangeCounts;
use crate::scenes::life::model::theme::Theme;
use crate::scenes::life::{BoardCamera, LifeBoard, Pace, Shown};
use crate::shell::clock::{BetweenTicks, Ticks};
use crate::shell::picture::{cover, texture};
use crate::shell::viewport::Viewport;

/// A texel of the glow covers at most about this many pixels.
const LIGHT_TEXEL_PX: f64 = 6.0;
/// Every tenth grid line is stronger.
const MAJOR_GRID: i64 = 10;

pub(super) fn plugin(app: &mut App) {
    load_shader_library!(app, "life_cells.wgsl");
    app.configure_sets(
        PostUpdate,
        (PaintCells::Textures, PaintCells::Materials)
            .chain()
            .before(bevy::asset::AssetEventSystems),
    )
    .add_systems(
        PostUpdate,
        paint.in_set(PaintCells::Textures).run_if(cover::is_drawn),
    );
}

/// The two stages, in `PostUpdate`, in which the cells reach the screen.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PaintCells {
    /// The [`CellPicture`] is brought up to date.
    Textures,
    /// A scene copies a changed [`CellPicture`] into its material here.
    Materials,
}

/// The cells in view and their glow, as textures that `life_cells.wgsl` reads.
///
/// A scene spawns one, and it is kept up to date while the board is shown.
#[derive(Component, Default)]
pub(crate) struct CellPicture {
    pub cells: Option<Handle<Image>>,
    pub light: Option<Handle<Image>>,
    pub placement: Placement,
    /// The rectangle, in physical pixels, that holds every cell, trail and glow.
    pub used: Rect,
    /// Whether births and deaths are shown at once, without an animation.
    pub is_abrupt: bool,
    /// What the textures were made from, or `None` while a birth or a death is being animated.
    painted: Option<(BoardCamera, ChangeCounts, f32, Theme)>,
    /// The last zoomed-out view, kept so that the previous step need not be read from the engine.
    last_far: Option<(Density, ChangeCounts)>,
}

impl CellPicture {
    /// Returns the zoomed-out view of `area` from before the last step, to compare with `now`.
    fn a_step_ago(&mut self, now: &Density, area: Cells, board: &LifeBoard) -> Option<Density> {
        let shape = |density: &Density| (density.origin, density.scale_log2, extent_of(density));
        match self.last_far.take() {
            Some((last, changes))
                if shape(&last) == shape(now) && board.changes().has_run_on_from(changes) =>
            {
                Some(last)
            }
            _ => Some(board.a_step_ago()?.density(area, now.scale_log2)),
        }
    }

    fn upload(
        &mut self,
        painting: CellTexels,
        size: USizeVec2,
        camera: &BoardCamera,
        images: &mut Assets<Image>,
    ) {
        let detail = if camera.is_close() {
            (camera.cell_px() / LIGHT_TEXEL_PX).ceil() as usize
        } else {
            1
        };
        let (light_size, light) = painting.glow.blur(detail);
        self.placement.light_span = (light_size / detail * painting.source_texels).as_vec2();
        upload(&mut self.cells, size, painting.texels, images);
        upload(&mut self.light, light_size, light, images);
    }
}

/// Where a texture of cells lies in the window, in physical pixels.
#[derive(ShaderType, Clone, Copy, Default)]
pub(crate) struct Placement {
    corner: Vec2,
    texels: Vec2,
    /// The size of the glow's texture, measured in texels of the cells' texture.
    light_span: Vec2,
    /// The texel at which a strong grid line runs.
    major_line: Vec2,
    texel_px: f32,
    /// This is 1 when a texel is one cell, drawn as a shape, and 0 when it is a density.
    is_close: f32,
    is_hexagonal: f32,
    /// This is 1 under a rule of many states, where a texel holds its own colour.
    has_states: f32,
}

impl Placement {
    /// Places `density` in the window, with its cells moved by `offset`.
    pub(super) fn of(
        density: &Density,
        offset: CellPosition,
        camera: &BoardCamera,
        scale_factor: f32,
    ) -> Self {
        let (x, y) = (
            density.origin.0.saturating_add(offset.0),
            density.origin.1.saturating_add(offset.1),
        );
        let texels = vec2(density.width as f32, density.height as f32);
        Self {
            corner: camera.corner_of((x, y)).as_vec2() * scale_factor,
            texels,
            light_span: texels,
            major_line: Vec2::from([x, y].map(|along| -(along.rem_euclid(MAJOR_GRID) as f32))),
            texel_px: (camera.cell_px() * f64::from(density.scale_log2).exp2()) as f32
                * scale_factor,
            is_close: f32::from(camera.is_close()),
            is_hexagonal: f32::from(camera.is_hexagonal),
            has_states: 0.0,
        }
    }
}

/// Returns log2 of a texel's side in cells: the smallest that makes a texel at least a pixel wide.
pub(super) fn scale_log2(camera: &BoardCamera) -> u32 {
    (-camera.cell_px().log2()).ceil().max(0.0) as u32
}

/// Widens `area` by `texels` on each side, up to the ends of the coordinate range.
fn with_margin(area: Cells, texels: usize, scale_log2: u32) -> Cells {
    let margin = ((texels as i128) << scale_log2).min(Cells::EVERYTHING.right().into()) as i64;
    let limit = |along: i64| along.clamp(Cells::EVERYTHING.x, Cells::EVERYTHING.right());
    Cells::spanning(
        (limit(area.x - margin), limit(area.y - margin)),
        (limit(area.right() + margin), limit(area.bottom() + margin)),
    )
}

/// Replaces the image in `slot` with `bytes`, making a handle if there is none.
pub(super) fn upload(
    slot: &mut Option<Handle<Image>>,
    size: USizeVec2,
    bytes: Vec<u8>,
    images: &mut Assets<Image>,
) {
    let format = match bytes.len() / size.element_product() {
        1 => TextureFormat::R8Unorm,
        2 => TextureFormat::Rg8Unorm,
        _ => TextureFormat::Rgba8Unorm,
    };
    let mut image = texture::from_bytes(size.as_uvec2(), format, bytes);
    image.sampler = ImageSampler::linear();
    let handle = slot.get_or_insert_with(|| images.reserve_handle());
    images
        .insert(&*handle, image)
        .expect("the handle keeps its place");
}

/// Tells how far the animations of births and deaths have come in this frame.
#[derive(SystemParam)]
struct AnimationClock<'w> {
    ticks: Res<'w, Ticks>,
    between: BetweenTicks<'w>,
    pace: Res<'w, Pace>,
    time: Res<'w, Time>,
}

impl AnimationClock<'_> {
    /// Returns the progress, from 0 to 1, of an animation that began in `tick`.
    ///
    /// A frame in which no time passes is a screenshot, which shows animations finished.
    fn progress_since(&self, tick: u64) -> f32 {
        if self.time.delta().is_zero() {
            return 1.0;
        }
        let ticks = (self.ticks.0 - tick) as f32 + self.between.fraction();
        let share = (ticks / self.pace.change_ticks().max(1) as f32).min(1.0);
        1.0 - (1.0 - share).powi(2)
    }
}

fn paint(
    picture: Single<&mut CellPicture>,
    board: Single<(&LifeBoard, &BoardCamera, &Trails), With<Shown>>,
    cells: Query<&Cell>,
    fading: Query<&Fading>,
    smoothed: Option<Res<SmoothedCamera>>,
    viewport: Res<Viewport>,
    clock: AnimationClock,
    theme: Res<Theme>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut picture, (board, camera, trails)) = (picture.into_inner(), *board);
    let universe = board.universe();
    // Only the workbench has a smoothed camera. The lake shows all live cells alike.
    let has_states = universe.rule().states() > 2 && smoothed.is_some();
    let camera = smoothed.map_or(*camera, |smoothed| **smoothed);
    let inputs = (camera, board.changes(), viewport.scale_factor(), *theme);
    if picture.painted == Some(inputs) {
        return;
    }
    let area = area_to_paint(board, &camera);
    let (density, states) = match has_states {
        true => universe.density_with_states(area, scale_log2(&camera)),
        false => (universe.density(area, scale_log2(&camera)), Vec::new()),
    };
    let painting = if has_states {
        let colours = theme.palette().of_states(universe.rule());
        texels::in_states(&density, &states, &colours, camera.is_close())
    } else if camera.is_close() {
        let is_abrupt = picture.is_abrupt;
        let progress = |tick| {
            if is_abrupt {
                1.0
            } else {
                clock.progress_since(tick)
            }
        };
        texels::close_up(&density, trails, cells.iter(), fading.iter(), progress)
    } else {
        let before = picture.a_step_ago(&density, area, board);
        texels::far_out(&density, before.as_ref())
    };
    picture.painted = Some(inputs).filter(|_| !painting.is_animating);
    picture.placement = Placement::of(&density, (0, 0), &camera, viewport.scale_factor());
    let Placement {
        corner, texel_px, ..
    } = picture.placement;
    let used = painting.used(extent_of(&density), camera.is_close());
    let axes = camera.axes().as_mat2() * texel_px;
    let (middle, half_size) = (corner + axes * used.center(), axes.abs() * used.half_size());
    picture.used = Rect::from_center_half_size(middle, half_size);
    picture.placement.has_states = f32::from(has_states);
    picture.upload(painting, extent_of(&density), &camera, &mut images);
    picture.last_far = (!camera.is_close() && !has_states).then(|| (density, board.changes()));
}

/// Returns the cells in view, and those around them whose glow reaches into it.
fn area_to_paint(board: &LifeBoard, camera: &BoardCamera) -> Cells {
    let view = camera.visible();
    if camera.is_close() {
        return with_margin(view, glow::REACH, 0);
    }
    // Past the pattern and its glow there is nothing, which the shader knows without a texture.
    let pattern = board.universe().extent();
    let used = pattern.and_then(|pattern| pattern.intersection(view));
    let used = used.unwrap_or(Cells::new(view.x, view.y, 1, 1));
    let glow_texels = (glow::REACH + 2) << texels::LIGHT_SCALE_LOG2;
    with_margin(used, glow_texels, scale_log2(camera))
}
