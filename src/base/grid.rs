//! One value for each tile, in a flat array.

use std::ops::{Index, IndexMut};

use serde::Serialize;

use super::{Pos, Rect, Size};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn from_fn(size: Size, cell: impl FnMut(Pos) -> T) -> Self {
        Self { size, cells: Rect::whole(size).tiles().map(cell).collect() }
    }

    /// For what has been read from a file, and has yet to be checked with [`Self::covers`].
    pub fn from_cells(size: Size, cells: Vec<T>) -> Self {
        Self { size, cells }
    }

    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; size.area()] }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.size.contains(pos).then(|| &self[pos])
    }

    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Whether it has a cell for every tile of `size`, as one read from a damaged file may not.
    pub fn covers(&self, size: Size) -> bool {
        self.size == size && self.cells.len() == size.area()
    }

    /// Where a tile is in [`Self::cells`].
    pub fn offset(&self, pos: Pos) -> usize {
        debug_assert!(self.size.contains(pos), "{pos} is off the grid");
        (pos.y * self.size.width + pos.x) as usize
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;
    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.offset(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let offset = self.offset(pos);
        &mut self.cells[offset]
    }
}
