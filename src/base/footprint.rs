//! Adding up memory where much of it is shared.

use std::sync::Arc;

use rustc_hash::FxHashSet;

/// A running total of bytes, in which each shared block is counted once.
#[derive(Default)]
pub struct Footprint {
    pub bytes: usize,
    counted: FxHashSet<*const ()>,
}

impl Footprint {
    /// Adds a list that has one owner.
    pub fn add<T>(&mut self, list: &[T]) {
        self.bytes += size_of_val(list);
    }

    /// Adds a shared block, and says whether it was new. If so, what it points to is still to be added.
    pub fn add_shared<T: ?Sized>(&mut self, block: &Arc<T>) -> bool {
        const REFERENCE_COUNTS: usize = 2 * size_of::<usize>();
        let is_new = self.counted.insert(Arc::as_ptr(block).cast());
        self.bytes += if is_new { size_of_val::<T>(block) + REFERENCE_COUNTS } else { 0 };
        is_new
    }
}
