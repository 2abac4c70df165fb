//! The part of a long list that is on the screen.

/// The most rows of a list that a frame carries, however long the list is.
pub(super) const ROWS: usize = 64;

/// Part of a list.
#[derive(Clone, Debug)]
pub struct Window<T> {
    pub first: usize,
    pub rows: Vec<T>,
}

impl<T> Window<T> {
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.rows.get_mut(index.checked_sub(self.first)?)
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        self.rows.get(index.checked_sub(self.first)?)
    }
}
