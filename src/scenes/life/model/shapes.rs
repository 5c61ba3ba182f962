//! Rectangles and lines of cells.

use super::CellPosition;
use crate::automaton::{Rect, Turn};

pub(crate) fn middle(area: Rect) -> CellPosition {
    (
        area.x + (area.width / 2) as i64,
        area.y + (area.height / 2) as i64,
    )
}

/// Moves a rectangle, and returns the part that is still within the coordinate range.
pub(crate) fn shifted(area: Rect, (dx, dy): CellPosition) -> Option<Rect> {
    Rect {
        x: area.x.checked_add(dx)?,
        y: area.y.checked_add(dy)?,
        ..area
    }
    .intersection(Rect::EVERYTHING)
}

/// Returns where `area` lies after a turn about its middle. Turning back brings it back exactly.
pub(crate) fn turned_in_place(area: Rect, turn: Turn) -> Rect {
    let Rect { width, height, .. } = turn.of_rect(area);
    let slack = ((i128::from(area.width) - i128::from(width)) / 2) as i64;
    Rect::new(area.x + slack, area.y - slack, width, height)
}

/// Lists the cells of a straight line without gaps, both ends included.
pub(crate) fn line(from: CellPosition, to: CellPosition) -> impl Iterator<Item = CellPosition> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let steps = dx.abs().max(dy.abs());
    let part =
        move |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps).map(move |step| (from.0 + part(dx, step), from.1 + part(dy, step)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn a_line_joins_its_ends_without_a_gap(from in (-99..99_i64, -99..99_i64), to in (-99..99_i64, -99..99_i64)) {
            let cells: Vec<_> = line(from, to).collect();
            prop_assert_eq!((cells[0], cells[cells.len() - 1]), (from, to));
            for pair in cells.windows(2) {
                prop_assert_eq!((pair[0].0 - pair[1].0).abs().max((pair[0].1 - pair[1].1).abs()), 1);
            }
        }

        #[test]
        fn four_quarter_turns_leave_a_rectangle_where_it_was(x in -99..99_i64, width in 1..40_u64, height in 1..40_u64) {
            let area = Rect::new(x, -x, width, height);
            prop_assert_eq!([Turn::Clockwise; 4].into_iter().fold(area, turned_in_place), area);
        }
    }
}
