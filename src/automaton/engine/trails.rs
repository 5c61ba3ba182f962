//! Runs Generations and History rules on bit planes: the live cells take a two-state step, and the
//! other states follow from that.

use std::ops::Range;

use super::simd::Vector;
use super::window::{WINDOW_SIDE, Window};
use crate::automaton::rule::Neighbourhood;

/// Sets `alive` to the cells in state 1.
#[inline(always)]
pub(super) fn alive_in_generations<V: Vector>(
    planes: &[Window<V>],
    rows: Range<usize>,
    alive: &mut Window<V>,
) {
    alive[rows.clone()].copy_from_slice(&planes[0][rows.clone()]);
    for plane in &planes[1..] {
        for (alive, &bits) in alive[rows.clone()].iter_mut().zip(&plane[rows.clone()]) {
            *alive = *alive & !bits;
        }
    }
}

/// Updates the states of a Generations rule. `lives` holds each cell's outcome under the two-state
/// rule.
#[inline(always)]
pub(super) fn decay<V: Vector>(
    planes: &mut [Window<V>],
    rows: Range<usize>,
    lives: &Window<V>,
    last: u8,
) {
    // With the number of planes known at compile time, a row of all of them stays in registers.
    macro_rules! for_planes {
        ($($count:literal)*) => {
            $(if let Ok(planes) = <&mut [_; $count]>::try_from(&mut *planes) {
                return decay_planes(planes, rows, lives, last);
            })*
        };
    }
    for_planes!(2 3 4 5 6 7 8);
}

#[inline(always)]
fn decay_planes<V: Vector, const PLANES: usize>(
    planes: &mut [Window<V>; PLANES],
    rows: Range<usize>,
    lives: &Window<V>,
    last: u8,
) {
    let mut not_in_last = [V::splat(0); PLANES];
    for (bit, mask) in not_in_last.iter_mut().enumerate() {
        *mask = V::splat(u64::from(last >> bit & 1).wrapping_sub(1));
    }
    for y in rows.start..rows.end.min(WINDOW_SIDE) {
        let (mut is_dying, mut is_last) = (V::splat(0), planes[0][y] | not_in_last[0]);
        for bit in 1..PLANES {
            is_dying = is_dying | planes[bit][y];
            is_last = is_last & (planes[bit][y] | not_in_last[bit]);
        }
        // Adding one is also how a cell is born.
        let mut carry = is_dying | (planes[0][y] ^ lives[y]);
        for plane in &mut *planes {
            (plane[y], carry) = ((plane[y] ^ carry) & !is_last, plane[y] & carry);
        }
    }
}

/// Updates the states of a History rule. The first and last of `rows` are only read.
#[inline(always)]
pub(super) fn update_history<V: Vector>(
    planes: &mut [Window<V>],
    rows: Range<usize>,
    lives: &Window<V>,
    neighbourhood: Neighbourhood,
) {
    let [ones, twos, fours] = planes else { return };
    let if_not = |lacking| {
        V::splat(if neighbourhood == lacking {
            0
        } else {
            u64::MAX
        })
    };
    let falling = if_not(Neighbourhood::VonNeumann);
    let rising = falling & if_not(Neighbourhood::Hexagonal);
    // Walls never change, so the row above may be read after its step.
    for y in rows.start + 1..rows.end.min(WINDOW_SIDE) - 1 {
        let (above, wall, below) = (
            twos[y - 1] & fours[y - 1],
            twos[y] & fours[y],
            twos[y + 1] & fours[y + 1],
        );
        let west = wall | (above & falling) | (below & rising);
        let east = wall | (above & rising) | (below & falling);
        let is_by_wall = above | below | west << 1 | east >> 1;
        let (one, two, four) = (ones[y], twos[y], fours[y]);
        let is_alive = lives[y] & !((one & is_by_wall) | wall);
        let (is_marked, is_5) = (four | (one & two), four & one);
        ones[y] = is_alive;
        twos[y] = wall | (is_alive & is_marked & !is_5) | ((one | two) & !(is_alive | is_marked));
        fours[y] = (is_marked & !is_alive) | is_5;
    }
}
