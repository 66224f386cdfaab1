//! The players' race for every cell. Their searches are folded into it one by one, since all would not fit in memory.

use rayon::prelude::*;

use crate::grid::{Cell, CellSet, Grid, Rect, Span, Spans};
use crate::movement::Reach;

/// More than any game has. Each one costs a search of the whole map.
pub const MOST_PLAYERS: usize = u16::BITS as usize;
/// Costs that differ by less than this share are a rounding apart.
const TIE: f64 = 1e-9;
/// A lead of less than this share of the runner-up's cost is a dead heat.
const LEAST_LEAD: f64 = 0.03;

/// How a race ends on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish<Runner> {
    First(Runner),
    DeadHeat,
}

#[derive(Clone, Copy)]
#[repr(Rust, packed(2))]
struct Claim {
    least: f64,
    runner_up: f32,
    /// A bit for each runner that ties for first.
    tied: u16,
}

impl Claim {
    #[inline]
    fn enter(&mut self, runner: usize, cost: f64) {
        let (least, other) = if cost < self.least { (cost, self.least) } else { (self.least, cost) };
        if other <= least * (1.0 + TIE) {
            self.tied |= 1 << runner;
        } else if cost < self.least {
            self.tied = 1 << runner;
        }
        self.runner_up = self.runner_up.min(other as f32);
        self.least = least;
    }

    #[inline]
    fn finish(self) -> Option<Finish<usize>> {
        let is_close = self.least > (1.0 - LEAST_LEAD) * f64::from(self.runner_up).max(TIE);
        (self.tied != 0)
            .then(|| if is_close { Finish::DeadHeat } else { Finish::First(self.tied.trailing_zeros() as usize) })
    }
}

/// The runners are numbered as they enter.
pub struct Race {
    claims: Grid<Claim>,
    runners: usize,
}

impl Race {
    pub fn over(area: Rect) -> Self {
        Self {
            claims: Grid::filled(area, Claim { least: f64::INFINITY, runner_up: f32::INFINITY, tied: 0 }),
            runners: 0,
        }
    }

    pub fn enter(&mut self, reaches: &[Reach]) {
        self.claims.par_rows(self.claims.area()).for_each(|(first, row)| {
            for (runner, reach) in (self.runners..).zip(reaches) {
                let reached = row.iter_mut().zip(reach.costs_in_row(first.z)).filter(|(_, cost)| cost.is_finite());
                reached.for_each(|(claim, cost)| claim.enter(runner, cost));
            }
        });
        self.runners += reaches.len();
    }

    pub fn finishes(&self) -> Spans<Finish<usize>> {
        let area = self.claims.area();
        let of_row = |z: i32| {
            let mut spans = Vec::new();
            for (x, claim) in area.columns().zip(self.claims.stretch(z, area.columns())) {
                if let Some(finish) = claim.finish() {
                    Span::add(&mut spans, Cell::new(x, z), finish);
                }
            }
            spans
        };
        area.rows().into_par_iter().map(of_row).collect::<Vec<_>>().into_iter().flatten().collect()
    }

    /// The share of `ground` that each runner reaches first. Those who tie for a cell divide it.
    pub fn shares(&self, ground: &CellSet) -> Vec<f64> {
        let of_row = |row: &[Span]| {
            let mut shares = [0.0; MOST_PLAYERS];
            let claims = row.iter().map(|span| self.claims.stretch(span.z, span.columns()));
            for alike in claims.flat_map(|claims| claims.chunk_by(|one, next| one.tied == next.tied)) {
                let tied = alike[0].tied;
                for (_, share) in shares.iter_mut().enumerate().filter(|(runner, _)| tied >> runner & 1 == 1) {
                    *share += alike.len() as f64 / f64::from(tied.count_ones());
                }
            }
            shares
        };
        let rows: Vec<_> = Vec::from_iter(ground.rows()).into_par_iter().map(of_row).collect();
        let cells = ground.count().max(1) as f64;
        (0..self.runners).map(|runner| rows.iter().fold(0.0, |sum, row| sum + row[runner]) / cells).collect()
    }
}
