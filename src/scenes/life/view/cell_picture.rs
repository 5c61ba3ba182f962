//! Paints the part of the board in view into two small textures, for a shader to draw from.
//!
//! Close up, a texel is a cell, painted from the `Cell` entities. Far out, it is a block of cells,
//! read from the engine. Either way the cost follows the window and not the population.

use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::math::USizeVec2;
use bevy::prelude::*;
use bevy::render::render_resource::{ShaderType, TextureFormat};

use super::glide::Glide;
use super::light::{self, Light};
use crate::automaton::{Density, Rect as Cells};
use crate::scenes::life::model::Place;
use crate::scenes::life::model::board::Stamp;
use crate::scenes::life::model::cell::{Cell, Fading, SETTLED_AGE, Trails, index_in};
use crate::scenes::life::{Board, Lens, OnShow, Pace};
use crate::shell::clock::{BetweenTicks, Ticks};
use crate::shell::picture::shader::embed_shaders;
use crate::shell::picture::{cover, texture};
use crate::shell::viewport::Viewport;

/// From this size on, cells are drawn one by one.
const CLOSE_CELL_PX: f64 = 2.5;
/// A texel of glow is at most about this large.
const LIGHT_TEXEL_PX: f64 = 6.0;
/// Far out, one source of glow stands for 2^this texels a side.
const LIGHT_SCALE_LOG2: u32 = 2;
/// Every tenth grid line is stronger.
const MAJOR_GRID: i64 = 10;

pub(super) fn plugin(app: &mut App) {
    embed_shaders!(app, "life_cells");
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

/// In `PostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PaintCells {
    Textures,
    /// A scene copies a changed [`CellPicture`] into its material here.
    Materials,
}

/// Spawn one, and it is kept painted while the board is on show. `life_cells.wgsl` reads it.
#[derive(Component, Default)]
pub(crate) struct CellPicture {
    pub cells: Option<Handle<Image>>,
    pub light: Option<Handle<Image>>,
    pub placement: Placement,
    /// Whether births and deaths are shown at once.
    pub is_abrupt: bool,
    /// What it shows, unless it is in the middle of a change.
    painted: Option<(Lens, Stamp, f32)>,
    /// The last far view, which saves reading the step before from the engine again.
    last_far: Option<(Density, Stamp)>,
}

/// Where a texture of cells lies in the window, in physical pixels.
#[derive(ShaderType, Clone, Copy, Default)]
pub(crate) struct Placement {
    corner: Vec2,
    texels: Vec2,
    /// The texels of the cells' texture that the glow's texture spans.
    light_span: Vec2,
    /// The texel at which a strong grid line runs.
    major_line: Vec2,
    texel_px: f32,
    /// 1 when a texel is a cell drawn as a shape, 0 when it is a shade of density.
    is_close: f32,
}

impl Placement {
    /// Of `density`, with its cells moved by `offset`.
    pub(super) fn of(density: &Density, offset: Place, lens: &Lens, scale_factor: f32) -> Self {
        let (x, y) = (
            density.origin.0.saturating_add(offset.0),
            density.origin.1.saturating_add(offset.1),
        );
        let texels = vec2(density.width as f32, density.height as f32);
        Self {
            corner: lens.corner_of((x, y)).as_vec2() * scale_factor,
            texels,
            light_span: texels,
            major_line: Vec2::from([x, y].map(|along| -(along.rem_euclid(MAJOR_GRID) as f32))),
            texel_px: (lens.cell_px() * f64::from(density.scale_log2).exp2()) as f32 * scale_factor,
            is_close: f32::from(lens.cell_px() >= CLOSE_CELL_PX),
        }
    }
}

/// The finest scale at which a texel is no smaller than a pixel.
pub(super) fn scale_log2(lens: &Lens) -> u32 {
    (-lens.cell_px().log2()).ceil().max(0.0) as u32
}

/// `area` with so many texels more on each side, as far as the coordinates go.
pub(super) fn with_margin(area: Cells, texels: usize, scale_log2: u32) -> Cells {
    let margin = ((texels as i128) << scale_log2).min(Cells::EVERYTHING.right().into()) as i64;
    let limit = |along: i64| along.clamp(Cells::EVERYTHING.x, Cells::EVERYTHING.right());
    Cells::spanning(
        (limit(area.x - margin), limit(area.y - margin)),
        (limit(area.right() + margin), limit(area.bottom() + margin)),
    )
}

