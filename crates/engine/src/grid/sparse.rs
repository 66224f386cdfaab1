use super::{Around, Cell, Rect};
use crate::memory::make_room;

/// The side of a page, in cells.
const SIDE: usize = 16;

/// A value for each cell of a map, of which only the pages that are used take time and memory.
pub struct SparseGrid<T> {
    unused: T,
    pages_across: usize,
    /// For each page, its place in `pages` counted from 1, or 0.
    places: Vec<u32>,
    pages: Vec<[T; SIDE * SIDE]>,
}

impl<T: Copy> SparseGrid<T> {
    /// `area` starts at cell (0, 0).
    pub fn filled(area: Rect, value: T) -> Self {
        let [across, down] = [area.width(), area.depth()].map(|cells| (cells as usize).div_ceil(SIDE));
        Self { unused: value, pages_across: across, places: vec![0; across * down], pages: Vec::with_capacity(8) }
    }

    #[inline]
    pub fn at(&mut self, cell: Cell) -> &mut T {
        let [x, z] = [cell.x as usize, cell.z as usize];
        let page = z / SIDE * self.pages_across + x / SIDE;
        if self.places[page] == 0 {
            self.add(page);
        }
        &mut self.pages[self.places[page] as usize - 1][z % SIDE * SIDE + x % SIDE]
    }

    /// `None` unless the cell has been used, and all its neighbours are on its page.
    #[inline]
    pub fn around(&self, cell: Cell) -> Option<Around<'_, T>> {
        let [x, z] = [cell.x as usize, cell.z as usize];
        let page = self.pages.get((self.places[z / SIDE * self.pages_across + x / SIDE] as usize).checked_sub(1)?)?;
        let [west, north] = [x, z].map(|along| (along % SIDE).wrapping_sub(1));
        let row = |south: usize| page[(north + south) * SIDE + west..].first_chunk();
        (west.max(north) < SIDE - 2).then(|| Some(Around([row(0)?, row(1)?, row(2)?])))?
    }

    #[cold]
    fn add(&mut self, page: usize) {
        if self.pages.len() == self.pages.capacity() {
            make_room(size_of_val(&self.pages[..]));
        }
        self.pages.push([self.unused; SIDE * SIDE]);
        self.places[page] = self.pages.len() as u32;
    }
}
