use std::iter::Peekable;
use std::ops::Range;

use super::row::{Row, RowBuilder, extent, is_same, touching};
use super::{Cell, DirtyRegion, Grid, Rect};
use crate::grid::OnMap;
use crate::memory;

/// Cells `from..=to` of row `z`, all with one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span<T = ()> {
    pub z: i32,
    pub from: i32,
    pub to: i32,
    pub value: T,
}

impl<T> Span<T> {
    pub fn of(cell: Cell, value: T) -> Self {
        Self { z: cell.z, from: cell.x, to: cell.x, value }
    }

    pub fn with<U>(self, value: U) -> Span<U> {
        Span { z: self.z, from: self.from, to: self.to, value }
    }

    pub fn columns(&self) -> Range<i32> {
        self.from..self.to + 1
    }

    pub fn bounds(&self) -> Rect {
        Rect { west: self.from, east: self.to + 1, north: self.z, south: self.z + 1 }
    }
}

/// Painted cells as row spans: always sorted, merged and free of overlaps, so equal paintings compare equal.
///
/// Versions of a painting share the rows that they have in common, so a dab costs only the rows that it touches.
#[derive(Clone, Debug, Eq)]
pub struct Spans<T: PartialEq>(pub(super) Vec<Row<T>>);

impl<T: PartialEq> PartialEq for Spans<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(|(own, other)| is_same(own, other))
    }
}

impl<T: PartialEq> Span<T> {
    /// Lengthens the last of `spans` if the cell comes next after it with the same value, and otherwise begins another.
    #[inline]
    pub fn add(spans: &mut Vec<Self>, cell: Cell, value: T) {
        match spans.last_mut() {
            Some(last) if (last.z, last.to + 1) == (cell.z, cell.x) && last.value == value => last.to = cell.x,
            _ => spans.push(Self::of(cell, value)),
        }
    }
}

/// Some cells, kept as spans of rows.
pub type CellSet = Spans<()>;

