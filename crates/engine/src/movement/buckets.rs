//! The cells that a search of the whole map has still to go on from.
//!
//! No step costs less than 1, so cells whose costs have the same whole part cannot improve one another. They go in one
//! bucket and are taken in any order: exact, and with no heap.

use std::collections::BTreeMap;

/// How many buckets of one block are gone through before those of the next.
const BAND: usize = 16;

/// Cells by their place in a grid. A block that runs ahead of its neighbour may have to try some of them again, which
/// changes no cost, but may change which of two equal ways is kept.
pub struct Buckets {
    /// Where the present band of costs begins.
    floor: f64,
    present: [Vec<u32>; BAND],
    /// By band, and then by block.
    later: BTreeMap<(u64, [u32; 2]), Vec<Waiting>>,
    grid_width: u32,
    block_side: u32,
}

struct Waiting {
    cell: u32,
    bucket: u8,
}

impl Buckets {
    pub fn new(grid_width: u32, block_side: u32) -> Self {
        Self { floor: 0.0, present: Default::default(), later: BTreeMap::new(), grid_width, block_side }
    }

    /// `waiting_at` is the cost with which it is in a bucket already, or infinite.
    #[inline]
    pub fn add(&mut self, cell: usize, cost: f64, waiting_at: f64) {
        let bucket = (cost - self.floor) as u32;
        match self.present.get_mut(bucket as usize) {
            _ if waiting_at < self.floor + f64::from(bucket) + 1.0 => {}
            Some(bucket) => bucket.push(cell as u32),
            None => self.add_for_later(cell, cost),
        }
    }

    /// In the turn of its own block.
    pub fn add_for_later(&mut self, cell: usize, cost: f64) {
        let (cell, whole) = (cell as u32, cost as u64);
        let block = [cell / self.grid_width, cell % self.grid_width].map(|along| along / self.block_side);
        let waiting = Waiting { cell, bucket: (whole % BAND as u64) as u8 };
        self.later.entry((whole / BAND as u64, block)).or_default().push(waiting);
    }

    /// Puts the next bucket in place of an `empty` one. Returns whether there was any.
    pub fn take_next(&mut self, empty: &mut Vec<u32>) -> bool {
        if self.present.iter().all(Vec::is_empty)
            && let Some(((band, _), cells)) = self.later.pop_first()
        {
            self.floor = (band * BAND as u64) as f64;
            for Waiting { cell, bucket } in cells {
                self.present[usize::from(bucket)].push(cell);
            }
        }
        self.present.iter_mut().find(|bucket| !bucket.is_empty()).map(|bucket| std::mem::swap(bucket, empty)).is_some()
    }
}
