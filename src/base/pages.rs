//! A table for things that come and go. Ids are never reused, and clones share unchanged pages.

use std::marker::PhantomData;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Footprint, Id};

const PAGE: usize = 16;

#[derive(Clone, Debug)]
pub struct Pages<I, T> {
    /// A page whose rows are all gone is dropped, so a long game does not grow.
    pages: Vec<Option<Arc<[Option<T>]>>>,
    /// One more than the highest id that it has ever had.
    issued: usize,

    key: PhantomData<I>,
}

impl<I: Id, T: Clone> Pages<I, T> {
    pub fn from_rows(rows: impl Iterator<Item = (I, T)>, issued: usize) -> Self {
        let mut pages = Self { issued, ..Self::default() };
        rows.for_each(|(id, row)| pages.put(id, row));
        pages
    }

    /// How many rows there have ever been.
    pub fn issued(&self) -> usize {
        self.issued
    }

    pub fn insert(&mut self, row: T) -> I {
        let id = I::from_index(self.issued);
        self.put(id, row);
        id
    }

    /// Stores a row under an id that another table has issued.
    pub fn put(&mut self, id: I, row: T) {
        self.issued = self.issued.max(id.index() + 1);
        self.pages.resize(self.pages.len().max(id.index() / PAGE + 1), None);
        let page = self.pages[id.index() / PAGE].get_or_insert_with(|| vec![None; PAGE].into());
        Arc::make_mut(page)[id.index() % PAGE] = Some(row);
    }

    pub fn get(&self, id: I) -> Option<&T> {
        self.pages.get(id.index() / PAGE)?.as_ref()?.get(id.index() % PAGE)?.as_ref()
    }

    pub fn prefetch(&self, id: I) {
        let page = self.pages.get(id.index() / PAGE).and_then(Option::as_ref);
        page.and_then(|page| page.get(id.index() % PAGE)).inspect(|row| super::prefetch_one(*row));
    }

    pub fn get_mut(&mut self, id: I) -> Option<&mut T> {
        let page = self.pages.get_mut(id.index() / PAGE)?.as_mut()?;
        Arc::make_mut(page).get_mut(id.index() % PAGE)?.as_mut()
    }

    pub fn remove(&mut self, id: I) -> Option<T> {
        let slot = self.pages.get_mut(id.index() / PAGE)?;
        let page = Arc::make_mut(slot.as_mut()?);
        let row = page.get_mut(id.index() % PAGE)?.take();
        if page.iter().all(Option::is_none) {
            *slot = None;
        }
        row
    }

    /// Removes every row that is not among `wanted`.
    pub fn keep_only(&mut self, wanted: impl Iterator<Item = I>) {
        let mut marks = vec![0u16; self.pages.len()];
        wanted.for_each(|id| marks[id.index() / PAGE] |= 1 << (id.index() % PAGE));
        let unwanted = self
            .iter()
            .map(|(id, _)| id)
            .filter(|id| marks[id.index() / PAGE] >> (id.index() % PAGE) & 1 == 0);
        for id in unwanted.collect::<Vec<I>>() {
            self.remove(id);
        }
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.pages.iter_mut().flatten().flat_map(|page| Arc::make_mut(page).iter_mut().flatten())
    }

    /// `measure_row` adds what a row points to.
    pub fn measure(&self, footprint: &mut Footprint, measure_row: impl Fn(&T, &mut Footprint)) {
        footprint.add(&self.pages);
        for page in self.pages.iter().flatten() {
            if footprint.add_shared(page) {
                page.iter().flatten().for_each(|row| measure_row(row, footprint));
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        let pages = self.pages.iter().enumerate().filter_map(|(number, page)| Some((number, page.as_ref()?)));
        pages.flat_map(|(number, page)| {
            let rows = page.iter().enumerate();
            rows.filter_map(move |(line, row)| Some((I::from_index(number * PAGE + line), row.as_ref()?)))
        })
    }
}

impl<I, T> Default for Pages<I, T> {
    fn default() -> Self {
        Self { pages: Vec::new(), issued: 0, key: PhantomData }
    }
}

/// Saved as a list with an entry for each id that has been issued, so the size of a page can change.
impl<I: Id, T: Clone + Serialize> Serialize for Pages<I, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.issued).map(|id| self.get(I::from_index(id))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    crate::base::define_id! { Key: u32; }

    #[test]
    fn ids_are_not_reused_and_clones_do_not_see_later_changes() {
        let mut pages = Pages::<Key, &str>::default();
        let first = pages.insert("first");
        let before = pages.clone();
        pages.remove(first);
        let second = pages.insert("second");
        assert_ne!(first, second);
        assert_eq!(pages.iter().collect::<Vec<_>>(), [(second, &"second")]);
        assert_eq!(before.iter().collect::<Vec<_>>(), [(first, &"first")]);
    }
}