/// Fills `slot`'s image anew, making one if it has none.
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

/// How far births and fadings have got in this frame.
#[derive(SystemParam)]
struct Changes<'w> {
    ticks: Res<'w, Ticks>,
    between: BetweenTicks<'w>,
    pace: Res<'w, Pace>,
    time: Res<'w, Time>,
}

impl Changes<'_> {
    /// From 0 to 1. A frame outside time is a screenshot, which wants them finished.
    fn since(&self, tick: u64) -> f32 {
        if self.time.delta().is_zero() {
            return 1.0;
        }
        let ticks = (self.ticks.0 - tick) as f32 + self.between.fraction();
        let share = (ticks / self.pace.change_ticks().max(1) as f32).min(1.0);
        1.0 - (1.0 - share).powi(2)
    }
}

struct Painting {
    texels: Vec<u8>,
    light: Light,
    /// Texels along a source of light.
    source_texels: usize,
    is_changing: bool,
}

fn paint(
    picture: Single<&mut CellPicture>,
    board: Single<(&Board, &Lens, &Trails), With<OnShow>>,
    (cells, fading): (Query<&Cell>, Query<&Fading>),
    (glide, viewport, changes): (Option<Res<Glide>>, Res<Viewport>, Changes),
    mut images: ResMut<Assets<Image>>,
) {
    let (mut picture, (board, lens, trails)) = (picture.into_inner(), *board);
    let lens = glide.map_or(*lens, |glide| **glide);
    let subject = (lens, board.stamp(), viewport.scale_factor());
    if picture.painted == Some(subject) {
        return;
    }
    let (scale, is_close) = (scale_log2(&lens), lens.cell_px() >= CLOSE_CELL_PX);
    let area = if is_close {
        with_margin(lens.visible(), light::REACH, 0)
    } else {
        // Past the pattern and its glow there is nothing, which the shader knows without a texture.
        let (view, pattern) = (lens.visible(), board.universe().bounds());
        let used = pattern.and_then(|pattern| pattern.intersection(view));
        with_margin(
            used.unwrap_or(Cells {
                width: 1,
                height: 1,
                ..view
            }),
            (light::REACH + 2) << LIGHT_SCALE_LOG2,
            scale,
        )
    };
    let density = board.universe().density(area, scale);
    let painting = if is_close {
        let progress = |tick| {
            if picture.is_abrupt {
                1.0
            } else {
                changes.since(tick)
            }
        };
        close_up(&density, trails, cells.iter(), fading.iter(), progress)
    } else {
        let shape = |density: &Density| (density.origin, density.scale_log2, extent_of(density));
        let last = picture.last_far.take().filter(|(last, stamp)| {
            shape(last) == shape(&density) && board.stamp().has_run_on_from(*stamp)
        });
        let before = last
            .map(|(last, _)| last)
            .or_else(|| board.a_step_ago().map(|before| before.density(area, scale)));
        far_out(&density, before.as_ref())
    };

    picture.painted = Some(subject).filter(|_| !painting.is_changing);
    picture.placement = Placement::of(&density, (0, 0), &lens, viewport.scale_factor());
    let detail = if is_close {
        (lens.cell_px() / LIGHT_TEXEL_PX).ceil() as usize
    } else {
        1
    };
    let (light_size, light) = painting.light.spread(detail);
    picture.placement.light_span = (light_size / detail * painting.source_texels).as_vec2();
    upload(
        &mut picture.cells,
        extent_of(&density),
        painting.texels,
        &mut images,
    );
    upload(&mut picture.light, light_size, light, &mut images);
    picture.last_far = (!is_close).then(|| (density, board.stamp()));
}

pub(super) fn extent_of(density: &Density) -> USizeVec2 {
    USizeVec2::new(density.width, density.height)
}

