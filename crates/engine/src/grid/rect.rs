use std::ops::Range;

use super::{Cell, Point, Span};

/// A rectangle of cells. `east` and `south` are one past its last column and row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub west: i32,
    pub north: i32,
    pub east: i32,
    pub south: i32,
}

/// Far beyond any map, yet small enough that growing and measuring a rectangle cannot overflow.
const HORIZON: f64 = (1 << 28) as f64;

impl Rect {
    pub const EMPTY: Self = Self::sized(0, 0);

    #[inline]
    pub const fn sized(width: i32, depth: i32) -> Self {
        Self { west: 0, north: 0, east: width, south: depth }
    }

    /// From one corner cell to the opposite one, both included.
    #[inline]
    pub fn between(one: Cell, other: Cell) -> Self {
        Self::around([one.centre(), other.centre()], 0.0)
    }

    #[inline]
    pub fn of(cell: Cell) -> Self {
        Self::between(cell, cell)
    }

    /// The box of the points, grown by `reach` and rounded outwards to whole cells.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Point>, reach: f64) -> Self {
        let whole = |value: f64| value.clamp(-HORIZON, HORIZON) as i32;
        points.into_iter().fold(Self::EMPTY, |bounds, point| {
            bounds.union(Self {
                west: whole((point.x - reach).floor()),
                north: whole((point.y - reach).floor()),
                east: whole((point.x + reach).ceil()) + 1,
                south: whole((point.y + reach).ceil()) + 1,
            })
        })
    }

    #[inline]
    pub fn width(self) -> i32 {
        (self.east - self.west).max(0)
    }

    #[inline]
    pub fn depth(self) -> i32 {
        (self.south - self.north).max(0)
    }

    #[inline]
    pub fn area(self) -> usize {
        self.width() as usize * self.depth() as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.west >= self.east || self.north >= self.south
    }

    #[inline]
    pub fn first(self) -> Cell {
        Cell::new(self.west, self.north)
    }

    #[inline]
    pub fn last(self) -> Cell {
        Cell::new(self.east - 1, self.south - 1)
    }

    #[inline]
    pub fn centre(self) -> Point {
        self.first().centre().midpoint(self.last().centre())
    }

    /// The north-west and south-east corners of its outline.
    #[inline]
    pub fn corners(self) -> [Point; 2] {
        [self.first().centre() - 0.5, self.last().centre() + 0.5]
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.columns().contains(&cell.x) && self.rows().contains(&cell.z)
    }

    #[inline]
    pub fn covers(self, other: Self) -> bool {
        other.is_empty() || self.intersection(other) == other
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The cell of this rectangle that is nearest to `cell`.
    #[inline]
    pub fn nearest(self, cell: Cell) -> Cell {
        Cell::new(cell.x.min(self.east - 1).max(self.west), cell.z.min(self.south - 1).max(self.north))
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let shared = Self {
            west: self.west.max(other.west),
            north: self.north.max(other.north),
            east: self.east.min(other.east),
            south: self.south.min(other.south),
        };
        if shared.is_empty() { Self::EMPTY } else { shared }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self {
                west: self.west.min(other.west),
                north: self.north.min(other.north),
                east: self.east.max(other.east),
                south: self.south.max(other.south),
            },
        }
    }

    #[inline]
    pub fn grown(self, by: i32) -> Self {
        if self.is_empty() {
            return self;
        }
        Self { west: self.west - by, north: self.north - by, east: self.east + by, south: self.south + by }
    }

    #[inline]
    pub fn columns(self) -> Range<i32> {
        self.west..self.east
    }

    #[inline]
    pub fn rows(self) -> Range<i32> {
        self.north..self.south
    }

    /// Row `z`, as wide as this rectangle.
    #[inline]
    pub fn row(self, z: i32) -> Self {
        Self { north: z, south: z + 1, ..self }
    }

    /// Its first row.
    #[inline]
    pub fn as_span(self) -> Span {
        Span { z: self.north, from: self.west, to: self.east - 1, value: () }
    }

    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.rows().flat_map(move |z| self.columns().map(move |x| Cell::new(x, z)))
    }

    /// This rectangle cut into strips of at most `rows` rows.
    #[inline]
    pub fn strips(self, rows: i32) -> impl Iterator<Item = Rect> {
        self.rows().step_by(rows as usize).map(move |north| Self { north, south: self.south.min(north + rows), ..self })
    }

    /// Where `cell` comes in row-by-row order.
    #[inline]
    pub fn index_of(self, cell: Cell) -> Option<usize> {
        self.contains(cell)
            .then(|| (cell.z - self.north) as usize * self.width() as usize + (cell.x - self.west) as usize)
    }
}
