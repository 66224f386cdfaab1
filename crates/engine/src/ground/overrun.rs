//! The limit on how broken up the ground may be. Each piece of it takes memory in every movement and among the regions.

use std::fmt;

use super::{Hexagram, Palette};
use crate::map::{Flag, Map};

/// Of levels, ramps, crags and flags. A run is any number of like cells side by side in a row.
const MOST_RUNS: usize = 1_000_000;

/// The runs of a map that has too many.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Overrun(usize);

impl Overrun {
    pub fn of(map: &Map, palette: &Palette) -> Option<Self> {
        let painting = map.painting.within(map.grid.area());
        let flagged: usize = Flag::ALL.into_iter().map(|flag| painting.flags[flag].span_count()).sum();
        // Few maps have so many of any kind, and then none need be looked at.
        if flagged + painting.hexagrams.span_count() <= MOST_RUNS {
            return None;
        }
        let shapes: [bool; 256] = std::array::from_fn(|king_wen| {
            Hexagram::new(king_wen as u8).is_some_and(|hexagram| palette[hexagram].shapes_ground())
        });
        let runs = flagged + painting.hexagrams.iter().filter(|span| shapes[usize::from(span.value)]).count();
        (runs > MOST_RUNS).then_some(Self(runs))
    }

    /// That of an edit's result, unless the edit makes it no worse.
    pub fn caused(before: &Map, after: &Map, palette: &Palette) -> Option<Self> {
        Self::of(after, palette).filter(|&overrun| Some(overrun) > Self::of(before, palette))
    }

    pub fn message(self) -> String {
        format!("The map has {self}, so all of them count as plain ground.")
    }
}

impl fmt::Display for Overrun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} runs of levels, ramps, crags and flags, past the limit of {MOST_RUNS}", self.0)
    }
}
