use std::ops::{Index, IndexMut, Range};

use rayon::prelude::*;

use super::{Cell, Direction, Rect};
use crate::memory::make_room;

/// A value for each cell of a rectangle. Outside it there is `None`.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    area: Rect,
    values: Vec<T>,
}

impl<T> Grid<T> {
    pub fn filled(area: Rect, value: T) -> Self
    where
        T: Clone,
    {
        make_room(area.area() * size_of::<T>());
        Self { area, values: vec![value; area.area()] }
    }

    #[inline]
    pub fn from_fn(area: Rect, mut value: impl FnMut(Cell) -> T) -> Self {
        Self::row_by_row(area, |z, values| values.extend(area.columns().map(|x| value(Cell::new(x, z)))))
    }

    /// `append` adds the values of row `z`.
    #[inline]
    pub(super) fn row_by_row(area: Rect, mut append: impl FnMut(i32, &mut Vec<T>)) -> Self {
        make_room(area.area() * size_of::<T>());
        let mut values = Vec::with_capacity(area.area());
        area.rows().for_each(|z| append(z, &mut values));
        Self { area, values }
    }

    /// Fills the rows on all cores. `fill` gets a row's first cell and its values.
    pub fn from_rows(area: Rect, fill: impl Fn(Cell, &mut [T]) + Sync) -> Self
    where
        T: Clone + Default + Send,
    {
        let mut grid = Self::filled(area, T::default());
        grid.par_rows(area).for_each(|(first, values)| fill(first, values));
        grid
    }

    /// The rows of the part of `area` that the grid has, each with its first cell.
    pub fn par_rows(&mut self, area: Rect) -> impl IndexedParallelIterator<Item = (Cell, &mut [T])>
    where
        T: Send,
    {
        let area = area.intersection(self.area);
        let start = self.area.index_of(area.first()).unwrap_or(0);
        let rows = self.values[start..].par_chunks_mut(self.area.width().max(1) as usize).zip(area.rows());
        rows.map(move |(values, z)| (Cell::new(area.west, z), &mut values[..area.width() as usize]))
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.values.get(self.area.index_of(cell)?)
    }

    #[inline]
    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut T> {
        self.values.get_mut(self.area.index_of(cell)?)
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.area.cells().zip(&self.values)
    }

    /// The values of row `z` in those of `columns` that the grid has.
    pub fn stretch(&self, z: i32, columns: Range<i32>) -> &[T] {
        &self.values[self.indices(z, columns)]
    }

    pub fn stretch_mut(&mut self, z: i32, columns: Range<i32>) -> &mut [T] {
        let indices = self.indices(z, columns);
        &mut self.values[indices]
    }

    fn indices(&self, z: i32, columns: Range<i32>) -> Range<usize> {
        let shared = Rect { west: columns.start, east: columns.end, north: z, south: z + 1 }.intersection(self.area);
        let start = self.area.index_of(shared.first()).unwrap_or(0);
        start..start + shared.area()
    }

    /// Visits the cells of `area` that the grid has.
    #[inline]
    pub fn update(&mut self, area: Rect, mut change: impl FnMut(Cell, &mut T)) {
        let area = area.intersection(self.area);
        for z in area.rows() {
            for (x, value) in area.columns().zip(self.stretch_mut(z, area.columns())) {
                change(Cell::new(x, z), value);
            }
        }
    }

    /// Visits the cells that both grids have.
    #[inline]
    pub fn combine<U>(&mut self, other: &Grid<U>, mut change: impl FnMut(Cell, &mut T, &U)) {
        let area = other.area.intersection(self.area);
        for z in area.rows() {
            let pairs = self.stretch_mut(z, area.columns()).iter_mut().zip(other.stretch(z, area.columns()));
            for (x, (value, with)) in area.columns().zip(pairs) {
                change(Cell::new(x, z), value, with);
            }
        }
    }

    /// Spreads from `seeds` across edges. `enter` marks a cell and says whether to go on from it, so it must say no
    /// to a cell that it has seen.
    pub fn flood(&mut self, seeds: impl IntoIterator<Item = Cell>, mut enter: impl FnMut(Cell, &mut T) -> bool) {
        let mut entered = |cell: &Cell| self.get_mut(*cell).is_some_and(|value| enter(*cell, value));
        let mut pending: Vec<Cell> = seeds.into_iter().filter(&mut entered).collect();
        while let Some(cell) = pending.pop() {
            pending.extend(cell.sides().into_iter().filter(&mut entered));
        }
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        self.get(cell).expect("the cell lies in the grid")
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        self.get_mut(cell).expect("the cell lies in the grid")
    }
}

/// A cell's value and those of its eight neighbours.
#[derive(Clone, Copy)]
pub struct Around<'a, T>(pub [&'a [T; 3]; 3]);

impl<T: Copy> Around<'_, T> {
    #[inline]
    pub fn centre(self) -> T {
        self.0[1][1]
    }

    #[inline]
    pub fn towards(self, direction: Direction) -> T {
        let (east, south) = direction.offset();
        self.0[(south + 1) as usize][(east + 1) as usize]
    }
}

impl<T> Grid<T> {
    /// A value for each cell that has all its neighbours, which makes a grid one cell smaller all round.
    #[inline]
    pub fn map_around<U>(&self, mut value: impl FnMut(Cell, Around<T>) -> U) -> Grid<U> {
        let area = self.area.grown(-1);
        let mut values = Vec::with_capacity(area.area());
        for z in area.rows() {
            let [north, here, south] = [z - 1, z, z + 1].map(|z| self.stretch(z, self.area.columns()).array_windows());
            let cells = area.columns().zip(north.zip(here).zip(south));
            values
                .extend(cells.map(|(x, ((north, here), south))| value(Cell::new(x, z), Around([north, here, south]))));
        }
        Grid { area, values }
    }
}
