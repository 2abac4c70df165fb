//! Sharing work between cores. Each item's result depends on that item alone, and results keep their
//! order, so the number of threads cannot change anything.

use rayon::prelude::*;

/// With fewer items than this, waking another thread costs more than it saves.
const WORTH_SHARING: usize = 48;
const SMALLEST_SHARE: usize = 8;

pub fn map<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    if items.len() < WORTH_SHARING || rayon::current_num_threads() == 1 {
        items.into_iter().map(work).collect()
    } else {
        items.into_par_iter().with_min_len(SMALLEST_SHARE).map(work).collect()
    }
}