impl<T: PartialEq> Default for Spans<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy + PartialEq> Spans<T> {
    pub fn iter(&self) -> impl Iterator<Item = Span<T>> + '_ {
        self.rows().flatten().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self) -> usize {
        self.iter().map(|span| span.bounds().area()).sum()
    }

    pub fn span_count(&self) -> usize {
        self.rows().map(<[_]>::len).sum()
    }

    /// Before a painting of so many spans is made.
    pub fn make_room(spans: usize) {
        memory::make_room(spans * size_of::<Span<T>>());
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.iter().flat_map(|span| span.bounds().cells())
    }

    pub fn bounds(&self) -> Rect {
        self.rows().fold(Rect::EMPTY, |bounds, row| bounds.union(extent(row)))
    }

    /// The spans of each row that has any.
    pub fn rows(&self) -> impl Iterator<Item = &[Span<T>]> {
        self.0.iter().map(|row| &**row)
    }

    pub(super) fn places(&self, rows: Range<i32>) -> Range<usize> {
        let first = self.0.partition_point(|row| row[0].z < rows.start);
        first..first + self.0[first..].partition_point(|row| row[0].z < rows.end)
    }

    pub fn has_any_in(&self, rows: Range<i32>) -> bool {
        !self.places(rows).is_empty()
    }

    pub fn row(&self, z: i32) -> &[Span<T>] {
        self.0.binary_search_by_key(&z, |row| row[0].z).map_or(&[], |index| &self.0[index])
    }

    /// Whether any cell of `span` is painted.
    pub fn meets<U>(&self, span: Span<U>) -> bool {
        !touching(self.row(span.z), span.columns()).is_empty()
    }

    pub fn get(&self, cell: Cell) -> Option<T> {
        let row = self.row(cell.z);
        row.get(row.partition_point(|span| span.to < cell.x)).filter(|span| span.from <= cell.x).map(|span| span.value)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.get(cell).is_some()
    }

    /// The painted cell nearest to the middle of the painting.
    pub fn middle(&self) -> Option<Cell> {
        let centre = self.bounds().centre();
        let distance = |cell: &Cell| cell.centre().distance(centre);
        self.iter().map(|span| span.bounds().nearest(centre.cell())).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// With other values; a span for which `change` gives none is left out.
    pub fn filter_map<U: Copy + PartialEq>(&self, change: impl Fn(T) -> Option<U>) -> Spans<U> {
        Spans::<U>::make_room(self.span_count());
        let mut row = RowBuilder::default();
        let changed = |own: &[Span<T>]| {
            own.iter().filter_map(|span| Some(span.with(change(span.value)?))).for_each(|span| row.paint(span));
            row.take()
        };
        Spans(self.rows().filter_map(changed).collect())
    }

    /// Those of its cells that pass a test.
    #[inline]
    pub fn keeping(&self, is_kept: impl Fn(Cell) -> bool) -> CellSet {
        let mut spans = Vec::new();
        for span in self.iter() {
            let cells = span.columns().map(|x| Cell::new(x, span.z));
            cells.filter(|&cell| is_kept(cell)).for_each(|cell| Span::add(&mut spans, cell, ()));
        }
        spans.into_iter().collect()
    }

    pub fn within(&self, area: Rect) -> Self {
        let cut = |span: &Span<T>| Span { from: span.from.max(area.west), to: span.to.min(area.east - 1), ..*span };
        let part = |row: &Row<T>| match touching(row, area.columns()) {
            _ if area.covers(extent(row)) => Some(row.clone()),
            [] => None,
            inside => Some(inside.iter().map(cut).collect()),
        };
        Self(self.0[self.places(area.rows())].iter().filter(|_| !area.is_empty()).filter_map(part).collect())
    }

    pub fn without_rows(&self, is_dropped: impl Fn(i32) -> bool) -> Self {
        Self(self.0.iter().filter(|row| !is_dropped(row[0].z)).cloned().collect())
    }

    pub fn shifted(&self, by: Cell) -> Self {
        let shift = |&span: &Span<T>| Span { z: span.z + by.z, from: span.from + by.x, to: span.to + by.x, ..span };
        Self(self.rows().map(|row| row.iter().map(shift).collect()).collect())
    }

    pub fn painted(&self, over: &Self) -> Self {
        let mut row = RowBuilder::default();
        let both = |rows: (Option<&Row<T>>, Option<&Row<T>>)| match rows {
            (Some(own), Some(over)) => {
                own.iter().chain(over.iter()).for_each(|&span| row.paint(span));
                row.take()
            }
            (own, over) => own.or(over).cloned(),
        };
        Self(self.paired(over).filter_map(both).collect())
    }

    /// Paints or clears one cell.
    pub fn set(&mut self, cell: Cell, value: Option<T>) {
        let place = self.places(cell.z..cell.z + 1);
        let new = Self(self.0[place.clone()].to_vec()).repainted(&Spans::from_iter([Span::of(cell, value)]));
        self.0.splice(place, new.0);
    }

    /// Painted where `over` has a value, and cleared where it has `None`.
    pub fn repainted(&self, over: &Spans<Option<T>>) -> Self {
        self.erased(over).painted(&over.filter_map(|value| value))
    }

    pub fn erased<U: Copy + PartialEq>(&self, cells: &Spans<U>) -> Self {
        let mut row = RowBuilder::default();
        let rest = |rows: (Option<&Row<T>>, Option<&Row<U>>)| {
            let (Some(own), Some(holes)) = rows else { return rows.0.cloned() };
            for &span in own.iter() {
                let mut from = span.from;
                for hole in touching(holes, span.columns()) {
                    row.paint(Span { from, to: hole.from - 1, ..span });
                    from = hole.to + 1;
                }
                row.paint(Span { from, ..span });
            }
            row.take()
        };
        Self(self.paired(cells).filter_map(rest).collect())
    }

    /// Each row that either has.
    fn paired<'a, U: PartialEq>(
        &'a self,
        other: &'a Spans<U>,
    ) -> impl Iterator<Item = (Option<&'a Row<T>>, Option<&'a Row<U>>)> {
        let (mut own, mut others) = (self.0.iter().peekable(), other.0.iter().peekable());
        std::iter::from_fn(move || {
            let z = own.peek().map(|row| row[0].z).into_iter().chain(others.peek().map(|row| row[0].z)).min()?;
            Some((own.next_if(|row| row[0].z == z), others.next_if(|row| row[0].z == z)))
        })
    }

    /// In order.
    pub fn differing_rows<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = i32> {
        self.paired(other).filter_map(|rows| match rows {
            (Some(own), Some(other)) if is_same(own, other) => None,
            (own, other) => Some(own.or(other)?[0].z),
        })
    }

    /// Where two paintings differ, and one cell around.
    pub fn differences(&self, other: &Self) -> DirtyRegion {
        let mut region = DirtyRegion::default();
        for z in self.differing_rows(other) {
            let mut rows = [self.row(z), other.row(z)];
            let mut x = i32::MIN;
            // Between two places where either painting changes value, both are constant.
            while rows.iter().any(|row| !row.is_empty()) {
                let [(own, own_end), (other, other_end)] = rows.map(|row| match row.first() {
                    Some(span) if span.from <= x => (Some(span.value), span.to + 1),
                    next => (None, next.map_or(i32::MAX, |span| span.from)),
                });
                let end = own_end.min(other_end);
                if own != other {
                    region.add(Rect { west: x, east: end, north: z, south: z + 1 }.grown(1));
                }
                x = end;
                rows = rows.map(|row| &row[usize::from(row.first().is_some_and(|span| span.to < x))..]);
            }
        }
        region
    }

    /// Writes each painted cell into the part of `grid` that it covers.
    pub fn draw<U>(&self, grid: &mut Grid<U>, mut write: impl FnMut(&mut U, T)) {
        let area = grid.area();
        for span in self.0[self.places(area.rows())].iter().flat_map(|row| touching(row, area.columns())) {
            for cell in grid.stretch_mut(span.z, span.columns()).iter_mut() {
                write(cell, span.value);
            }
        }
    }

    /// As many of `spans` as come row after row.
    fn from_ordered(spans: &mut Peekable<impl Iterator<Item = Span<T>>>) -> Self {
        let mut rows = Vec::new();
        let mut row = RowBuilder::default();
        let mut z = i32::MIN;
        while let Some(span) = spans.next_if(|span| span.z >= z) {
            if span.z > z {
                rows.extend(row.take());
                z = span.z;
            }
            row.paint(span);
        }
        rows.extend(row.take());
        Self(rows)
    }
}

