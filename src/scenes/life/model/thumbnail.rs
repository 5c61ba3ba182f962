//! Draws the small picture of a board for the list of kept boards.

use tiny_skia::{Paint, Pixmap, Rect, Transform};

use crate::automaton::Universe;

const MARGIN_PX: u32 = 4;
const MAX_CELL_PX: u32 = 8;
const CELL_RGB: [u8; 3] = [0xd4, 0xcc, 0xff];
/// A block of cells is at least this opaque, so that a sparse pattern shows.
const MIN_ALPHA: u8 = 110;

/// Draws the whole pattern in the middle of `picture`.
pub(super) fn draw(universe: &Universe, picture: &mut Pixmap) {
    let Some(extent) = universe.extent() else {
        return;
    };
    let [room_x, room_y] = [picture.width(), picture.height()].map(|side| side - 2 * MARGIN_PX);
    let cells_per_px = u64::max(
        extent.width.div_ceil(room_x.into()),
        extent.height.div_ceil(room_y.into()),
    );
    let scale_log2 = cells_per_px.next_power_of_two().ilog2();
    let (density, _) = universe.density_with_states(extent, scale_log2);
    let [width, height] = [density.width, density.height].map(|side| side as u32);
    let block_px = (room_x / width).min(room_y / height).clamp(1, MAX_CELL_PX);
    let side = (block_px - u32::from(block_px >= 4)) as f32;
    let left = picture.width().saturating_sub(width * block_px) / 2;
    let top = picture.height().saturating_sub(height * block_px) / 2;
    let ([red, green, blue], mut paint) = (CELL_RGB, Paint::default());
    for (index, &share) in (0..).zip(&density.pixels).filter(|(_, share)| **share > 0) {
        let x = left + index % width * block_px;
        let y = top + index / width * block_px;
        paint.set_color_rgba8(red, green, blue, share.saturating_add(MIN_ALPHA));
        if let Some(block) = Rect::from_xywh(x as f32, y as f32, side, side) {
            picture.fill_rect(block, &paint, Transform::identity(), None);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_cells_show_however_far_apart_they_are() {
        for distance in [2, 1000, 1 << 61] {
            let mut universe = Universe::default();
            universe.set(-distance, 0, true).unwrap();
            universe.set(distance, 0, true).unwrap();
            let mut picture = Pixmap::new(128, 72).unwrap();
            draw(&universe, &mut picture);
            let is_lit = |x| (0..72).any(|y| picture.pixel(x, y).unwrap().alpha() > 0);
            assert!((0..64).any(is_lit) && !is_lit(64) && (65..128).any(is_lit));
        }
    }
}
