use std::ops::Index;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Cell, DirtyRegion, Grid, Rect};
use crate::interruption::checkpoint;
use crate::memory::make_room;

/// A value for each cell of a whole map. Copies share the rows that they have in common, so the state after an edit
/// costs only the rows that the edit changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer<T> {
    area: Rect,
    rows: Vec<Arc<[T]>>,
}

/// Rows in one piece of parallel work: few enough to stay in the cache and to keep all cores busy.
const STRIP_ROWS: usize = 16;

impl<T: Copy + PartialEq + Send + Sync> Layer<T> {
    /// `area` starts at cell (0, 0).
    pub fn filled(area: Rect, value: T) -> Self {
        let row: Arc<[T]> = vec![value; area.width() as usize].into();
        Self { area, rows: vec![row; area.depth() as usize] }
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.row(cell.z).get(cell.x as usize).copied()
    }

    /// Row `z`, empty off the map.
    #[inline]
    pub fn row(&self, z: i32) -> &[T] {
        self.rows.get(z as usize).map_or(&[], |row| row)
    }

    /// The value at the nearest cell of the map.
    #[inline]
    pub fn nearest(&self, cell: Cell) -> T {
        self[self.area.nearest(cell)]
    }

    pub fn values(&self) -> impl Iterator<Item = T> + '_ {
        self.rows.iter().flat_map(|row| row.iter().copied())
    }

    /// `area`, with each value converted and `outside` beyond the map.
    #[inline]
    pub fn cut<U: Clone>(&self, area: Rect, outside: U, convert: impl Fn(T) -> U) -> Grid<U> {
        let mut patch = Grid::filled(area, outside);
        self.read_into(&mut patch, |to, from| *to = convert(from));
        patch
    }

    /// Visits the cells of `patch` that lie on the map, each with this layer's value there.
    #[inline]
    pub fn read_into<U>(&self, patch: &mut Grid<U>, mut read: impl FnMut(&mut U, T)) {
        let shared = patch.area().intersection(self.area);
        for z in shared.rows() {
            let values = &self.row(z)[shared.west as usize..];
            for (to, &from) in patch.stretch_mut(z, shared.columns()).iter_mut().zip(values) {
                read(to, from);
            }
        }
    }

    /// Writes a patch that lies on the map, and returns the bounds of what that changed.
    pub fn paste(&mut self, patch: &Grid<T>) -> Rect {
        self.make_room_for(&patch.area().into());
        paste_rows(&mut self.rows[patch.area().north as usize..], patch)
    }

    /// The same, with each value converted.
    pub fn paste_as<U: Copy + Sync>(&mut self, patch: &Grid<U>, convert: impl Fn(U) -> T + Sync) -> Rect {
        let converted = |strip: Rect| {
            Grid::row_by_row(strip, |z, values| {
                values.extend(patch.stretch(z, strip.columns()).iter().map(|&own| convert(own)))
            })
        };
        self.repaint(&patch.area().into(), converted).bounds()
    }

    /// A row that is shared is copied before it is written to.
    fn make_room_for(&self, region: &DirtyRegion) {
        let rows: usize = region.rects().map(|area| area.depth() as usize).sum();
        make_room(rows.min(self.rows.len()) * self.area.width() as usize * size_of::<T>());
    }

    /// Computes `region` afresh, in strips on all cores, and returns the part of it that changed.
    pub fn repaint(&mut self, region: &DirtyRegion, paint: impl Fn(Rect) -> Grid<T> + Sync) -> DirtyRegion {
        let region = region.within(self.area);
        self.make_room_for(&region);
        let repaint = |area: Rect| {
            let strips = self.rows[area.north as usize..area.south as usize].par_chunks_mut(STRIP_ROWS).enumerate();
            let changes = strips.map(|(index, rows)| {
                checkpoint();
                let north = area.north + (index * STRIP_ROWS) as i32;
                paste_rows(rows, &paint(Rect { north, south: north + rows.len() as i32, ..area }))
            });
            changes.reduce(|| Rect::EMPTY, Rect::union)
        };
        region.rects().map(repaint).collect()
    }

    /// Where this layer differs from another of the same size.
    pub fn differences(&self, other: &Self) -> DirtyRegion {
        let differing = |z: i32| {
            let own = self.row(z);
            let others = other.row(z);
            if std::ptr::eq(own, others) { Rect::EMPTY } else { difference(Cell::new(0, z), own, others) }
        };
        let strips = self.area.strips(4 * STRIP_ROWS as i32);
        strips.map(|strip| strip.rows().map(differing).fold(Rect::EMPTY, Rect::union)).collect()
    }
}

/// `rows` begins at the patch's first row.
fn paste_rows<T: Copy + PartialEq>(rows: &mut [Arc<[T]>], patch: &Grid<T>) -> Rect {
    let area = patch.area();
    let columns = area.west as usize..area.east as usize;
    let mut changed = Rect::EMPTY;
    for (z, row) in area.rows().zip(rows) {
        let new = patch.stretch(z, area.columns());
        let differing = difference(Cell::new(area.west, z), &row[columns.clone()], new);
        if !differing.is_empty() {
            Arc::make_mut(row)[columns.clone()].copy_from_slice(new);
            changed = changed.union(differing);
        }
    }
    changed
}

fn difference<T: PartialEq>(first: Cell, old: &[T], new: &[T]) -> Rect {
    let mut differs = old.iter().zip(new).map(|(old, new)| old != new);
    let Some(from) = differs.position(|differs| differs) else { return Rect::EMPTY };
    let count = differs.rposition(|differs| differs).map_or(1, |last| last + 2);
    let west = first.x + from as i32;
    Rect { west, east: west + count as i32, north: first.z, south: first.z + 1 }
}

impl<T> Index<Cell> for Layer<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.rows[cell.z as usize][cell.x as usize]
    }
}
