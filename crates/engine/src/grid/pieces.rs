//! The parts of a painting that hang together.

use petgraph::unionfind::UnionFind;

use super::row::touching;
use super::{Span, Spans};

impl<T: Copy + PartialEq> Spans<T> {
    /// The pieces that hang together across edges and share a value.
    pub fn pieces(&self) -> impl Iterator<Item = Self> + use<T> {
        self.pieces_within(0)
    }

    /// The same, where a shared corner is enough.
    pub fn pieces_across_corners(&self) -> impl Iterator<Item = Self> + use<T> {
        self.pieces_within(1)
    }

    /// Spans of two rows hang together if their columns come within `reach` of one another.
    fn pieces_within(&self, reach: i32) -> impl Iterator<Item = Self> + use<T> {
        let mut joined = UnionFind::<u32>::new(self.span_count());
        // Each row, with the number of spans before it.
        let mut starts: Vec<(u32, i32)> = Vec::new();
        let mut above: &[Span<T>] = &[];
        let mut count = 0;
        for row in self.rows() {
            for (index, span) in
                (count..).zip(row).filter(|_| above.first().is_some_and(|first| first.z + 1 == row[0].z))
            {
                let later = &above[above.partition_point(|other| other.to < span.from - reach)..];
                let near = (count - later.len() as u32..).zip(touching(later, span.from - reach..span.to + 1 + reach));
                for (other, _) in near.filter(|(_, other)| other.value == span.value) {
                    joined.union(index, other);
                }
            }
            starts.push((count, row[0].z));
            count += row.len() as u32;
            above = row;
        }
        let mut order: Vec<(u32, u32)> = joined.into_labeling().into_iter().zip(0..).collect();
        order.sort_unstable();
        let whole = self.clone();
        let span = move |index: u32| {
            let (start, z) = starts[starts.partition_point(|&(start, _)| start <= index) - 1];
            whole.row(z)[(index - start) as usize]
        };
        // Each is made only when it is asked for: noisy ground has millions.
        let mut order = order.into_iter().peekable();
        std::iter::from_fn(move || {
            let &(piece, _) = order.peek()?;
            let own = std::iter::from_fn(|| order.next_if(|&(other, _)| other == piece));
            Some(own.map(|(_, index)| span(index)).collect())
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::grid::{Cell, CellSet};

    #[test]
    fn pieces_join_across_edges_and_not_corners() {
        let cells: CellSet = [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0), (3, 2), (3, 4)]
            .map(|(x, z)| Cell::new(x, z))
            .into_iter()
            .collect();
        let sizes = |pieces: Vec<CellSet>| pieces.iter().map(CellSet::count).collect::<Vec<_>>();
        assert_eq!(sizes(cells.pieces().collect()), [5, 1, 1]);
        assert_eq!(sizes(cells.pieces_across_corners().collect()), [6, 1]);
    }
}