/// A texel holds how much of a cell there is, its age, and the warmth of the trail under it.
fn close_up<'a>(
    density: &Density,
    trails: &Trails,
    cells: impl Iterator<Item = &'a Cell>,
    fading: impl Iterator<Item = &'a Fading>,
    progress: impl Fn(u64) -> f32,
) -> Painting {
    let area = Cells::new(
        density.origin.0,
        density.origin.1,
        density.width as u64,
        density.height as u64,
    );
    // Cells with no entity lie in the margin, are being zoomed past, or are too many.
    let mut texels: Vec<_> = density
        .pixels
        .iter()
        .map(|&alive| [alive, u8::MAX / 4, 0, 0])
        .collect();
    for (place, warmth) in trails.marks() {
        index_in(area, place)
            .into_iter()
            .for_each(|index| texels[index][2] = warmth);
    }
    let shades: Vec<u8> = (0..=SETTLED_AGE).map(shade_of_age).collect();
    let mut is_changing = false;
    let mut draw = |cell: &Cell, presence: f32| {
        is_changing |= presence > 0.0 && presence < 1.0;
        if let Some(index) = index_in(area, cell.place) {
            texels[index][0] = (presence * 255.0) as u8;
            texels[index][1] = shades[cell.age.min(SETTLED_AGE) as usize];
        }
    };
    fading.for_each(|fading| draw(&fading.cell, (1.0 - progress(fading.died)).min(0.99)));
    cells.for_each(|cell| draw(cell, cell.born.map_or(1.0, &progress).max(0.01)));

    let mut light = Light::dark(extent_of(density));
    for (index, &[presence, shade, ..]) in
        texels.iter().enumerate().filter(|(_, texel)| texel[0] > 0)
    {
        let old = (f32::from(shade) / 255.0).powi(2);
        light.add(
            index % density.width,
            index / density.width,
            vec2(1.0 - old, old) * f32::from(presence) / 255.0,
        );
    }
    Painting {
        texels: texels.into_flattened(),
        light,
        source_texels: 1,
        is_changing,
    }
}

/// The first few generations count for most, since few cells live longer.
fn shade_of_age(age: u64) -> u8 {
    ((age as f32).ln_1p() / (SETTLED_AGE as f32).ln_1p() * 255.0).round() as u8
}

/// A texel holds the brightness of a block that the last step changed, and of one that it did not.
fn far_out(density: &Density, before: Option<&Density>) -> Painting {
    let brightness = exposure(&density.pixels);
    let source_texels = 1 << LIGHT_SCALE_LOG2;
    let mut light = Light::dark(extent_of(density).map(|side| side.div_ceil(source_texels)));
    let mut texels = vec![[0; 2]; density.pixels.len()];
    for (y, row) in density.pixels.chunks(density.width).enumerate() {
        for (x, &share) in row.iter().enumerate().filter(|&(_, &share)| share > 0) {
            let index = y * density.width + x;
            let age = usize::from(before.is_some_and(|before| before.pixels[index] == share));
            let bright = brightness[usize::from(share)];
            texels[index][age] = bright;
            let glow = f32::from(bright).powi(2) / (255.0 * source_texels as f32).powi(2);
            light.add(
                x >> LIGHT_SCALE_LOG2,
                y >> LIGHT_SCALE_LOG2,
                Vec2::AXES[age] * glow,
            );
        }
    }
    Painting {
        texels: texels.into_flattened(),
        light,
        source_texels,
        is_changing: false,
    }
}

/// The brightness for each density. It adapts, so that a sparse machine shows as well as a soup.
fn exposure(shares: &[u8]) -> [u8; 256] {
    /// For a block with a single cell, which must not be lost in it.
    const DIMMEST: f32 = 0.36;
    /// So many times the mean density of the blocks that are not empty.
    const BRIGHTEST_AT: f32 = 1.9;
    let total: u64 = shares.iter().map(|&share| u64::from(share)).sum();
    let lit = shares.iter().filter(|&&share| share > 0).count();
    let full = (BRIGHTEST_AT * total as f32 / lit.max(1) as f32).clamp(1.0, 255.0);
    std::array::from_fn(|share| (DIMMEST.lerp(1.0, (share as f32 / full).min(1.0)) * 255.0) as u8)
}
