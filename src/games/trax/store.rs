//! Room that is part of the position in a game of usual size, and moves to the heap in a huge one.

use std::ops::{Deref, DerefMut};

/// A slice of at least `N` items. Unlike a `SmallVec`, it is cloned by a copy of fixed size.
pub struct Store<T, const N: usize> {
    inline: [T; N],
    heap: Option<Box<[T]>>,
}

impl<T: Copy + Default, const N: usize> Store<T, N> {
    pub fn filled(length: usize) -> Self {
        Self { inline: [T::default(); N], heap: (length > N).then(|| vec![T::default(); length].into()) }
    }
}

impl<T: Copy, const N: usize> Clone for Store<T, N> {
    #[inline(always)]
    fn clone(&self) -> Self {
        // What can panic comes first, so that the array is copied straight to its place.
        let heap = self.heap.as_deref().map(boxed);
        Self { inline: self.inline, heap }
    }
}

#[cold]
fn boxed<T: Copy>(items: &[T]) -> Box<[T]> {
    items.into()
}

impl<T, const N: usize> Deref for Store<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.heap.as_deref().unwrap_or(&self.inline)
    }
}

impl<T, const N: usize> DerefMut for Store<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        self.heap.as_deref_mut().unwrap_or(&mut self.inline)
    }
}
