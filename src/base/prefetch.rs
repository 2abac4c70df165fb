//! Asking for memory before it is needed. Ten thousand minds fit in no cache, and a read that misses
//! takes as long as several hundred instructions, unless many are under way at once.

const CACHE_LINE: usize = 64;

/// Hints that a slice will be read soon. It does nothing on processors other than x86-64.
pub fn prefetch<T>(values: &[T]) {
    values.chunks((CACHE_LINE / size_of::<T>().max(1)).max(1)).for_each(|line| prefetch_one(&line[0]));
    values.last().into_iter().for_each(prefetch_one);
}

/// Hints that the first cache line of a value will be read soon.
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn prefetch_one<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(value);
}
