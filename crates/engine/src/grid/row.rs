//! The spans of one row: in order, merged, and free of overlaps.

use std::ops::Range;
use std::sync::Arc;

use super::{Rect, Span};

/// Never empty.
pub type Row<T> = Arc<[Span<T>]>;

pub fn is_same<T: PartialEq>(one: &[Span<T>], other: &[Span<T>]) -> bool {
    std::ptr::eq(one, other) || one == other
}

pub fn extent<T>(row: &[Span<T>]) -> Rect {
    Rect { east: row[row.len() - 1].to + 1, ..row[0].bounds() }
}

/// Those with a cell in `columns`.
pub fn touching<T>(row: &[Span<T>], columns: Range<i32>) -> &[Span<T>] {
    let later = &row[row.partition_point(|span| span.to < columns.start)..];
    &later[..later.partition_point(|span| span.from < columns.end)]
}

pub struct RowBuilder<T>(Vec<Span<T>>);

impl<T> Default for RowBuilder<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy + PartialEq> RowBuilder<T> {
    /// Over what is there.
    #[inline]
    pub fn paint(&mut self, stroke: Span<T>) {
        match self.0.last() {
            _ if stroke.from > stroke.to => {}
            Some(last) if stroke.from <= last.to => self.overpaint(stroke),
            _ => self.0.push(stroke),
        }
    }

    fn overpaint(&mut self, stroke: Span<T>) {
        let row = &mut self.0;
        let hit = row.partition_point(|span| span.to < stroke.from)..row.partition_point(|span| span.from <= stroke.to);
        let west = row[hit.clone()].first().map(|&span| Span { to: stroke.from - 1, ..span });
        let east = row[hit.clone()].last().map(|&span| Span { from: stroke.to + 1, ..span });
        row.splice(hit, [west, Some(stroke), east].into_iter().flatten().filter(|span| span.from <= span.to));
    }

    /// What has been painted, if anything. It can then be used for another row.
    pub fn take(&mut self) -> Option<Row<T>> {
        self.0.dedup_by(|next, last| {
            let continues = (last.to + 1, last.value) == (next.from, next.value);
            if continues {
                last.to = next.to;
            }
            continues
        });
        let row = (!self.0.is_empty()).then(|| Row::from(&self.0[..]));
        self.0.clear();
        row
    }
}
