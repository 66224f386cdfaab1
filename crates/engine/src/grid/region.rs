use super::Rect;

/// The part of a map that an edit touched: a few rectangles that do not overlap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DirtyRegion(Vec<Rect>);

/// Beyond this many, telling rectangles apart costs more than redoing the ground between them.
const MOST_RECTS: usize = 512;

impl DirtyRegion {
    pub fn add(&mut self, mut rect: Rect) {
        if rect.is_empty() || self.covers(rect) {
            return;
        }
        while let Some(index) = self.0.iter().position(|other| other.overlaps(rect)) {
            rect = rect.union(self.0.swap_remove(index));
        }
        self.0.push(rect);
        if self.0.len() > MOST_RECTS {
            self.0 = vec![self.bounds()];
        }
    }

    /// Adds the bounds of whatever is in one of two lists and not at the same place in the other.
    pub fn add_differences<T: PartialEq>(&mut self, old: &[T], new: &[T], bounds: impl Fn(&T) -> Rect) {
        let same_tail = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
        let old = &old[..old.len() - same_tail];
        let new = &new[..new.len() - same_tail];
        for index in 0..old.len().max(new.len()) {
            if old.get(index) != new.get(index) {
                self.extend(old.get(index).into_iter().chain(new.get(index)).map(&bounds));
            }
        }
    }

    pub fn rects(&self) -> impl Iterator<Item = Rect> + '_ {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bounds(&self) -> Rect {
        self.rects().fold(Rect::EMPTY, Rect::union)
    }

    pub fn covers(&self, rect: Rect) -> bool {
        self.rects().any(|own| own.covers(rect))
    }

    pub fn overlaps(&self, rect: Rect) -> bool {
        self.rects().any(|own| own.overlaps(rect))
    }

    pub fn grown(&self, by: i32) -> Self {
        self.rects().map(|rect| rect.grown(by)).collect()
    }

    pub fn within(&self, area: Rect) -> Self {
        self.rects().map(|rect| rect.intersection(area)).collect()
    }
}

impl From<Rect> for DirtyRegion {
    fn from(rect: Rect) -> Self {
        [rect].into_iter().collect()
    }
}

impl Extend<Rect> for DirtyRegion {
    fn extend<I: IntoIterator<Item = Rect>>(&mut self, rects: I) {
        for rect in rects {
            self.add(rect);
        }
    }
}

impl FromIterator<Rect> for DirtyRegion {
    fn from_iter<I: IntoIterator<Item = Rect>>(rects: I) -> Self {
        let mut region = Self::default();
        region.extend(rects);
        region
    }
}
