//! The open cells of a row, and the steps between them and the next row. Noisy ground has millions, so they are small.

use std::ops::Range;
use std::sync::Arc;

use super::footing::Footing;
use crate::grid::{Direction, Directions};

/// Cells of one row that a unit can walk along both ways.
#[derive(Clone, Copy)]
pub struct Run {
    start: u16,
    end: u16,
}

impl Run {
    #[inline]
    pub fn columns(self) -> Range<i32> {
        self.start.into()..self.end.into()
    }
}

/// Steps between a run and a later one: the next in its row, or one in the row below.
#[derive(Clone, Copy)]
pub struct Link {
    pub run: u16,
    /// Counted from the start of the same row, on into the next.
    pub later: u16,
    pub forward: bool,
    pub back: bool,
}

pub fn runs_of(footing: &[Footing], exits: &[Directions]) -> Arc<[Run]> {
    let goes_on =
        |x: usize| exits[x - 1].has(Direction::East) && exits[x].has(Direction::West) && footing[x].can_stand();
    let mut runs = Vec::new();
    let mut end = 0;
    while let Some(start) = (end..footing.len()).find(|&x| footing[x].can_stand()) {
        end = (start + 1..footing.len()).find(|&x| !goes_on(x)).unwrap_or(footing.len());
        runs.push(Run { start: start as u16, end: end as u16 });
    }
    runs.into()
}

pub fn links_of(runs: &[Run], below: &[Run], exits: &[Directions], exits_below: &[Directions]) -> Arc<[Link]> {
    /// Whether any cell of `from` can step into `to` by one of three ways, listed from west to east.
    fn leads(from: Run, to: Run, exits: &[Directions], ways: [Direction; 3]) -> bool {
        let (from, to) = (from.columns(), to.columns());
        let by = |(way, east): (Direction, i32)| {
            (from.start.max(to.start - east)..from.end.min(to.end - east)).any(|x| exits[x as usize].has(way))
        };
        [(ways[1], 0), (ways[0], -1), (ways[2], 1)].into_iter().any(by)
    }
    use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
    let mut links = Vec::new();
    for (index, &run) in runs.iter().enumerate() {
        let mut link = |later: usize, forward: bool, back: bool| {
            links.extend((forward || back).then_some(Link { run: index as u16, later: later as u16, forward, back }));
        };
        if runs.get(index + 1).is_some_and(|next| next.start == run.end) {
            let next = usize::from(run.end);
            link(index + 1, exits[next - 1].has(East), exits[next].has(West));
        }
        let first = below.partition_point(|other| other.end < run.start);
        for (lower, &other) in (first..).zip(&below[first..]).take_while(|(_, other)| other.start <= run.end) {
            let down = leads(run, other, exits, [SouthWest, South, SouthEast]);
            link(runs.len() + lower, down, leads(other, run, exits_below, [NorthWest, North, NorthEast]));
        }
    }
    links.into()
}
