//! Sets of cells as shapes: making them, growing them, and their outlines.

use super::row::{Row, touching};
use super::{Cell, CellSet, Grid, Point, Rect, Span};

impl CellSet {
    pub fn of_rect(area: Rect) -> Self {
        area.rows().map(|z| area.row(z).as_span()).collect()
    }

    /// The cells whose centres lie within `radius` of `centre`.
    pub fn disc(centre: Point, radius: f64) -> Self {
        let chord = |z: i32| {
            let half = (radius.powi(2) - (f64::from(z) - centre.y).powi(2)).sqrt();
            (half >= 0.0).then(|| Span {
                z,
                from: (centre.x - half).ceil() as i32,
                to: (centre.x + half).floor() as i32,
                value: (),
            })
        };
        Rect::around([centre], radius).rows().filter_map(chord).collect()
    }

    pub fn of_grid<T>(grid: &Grid<T>, test: impl Fn(&T) -> bool) -> Self {
        let area = grid.area();
        let mut spans = Vec::new();
        for z in area.rows() {
            let mut from = area.west;
            for run in grid.stretch(z, area.columns()).chunk_by(|one, next| test(one) == test(next)) {
                let to = from + run.len() as i32 - 1;
                spans.extend(test(&run[0]).then_some(Span { z, from, to, value: () }));
                from = to + 1;
            }
        }
        spans.into_iter().collect()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let rows = other.0.first().zip(other.0.last()).map_or(0..0, |(first, last)| first[0].z..last[0].z + 1);
        self.0[self.places(rows)].iter().any(|own| {
            let theirs = other.row(own[0].z);
            let (few, many) = if own.len() < theirs.len() { (&**own, theirs) } else { (theirs, &**own) };
            few.iter().any(|span| !touching(many, span.columns()).is_empty())
        })
    }

    /// With every cell that shares an edge with it.
    pub fn grown(&self) -> Self {
        self.grown_with(0)
    }

    /// With every cell that shares an edge or a corner with it.
    pub fn grown_across_corners(&self) -> Self {
        self.grown_with(1)
    }

    /// A row reaches `aslant` cells beyond its ends into the rows beside it.
    fn grown_with(&self, aslant: i32) -> Self {
        let mut rows: Vec<i32> = self.rows().flat_map(|row| row[0].z - 1..=row[0].z + 1).collect();
        rows.sort_unstable();
        rows.dedup();
        let mut spans = Vec::new();
        let row = |z: i32| {
            spans.clear();
            for (from_row, reach) in [(z - 1, aslant), (z, 1), (z + 1, aslant)] {
                spans.extend(self.row(from_row).iter().map(|span| Span {
                    z,
                    from: span.from - reach,
                    to: span.to + reach,
                    value: (),
                }));
            }
            spans.sort_by_key(|span| span.from);
            spans.dedup_by(|next, last| {
                let joins = next.from <= last.to + 1;
                last.to = if joins { last.to.max(next.to) } else { last.to };
                joins
            });
            Row::from(&spans[..])
        };
        Self(rows.into_iter().map(row).collect())
    }

    /// The edges between painted and unpainted cells.
    pub fn outline(&self) -> Vec<[Point; 2]> {
        let mut edges = Vec::new();
        for (neighbour, side) in [(1, 0), (-1, 1)] {
            for span in self.erased(&self.shifted(Cell::new(0, neighbour))).iter() {
                let corners = span.bounds().corners();
                edges.push(corners.map(|corner| Point::new(corner.x, corners[side].y)));
            }
        }
        // The upright edges of the row before, by their column, so that one can be lengthened.
        let mut above: Vec<(i32, usize)> = Vec::new();
        for row in self.rows() {
            let [north, south] = row[0].bounds().corners().map(|corner| corner.y);
            let mut upright = |x: i32| {
                let foot = |y| Point::new(f64::from(x) - 0.5, y);
                let found = above.binary_search_by_key(&x, |&(x, _)| x).ok().map(|place| above[place].1);
                let index = found.filter(|&index| edges[index][1].y == north).unwrap_or_else(|| {
                    edges.push([foot(north); 2]);
                    edges.len() - 1
                });
                edges[index][1] = foot(south);
                (x, index)
            };
            above = row.iter().flat_map(|span| [span.from, span.to + 1]).map(&mut upright).collect();
        }
        edges
    }
}

/// The union.
impl FromIterator<CellSet> for CellSet {
    fn from_iter<I: IntoIterator<Item = CellSet>>(sets: I) -> Self {
        let rows: Vec<Row<()>> = sets.into_iter().flat_map(|set| set.0).collect();
        rows.iter().flat_map(|row| row.iter().copied()).collect()
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().map(|cell| Span::of(cell, ())).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outline_has_one_edge_for_each_straight_stretch() {
        let rect = |west, north, east, south| CellSet::of_rect(Rect { west, north, east, south });
        let edges = rect(0, 0, 2, 5).painted(&rect(0, 3, 6, 5)).painted(&rect(0, 7, 2, 8)).outline();
        assert_eq!((edges.len(), edges.iter().map(|[from, to]| from.distance(*to)).sum::<f64>()), (10, 28.0));
    }
}
