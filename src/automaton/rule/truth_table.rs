//! A two-state law as its outcome for each of the 512 blocks of 3×3 cells.

/// The states of 3×3 cells, in reading order.
pub(in crate::automaton) type Block = [u8; 9];

/// Each cell's bit in the number of a block, in the order of MAP strings.
pub(in crate::automaton) mod place {
    pub const NW: usize = 256;
    pub const N: usize = 128;
    pub const NE: usize = 64;
    pub const W: usize = 32;
    pub const MIDDLE: usize = 16;
    pub const E: usize = 8;
    pub const SW: usize = 4;
    pub const S: usize = 2;
    pub const SE: usize = 1;
}

pub(super) const BLOCKS: usize = 512;
const FULL: usize = BLOCKS - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::automaton) enum Neighbourhood {
    Moore,
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    /// Returns the neighbours' bits in the number of a block.
    pub const fn neighbours(self) -> usize {
        use place::*;
        match self {
            Self::Moore => FULL ^ MIDDLE,
            Self::Hexagonal => FULL ^ MIDDLE ^ NE ^ SW,
            Self::VonNeumann => N | W | E | S,
        }
    }

    pub fn size(self) -> u32 {
        self.neighbours().count_ones()
    }

    /// Returns the blocks that are empty outside the neighbourhood, in rising order.
    pub fn blocks(self) -> impl Iterator<Item = usize> {
        (0..BLOCKS).filter(move |block| block & !(self.neighbours() | place::MIDDLE) == 0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::automaton) struct TruthTable([u64; BLOCKS / 64]);

impl TruthTable {
    pub const LIFE: Self = {
        let (mut words, mut block) = ([0; BLOCKS / 64], 0);
        while block < BLOCKS {
            let neighbours = (block & !place::MIDDLE).count_ones();
            let lives = neighbours == 3 || (neighbours == 2 && block & place::MIDDLE != 0);
            words[block / 64] |= (lives as u64) << (block % 64);
            block += 1;
        }
        Self(words)
    };

    pub fn from_fn(lives: impl Fn(usize) -> bool) -> Self {
        let mut words = [0; BLOCKS / 64];
        for block in (0..BLOCKS).filter(|&block| lives(block)) {
            words[block / 64] |= 1 << (block % 64);
        }
        Self(words)
    }

    #[inline]
    pub fn lives(&self, block: usize) -> bool {
        self.0[block / 64] >> (block % 64) & 1 == 1
    }

    /// Whether the number of live neighbours is all that matters.
    pub fn is_totalistic(&self, neighbourhood: Neighbourhood) -> bool {
        let mut outcomes = [[None; 9]; 2];
        (0..BLOCKS).all(|block| {
            let count = (block & neighbourhood.neighbours()).count_ones() as usize;
            let outcome = &mut outcomes[usize::from(block & place::MIDDLE != 0)][count];
            *outcome.get_or_insert(self.lives(block)) == self.lives(block)
        })
    }

    pub fn is_isotropic(&self) -> bool {
        (0..BLOCKS).all(|block| self.lives(block) == self.lives(least_image(block)))
    }

    /// Returns the laws for the steps from even and from odd generations. Neither has B0, because
    /// the stored cells are those that differ from the background, which under B0 is alive always
    /// or every other time.
    pub fn without_b0(self) -> [Self; 2] {
        match (self.lives(0), self.lives(FULL)) {
            (false, _) => [self; 2],
            (true, true) => [Self::from_fn(|block| !self.lives(block ^ FULL)); 2],
            (true, false) => [
                Self::from_fn(|block| !self.lives(block)),
                Self::from_fn(|block| self.lives(block ^ FULL)),
            ],
        }
    }
}

/// Returns the lowest number among a block's rotations and mirror images.
pub(super) fn least_image(block: usize) -> usize {
    let mirrored = |block: usize| block & 0o222 | (block & 0o111) << 2 | (block & 0o444) >> 2;
    let transposed = |block: usize| {
        block & 0o421
            | (block & 0o042) << 2
            | (block & 0o210) >> 2
            | (block & 0o004) << 4
            | (block & 0o100) >> 4
    };
    // Taken in turn, two reflections go through the whole group.
    let step = |(least, image): (usize, usize), _| {
        let next = transposed(mirrored(image));
        (least.min(mirrored(image)).min(next), next)
    };
    (0..4).fold((block, block), step).0
}