/// Where spans overlap, the later one wins.
impl<T: Copy + PartialEq> FromIterator<Span<T>> for Spans<T> {
    fn from_iter<I: IntoIterator<Item = Span<T>>>(spans: I) -> Self {
        let mut spans = spans.into_iter().peekable();
        let ordered = Self::from_ordered(&mut spans);
        let mut rest: Vec<Span<T>> = spans.collect();
        rest.sort_by_key(|span| span.z);
        if rest.is_empty() { ordered } else { ordered.painted(&Self::from_ordered(&mut rest.into_iter().peekable())) }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn spans_hold_what_painting_cell_by_cell_would() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut stroke = || Span {
                z: random.i32(0..3),
                from: random.i32(-4..12),
                to: random.i32(0..16),
                value: random.u8(0..2),
            };
            let strokes: Vec<Span<u8>> = (0..12).map(|_| stroke()).collect();
            let expected: BTreeMap<Cell, u8> =
                strokes.iter().flat_map(|span| span.bounds().cells().map(|cell| (cell, span.value))).collect();
            let spans: Spans<u8> = strokes.into_iter().collect();
            assert_eq!(
                spans.cells().map(|cell| (cell, spans.get(cell).unwrap())).collect::<BTreeMap<_, _>>(),
                expected
            );
            assert_eq!(spans, expected.iter().map(|(&cell, &value)| Span::of(cell, value)).collect());
        }
    }

    #[test]
    fn combining_paintings_gives_what_combining_their_cells_would() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..300 {
            let mut stroke = |_| Span {
                z: random.i32(0..5),
                from: random.i32(0..20),
                to: random.i32(0..14),
                value: random.u8(0..2),
            };
            let [one, other]: [Spans<u8>; 2] = [(); 2].map(|()| (0..14).map(&mut stroke).collect());
            let area = Rect::between(Cell::new(random.i32(0..9), 1), Cell::new(random.i32(5..15), 3));
            let of_cells = |value: &dyn Fn(Cell) -> Option<u8>| -> Spans<u8> {
                Rect::sized(20, 5).cells().filter_map(|cell| Some(Span::of(cell, value(cell)?))).collect()
            };
            assert_eq!(one.painted(&other), of_cells(&|cell| other.get(cell).or(one.get(cell))));
            assert_eq!(one.erased(&other), of_cells(&|cell| one.get(cell).filter(|_| !other.contains(cell))));
            assert_eq!(one.within(area), of_cells(&|cell| one.get(cell).filter(|_| area.contains(cell))));
            let cells = one.filter_map(|_| Some(()));
            assert_eq!(cells.grown(), cells.cells().flat_map(|cell| cell.sides()).chain(cells.cells()).collect());
            assert_eq!(
                cells.grown_across_corners(),
                cells.cells().flat_map(|cell| Rect::of(cell).grown(1).cells()).collect()
            );
            let differences = one.differences(&other);
            let mut differing = Rect::sized(20, 5).cells().filter(|&cell| one.get(cell) != other.get(cell));
            assert!(differing.all(|cell| differences.covers(Rect::of(cell).grown(1))));
        }
    }
}
