//! Vectors of 64-bit lanes, with the instruction set chosen at run time.
//!
//! The kernel needs six operations, so they are spelled out here as intrinsics. Unlike loops left
//! to the optimiser, these stay vectors in a debug build too.

#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::{Pod, Zeroable};

pub(super) trait Vector:
    Pod + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const LANES: usize = size_of::<Self>() / size_of::<u64>();

    fn splat(word: u64) -> Self;
    /// Each lane shifted one bit up, and one bit down.
    fn shifts(self) -> (Self, Self);
}

/// Work that is compiled once for each instruction set. Mark `run` and all that it calls `#[inline(always)]`.
pub(super) trait Job {
    fn run<V: Vector>(self);
}

/// An instruction set that this processor has. Only [`Simd::available`] makes one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::automaton) struct Simd(Level);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Sse2,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl Simd {
    /// Narrowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
        let levels = [
            (Level::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Level::Sse2, true),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, avx2),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, avx2 && is_x86_feature_detected!("avx512f")),
            #[cfg(target_arch = "aarch64")]
            (Level::Neon, std::arch::is_aarch64_feature_detected!("neon")),
        ];
        levels
            .into_iter()
            .filter(|&(_, present)| present)
            .map(|(level, _)| Self(level))
    }

    pub fn widest() -> Self {
        Self::available().last().unwrap_or(Self(Level::Portable))
    }

    pub(super) fn run(self, job: impl Job) {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,popcnt")]
        fn with_avx2(job: impl Job) {
            job.run::<Avx2>();
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx512f,popcnt")]
        fn with_avx512(job: impl Job) {
            job.run::<Avx512>();
        }
        match self.0 {
            Level::Portable => job.run::<u64>(),
            #[cfg(target_arch = "x86_64")]
            Level::Sse2 => job.run::<Sse2>(),
            // SAFETY: `available` found these features on this processor.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(job) },
            #[cfg(target_arch = "aarch64")]
            Level::Neon => job.run::<Neon>(),
        }
    }
}

impl Vector for u64 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn shifts(self) -> (Self, Self) {
        (self << 1, self >> 1)
    }
}

// SAFETY, for every intrinsic below: the types are private, and reach a job only through
// `Simd::run`, on a processor that has their instructions. Their fields are plain bits.
macro_rules! vector {
    ($arch:literal, $name:ident($raw:ty): $and:ident, $or:ident, $xor:ident, $add:ident, $shift_down:ident) => {
        #[cfg(target_arch = $arch)]
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        struct $name($raw);

        #[cfg(target_arch = $arch)]
        unsafe impl Zeroable for $name {}
        #[cfg(target_arch = $arch)]
        unsafe impl Pod for $name {}

        vector!($arch, $name, BitAnd::bitand = $and);
        vector!($arch, $name, BitOr::bitor = $or);
        vector!($arch, $name, BitXor::bitxor = $xor);

        #[cfg(target_arch = $arch)]
        impl Vector for $name {
            #[inline(always)]
            fn splat(word: u64) -> Self {
                bytemuck::cast([word; Self::LANES])
            }

            #[inline(always)]
            fn shifts(self) -> (Self, Self) {
                unsafe { (Self($add(self.0, self.0)), Self($shift_down::<1>(self.0))) }
            }
        }
    };
    ($arch:literal, $name:ident, $operator:ident::$method:ident = $intrinsic:ident) => {
        #[cfg(target_arch = $arch)]
        impl $operator for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                unsafe { Self($intrinsic(self.0, other.0)) }
            }
        }
    };
}

vector!("x86_64", Sse2(__m128i): _mm_and_si128, _mm_or_si128, _mm_xor_si128, _mm_add_epi64, _mm_srli_epi64);
vector!("x86_64", Avx2(__m256i): _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_add_epi64, _mm256_srli_epi64);
vector!("x86_64", Avx512(__m512i): _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_add_epi64, _mm512_srli_epi64);
vector!("aarch64", Neon(uint64x2_t): vandq_u64, vorrq_u64, veorq_u64, vaddq_u64, vshrq_n_u64);

/// Starts loading the cache line at `address`, which need not be valid.
#[inline(always)]
pub(super) fn prefetch<T>(address: *const T) {
    // SAFETY: a prefetch reads nothing into the program and never faults.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    // SAFETY: as above.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
