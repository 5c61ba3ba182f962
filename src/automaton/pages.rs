//! Big arrays in huge memory pages, which avoid most page faults and TLB misses.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use super::error::{Error, Result};

/// A zeroed array. Where the system maps pages, it takes memory only where it is written to.
pub(super) struct Pages<T>(Memory<T>);

cfg_select! {
    target_family = "wasm" => {
        type Memory<T> = (Box<[T]>,);

        fn allocate<T: Pod>(length: usize) -> Option<Memory<T>> {
            Some((bytemuck::try_zeroed_slice_box(length).ok()?,))
        }
    }
    _ => {
        type Memory<T> = (memmap2::MmapMut, std::marker::PhantomData<T>);

        fn allocate<T>(length: usize) -> Option<Memory<T>> {
            let pages = memmap2::MmapMut::map_anon(length.saturating_mul(size_of::<T>())).ok()?;
            // The request for huge pages is only a hint, which the system may ignore.
            #[cfg(target_os = "linux")]
            if pages.len() >= 2 << 20 {
                _ = pages.advise(memmap2::Advice::HugePage);
            }
            Some((pages, std::marker::PhantomData))
        }
    }
}

impl<T: Pod> Pages<T> {
    pub fn new(length: usize) -> Result<Self> {
        (allocate(length).map(Self)).ok_or_else(Error::system_out_of_memory)
    }

    /// Makes an array of `length` that starts with `items`, and is zero after them.
    pub fn starting_with(items: &[T], length: usize) -> Result<Self> {
        let mut pages = Self::new(length)?;
        pages[..items.len()].copy_from_slice(items);
        Ok(pages)
    }

    pub fn bytes(&self) -> usize {
        size_of_val::<[T]>(self)
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.0.0)
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.0.0)
    }
}
