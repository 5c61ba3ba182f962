//! A table's neighbourhoods, and the ways in which a transition is repeated around one.

/// A neighbourhood: its name, its neighbours' places in a block in the table's order, and its
/// symmetries.
pub(super) struct Layout {
    pub name: &'static str,
    pub places: &'static [usize],
    pub symmetries: &'static [(&'static str, Symmetry)],
}

#[derive(Clone, Copy)]
pub(super) enum Symmetry {
    /// The transition holds in this many rotations, and in their mirror images too if the flag is
    /// set.
    Turns(usize, bool),
    Permute,
}

use Symmetry::{Permute, Turns};

#[rustfmt::skip]
pub(super) const LAYOUTS: [Layout; 4] = [
    Layout {
        name: "Moore",
        places: &[1, 2, 5, 8, 7, 6, 3, 0],
        symmetries: &[
            ("none", Turns(1, false)), ("rotate4", Turns(4, false)), ("rotate8", Turns(8, false)),
            ("reflect_horizontal", Turns(1, true)), ("rotate4reflect", Turns(4, true)),
            ("rotate8reflect", Turns(8, true)), ("permute", Permute),
        ],
    },
    Layout {
        name: "vonNeumann",
        places: &[1, 5, 7, 3],
        symmetries: &[
            ("none", Turns(1, false)), ("rotate4", Turns(4, false)), ("reflect_horizontal", Turns(1, true)),
            ("rotate4reflect", Turns(4, true)), ("permute", Permute),
        ],
    },
    Layout {
        name: "hexagonal",
        places: &[1, 5, 8, 7, 3, 0],
        symmetries: &[
            ("none", Turns(1, false)), ("rotate2", Turns(2, false)), ("rotate3", Turns(3, false)),
            ("rotate6", Turns(6, false)), ("rotate6reflect", Turns(6, true)), ("permute", Permute),
        ],
    },
    Layout {
        name: "oneDimensional",
        places: &[3, 5],
        symmetries: &[("none", Turns(1, false)), ("reflect", Turns(2, false)), ("permute", Permute)],
    },
];

impl Symmetry {
    /// Returns the distinct arrangements of a ring of neighbours under this symmetry.
    pub fn images<T: Copy + Ord>(self, ring: &[T]) -> Vec<Vec<T>> {
        let mut images = Vec::new();
        match self {
            Turns(turns, is_mirrored) => {
                let size = ring.len();
                for first in (0..size).step_by(size / turns) {
                    images.push((0..size).map(|step| ring[(first + step) % size]).collect());
                    let mirrored = (0..size).map(|step| ring[(first + size - step) % size]);
                    images.extend(is_mirrored.then(|| mirrored.collect()));
                }
                images.sort_unstable();
                images.dedup();
            }
            Permute => {
                let mut order = ring.to_vec();
                order.sort_unstable();
                images.push(order.clone());
                while next_permutation(&mut order) {
                    images.push(order.clone());
                }
            }
        }
        images
    }
}

/// Steps to the next permutation in dictionary order by Narayana's method, and returns whether
/// there was one.
fn next_permutation<T: Ord>(order: &mut [T]) -> bool {
    let Some(pivot) = order.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        return false;
    };
    order[pivot + 1..].reverse();
    let greater = pivot + 1 + order[pivot + 1..].partition_point(|it| *it <= order[pivot]);
    order.swap(pivot, greater);
    true
}
