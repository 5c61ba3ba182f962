//! Big arrays in huge pages, which spare most page faults and most walks of the page tables.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use super::error::{Error, Result};

/// A zeroed array straight from the system. It takes memory only where it is written to.
pub(super) struct Pages<T>(MmapMut, PhantomData<T>);

impl<T: Pod> Pages<T> {
    pub fn new(length: usize) -> Result<Self> {
        let bytes = length.saturating_mul(size_of::<T>());
        let pages = MmapMut::map_anon(bytes).map_err(|_| Error::system_out_of_memory())?;
        // Only a hint, which the system may ignore.
        #[cfg(target_os = "linux")]
        if pages.len() >= 2 << 20 {
            _ = pages.advise(memmap2::Advice::HugePage);
        }
        Ok(Self(pages, PhantomData))
    }

    /// `items`, then zeros up to `length`.
    pub fn starting_with(items: &[T], length: usize) -> Result<Self> {
        let mut pages = Self::new(length)?;
        pages[..items.len()].copy_from_slice(items);
        Ok(pages)
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
