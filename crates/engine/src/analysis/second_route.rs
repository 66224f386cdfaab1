//! The best route that is really another one, and not the best with a kink in it.

use std::collections::HashSet;

use crate::analysis::Crossing;
use crate::grid::Cell;
use crate::movement::{Movement, Route};

/// The cheapest route between the ends of `best` that goes round some obstacle on its other side, which is to say that
/// it crosses one of the `gaps` between obstacles that `best` does not.
pub(super) fn second_route(movement: &Movement, best: &Route, gaps: &[Crossing]) -> Option<Route> {
    let (reach, flow) = rayon::join(
        || best.cells.first().map(|&start| movement.reach(start)),
        || best.cells.last().map(|&goal| movement.flow(goal)),
    );
    let (reach, flow) = reach.zip(flow)?;
    let cheapest_on = |&gap: &Crossing| {
        let costs = gap.cells().filter_map(|cell| Some((reach.cost(cell)? + flow.cost(cell)?, cell, gap)));
        costs.min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let mut detours: Vec<(f64, Cell, Crossing)> = gaps.iter().filter_map(cheapest_on).collect();
    detours.sort_by(|a, b| a.0.total_cmp(&b.0));
    detours.into_iter().find_map(|(cost, via, gap)| {
        let mut cells = reach.way_to(via);
        cells.extend(std::iter::successors(Some(via), |&cell| Some(cell.step(flow.direction(cell)?))).skip(1));
        let is_loopless = || cells.iter().collect::<HashSet<_>>().len() == cells.len();
        let is_another = gap.is_crossed_by(&cells) && !gap.is_crossed_by(&best.cells) && is_loopless();
        is_another.then(|| movement.route_over(cells, cost))
    })
}
