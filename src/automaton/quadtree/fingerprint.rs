//! A hash of a pattern's shape, wherever it lies: the sum of Aˣ·Bʸ over its cells, modulo 2^64.

use std::array::from_fn;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Node, Planes, TILE_LEVEL, set_bits};

/// The bases of the hash. Both are odd, so that they have inverses modulo 2^64.
const A: u64 = 0x9e37_79b9_7f4a_7c15;
const B: u64 = 0xd1b5_4a32_d192_ed03;

/// A and B to the power of 2^level.
static POWERS: LazyLock<[[u64; 2]; 64]> = LazyLock::new(|| {
    let mut next = [A, B];
    from_fn(|_| {
        let squares = next.map(|base| base.wrapping_mul(base));
        std::mem::replace(&mut next, squares)
    })
});

/// The hash of each run of eight cells.
static BYTES: LazyLock<[u64; 256]> = LazyLock::new(|| {
    from_fn(|byte| set_bits(byte as u64).fold(0u64, |sum, x| sum.wrapping_add(A.wrapping_pow(x))))
});

impl Planes {
    /// Returns the hash of the shape, and the number of distinct nodes that were visited.
    pub fn fingerprint(&self) -> (u64, usize) {
        let (Some(bounds), (quadrants, level)) = (self.bounds(), self.quadrants()) else {
            return (0, 0);
        };
        let (mut sum, mut known) = (0u64, FxHashMap::default());
        for plane in 0..self.planes().len() {
            let nodes = quadrants.map(|stack| stack.0[plane]);
            sum = (sum.wrapping_mul(A ^ B | 1)).wrapping_add(of_four(nodes, level, &mut known));
        }
        // An odd number to the power of 2^64 is 1, so a negative exponent may wrap round.
        for (axis, start) in [bounds.x, bounds.y].into_iter().enumerate() {
            let exponent = (-1i64 << level).wrapping_sub(start) as u64;
            let factors = set_bits(exponent).map(|bit| POWERS[bit as usize][axis]);
            sum = factors.fold(sum, u64::wrapping_mul);
        }
        (sum, known.len())
    }
}

fn of_four(nodes: [&Node; 4], level: u32, known: &mut FxHashMap<usize, u64>) -> u64 {
    let [right, down] = POWERS[level as usize];
    let [nw, ne, sw, se] = nodes.map(|node| of_node(node, level, known));
    let half = |west: u64, east: u64| west.wrapping_add(east.wrapping_mul(right));
    half(nw, ne).wrapping_add(half(sw, se).wrapping_mul(down))
}

fn of_node(node: &Node, level: u32, known: &mut FxHashMap<usize, u64>) -> u64 {
    if node.is_empty() {
        return 0;
    }
    if let Some(&hash) = known.get(&node.address()) {
        return hash;
    }
    let hash = if level == TILE_LEVEL {
        let bytes = &*BYTES;
        let of_row = |row: u64| {
            let parts = row.to_be_bytes().map(|byte| bytes[usize::from(byte)]);
            horner(parts, A.wrapping_pow(8))
        };
        let rows = node.rows().iter().rev();
        horner(rows.map(|&row| if row == 0 { 0 } else { of_row(row) }), B)
    } else {
        of_four(node.children().each_ref(), level - 1, known)
    };
    known.insert(node.address(), hash);
    hash
}

/// Evaluates the polynomial with these coefficients, the highest first.
fn horner(coefficients: impl IntoIterator<Item = u64>, at: u64) -> u64 {
    (coefficients.into_iter()).fold(0, |sum: u64, next| sum.wrapping_mul(at).wrapping_add(next))
}
