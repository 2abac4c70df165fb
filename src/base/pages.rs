//! A table for things that come and go. Ids are never reused, and clones share unchanged pages.

use std::marker::PhantomData;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Footprint, Id};

const PAGE: usize = 16;

/// The rows of [`PAGE`] ids in a run.
#[derive(Clone, Debug)]
struct Page<T> {
    /// A bit for each id that has a place in `rows`. A new page has them all.
    places: u16,
    rows: Arc<[Option<T>]>,
}

impl<T: Clone> Page<T> {
    /// A page with just these `places`, and whatever `old` has in them.
    fn with_places(places: u16, old: Option<&Self>) -> Self {
        Self { places, rows: lines(places).map(|line| old?.row(line)?.clone()).collect() }
    }

    fn place(&self, line: usize) -> Option<usize> {
        (self.places >> line & 1 == 1).then(|| (self.places & !(u16::MAX << line)).count_ones() as usize)
    }

    fn row(&self, line: usize) -> Option<&Option<T>> {
        self.rows.get(self.place(line)?)
    }

    fn row_mut(&mut self, line: usize) -> Option<&mut Option<T>> {
        let place = self.place(line)?;
        Arc::make_mut(&mut self.rows).get_mut(place)
    }

    fn filled(&self) -> impl Iterator<Item = (usize, &T)> {
        lines(self.places).zip(self.rows.iter()).filter_map(|(line, row)| Some((line, row.as_ref()?)))
    }
}

fn lines(places: u16) -> impl Iterator<Item = usize> {
    (0..PAGE).filter(move |line| places >> line & 1 == 1)
}

#[derive(Clone, Debug)]
pub struct Pages<I, T> {
    /// A page whose rows are all gone is dropped, so a long game does not grow.
    pages: Vec<Option<Page<T>>>,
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
        let slot = &mut self.pages[id.index() / PAGE];
        let mut page = match slot.take() {
            Some(page) if page.places == u16::MAX => page,
            old => Page::with_places(u16::MAX, old.as_ref()),
        };
        Arc::make_mut(&mut page.rows)[id.index() % PAGE] = Some(row);
        *slot = Some(page);
    }

    fn row(&self, id: I) -> Option<&Option<T>> {
        self.pages.get(id.index() / PAGE)?.as_ref()?.row(id.index() % PAGE)
    }

    pub fn get(&self, id: I) -> Option<&T> {
        self.row(id)?.as_ref()
    }

    pub fn prefetch(&self, id: I) {
        self.row(id).inspect(|row| super::prefetch_one(*row));
    }

    pub fn get_mut(&mut self, id: I) -> Option<&mut T> {
        self.pages.get_mut(id.index() / PAGE)?.as_mut()?.row_mut(id.index() % PAGE)?.as_mut()
    }

    pub fn remove(&mut self, id: I) -> Option<T> {
        let slot = self.pages.get_mut(id.index() / PAGE)?;
        let row = slot.as_mut()?.row_mut(id.index() % PAGE)?.take();
        slot.take_if(|page| page.filled().next().is_none());
        row
    }

    /// Removes every row that is not among `wanted`. A page that loses any shrinks to fit the rest, since most
    /// keep only one or two.
    pub fn keep_only(&mut self, wanted: impl Iterator<Item = I>) {
        let mut marks = vec![0u16; self.pages.len()];
        wanted.for_each(|id| marks[id.index() / PAGE] |= 1 << (id.index() % PAGE));
        for (slot, marks) in self.pages.iter_mut().zip(marks) {
            let Some(page) = slot else { continue };
            let filled = page.filled().fold(0, |filled, (line, _)| filled | 1 << line);
            if filled & !marks != 0 {
                *slot = (filled & marks != 0).then(|| Page::with_places(filled & marks, Some(page)));
            }
        }
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.pages.iter_mut().flatten().flat_map(|page| Arc::make_mut(&mut page.rows).iter_mut().flatten())
    }

    /// `measure_row` adds what a row points to.
    pub fn measure(&self, footprint: &mut Footprint, measure_row: impl Fn(&T, &mut Footprint)) {
        footprint.add(&self.pages);
        for page in self.pages.iter().flatten() {
            if footprint.add_shared(&page.rows) {
                page.rows.iter().flatten().for_each(|row| measure_row(row, footprint));
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        let pages = self.pages.iter().enumerate().filter_map(|(number, page)| Some((number, page.as_ref()?)));
        pages.flat_map(|(number, page)| {
            page.filled().map(move |(line, row)| (I::from_index(number * PAGE + line), row))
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

    #[test]
    fn a_page_that_has_shrunk_still_finds_changes_and_takes_rows() {
        let mut pages = Pages::<Key, usize>::default();
        let ids = Vec::from_iter((0..21).map(|number| pages.insert(number)));
        pages.keep_only([3, 9, 15, 18].into_iter().map(|number| ids[number]));
        assert_eq!(pages.pages.iter().flatten().map(|page| page.rows.len()).sum::<usize>(), 4);
        *pages.get_mut(ids[15]).unwrap() += 100;
        assert_eq!((pages.get(ids[4]).copied(), pages.remove(ids[4])), (None, None));
        assert_eq!(pages.remove(ids[3]), Some(3));
        pages.insert(21);
        let rows = Vec::from_iter(pages.iter().map(|(id, &row)| (id.index(), row)));
        assert_eq!(rows, [(9, 9), (15, 115), (18, 18), (21, 21)]);
    }
}
