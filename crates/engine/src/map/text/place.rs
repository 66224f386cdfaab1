//! Where values stand in a text, counted so that an edit elsewhere leaves the count true.

use std::ops::Range;

/// The bytes of a text that spell something.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    start: Offset,
    end: Offset,
}

/// Up to the last edit it is counted from the start of the text, and is not negative. After that it is counted from the end.
#[derive(Clone, Copy, Debug)]
struct Offset(i32);

impl Offset {
    fn within(self, text: &str) -> usize {
        usize::try_from(self.0).unwrap_or_else(|_| text.len() - !self.0 as usize)
    }
}

impl Place {
    pub(super) const LONGEST_TEXT: usize = i32::MAX as usize;

    pub(super) fn new(span: Range<usize>, text: &str, edited_at: usize) -> Self {
        let offset = |at: usize| Offset(if at <= edited_at { at as i32 } else { !((text.len() - at) as i32) });
        Self { start: offset(span.start), end: offset(span.end) }
    }

    pub fn within(self, text: &str) -> Range<usize> {
        self.start.within(text)..self.end.within(text)
    }

    /// Whether it, and every place inside it, holds in another version of the text.
    pub(super) fn is_true_in(self, other: CommonEnds) -> bool {
        (0..=other.head as i32).contains(&self.end.0) || (0..=other.tail as i32).contains(&!self.start.0)
    }
}

/// How many bytes two texts share at their start, and of the rest at their end.
#[derive(Clone, Copy)]
pub(super) struct CommonEnds {
    pub head: usize,
    pub tail: usize,
}

impl CommonEnds {
    pub fn of(old: &str, new: &str) -> Self {
        const CHUNK: usize = 128;
        fn same<T: PartialEq>(old: impl Iterator<Item = T>, new: impl Iterator<Item = T>) -> usize {
            old.zip(new).take_while(|(old, new)| old == new).count()
        }
        let [one, other] = [old, new].map(str::as_bytes);
        let head = CHUNK * same(one.as_chunks::<CHUNK>().0.iter(), other.as_chunks::<CHUNK>().0.iter());
        let head = old.floor_char_boundary(head + same(one[head..].iter(), other[head..].iter()));
        let [one, other] = [&one[head..], &other[head..]];
        let tail = CHUNK * same(one.rchunks_exact(CHUNK), other.rchunks_exact(CHUNK));
        let tail = tail + same(one.iter().rev().skip(tail), other.iter().rev().skip(tail));
        Self { head, tail: old.len() - old.ceil_char_boundary(old.len() - tail) }
    }
}
