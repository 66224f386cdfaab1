//! Questions about the whole map. Each is answered when it is first asked, and the answer is kept.

mod fairness;
mod race;
mod regions;
mod second_route;
mod sight;
mod tactics;
mod territory;

use std::sync::{Arc, Mutex, PoisonError};

pub use fairness::{Measure, Standing};
pub use race::Finish;
pub use regions::{Choke, ChokeKind, Crossing, Cut, Region, Regions, WIDEST_CHOKE};
pub use sight::{RaySample, Seen, Sight};
pub use tactics::{Divide, Pair, Tactics};
pub use territory::{Base, Territory};

use crate::movement::{Movement, Route};

/// What has been worked out for one kind of unit on one version of a map.
pub struct Analysis {
    movement: Arc<Movement>,
    territory: LastAnswer<(), Territory>,
    regions: LastAnswer<u32, Regions>,
    tactics: LastAnswer<u32, Tactics>,
    gaps: LastAnswer<(), Vec<Crossing>>,
}

impl Analysis {
    pub fn new(movement: Arc<Movement>) -> Self {
        Self {
            movement,
            territory: LastAnswer::new(),
            regions: LastAnswer::new(),
            tactics: LastAnswer::new(),
            gaps: LastAnswer::new(),
        }
    }

    pub fn movement(&self) -> &Arc<Movement> {
        &self.movement
    }

    pub fn territory(&self) -> Arc<Territory> {
        self.territory.get((), || Territory::of(&self.movement))
    }

    /// A gate is a choke whoever owns it. `widest` is the limit for other chokes, in cells.
    pub fn regions(&self, widest: u32) -> Arc<Regions> {
        self.regions.get(widest, || Regions::of(&self.movement.with_gates_open(), widest))
    }

    pub fn tactics(&self, widest: u32) -> Arc<Tactics> {
        self.tactics.get(widest, || {
            let (regions, territory) = if self.movement.landscape.map.grid.is_vast() {
                (self.regions(widest), self.territory())
            } else {
                rayon::join(|| self.regions(widest), || self.territory())
            };
            Tactics::of(regions, territory)
        })
    }

    /// The cheapest route between the same cells that passes some obstacle on its other side.
    pub fn second_route(&self, best: &Route) -> Option<Route> {
        second_route::second_route(&self.movement, best, &self.gaps.get((), || regions::gaps(&self.movement)))
    }
}

/// Each answer is as large as the map, so only the latest of a kind is kept.
struct LastAnswer<Question, Answer>(Mutex<Option<(Question, Arc<Answer>)>>);

impl<Question: PartialEq, Answer> LastAnswer<Question, Answer> {
    fn new() -> Self {
        Self(Mutex::new(None))
    }

    fn get(&self, question: Question, work_out: impl FnOnce() -> Answer) -> Arc<Answer> {
        let last = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((asked, answer)) = &*last()
            && *asked == question
        {
            return answer.clone();
        }
        // With the lock let go: a pool thread that waited for it could be the one that the work needs.
        let answer = Arc::new(work_out());
        *last() = Some((question, answer.clone()));
        answer
    }
}
