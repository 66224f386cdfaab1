use std::fmt;

use super::{Movement, Refusal};
use crate::grid::{Cell, CellSet};

/// A cheapest way between two cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// From the start to the goal, both included.
    pub cells: Vec<Cell>,
    /// The sum of its steps' costs.
    pub cost: f64,
    /// Its length on the plane, in world units.
    pub length: f64,
}

/// How near a unit gets to a goal that it cannot reach, and what stops it.
#[derive(Clone, Debug, PartialEq)]
pub struct NoRoute {
    /// The way to `nearest`.
    pub approach: Route,
    /// The reachable cell that is nearest to the goal; the start, if the unit cannot even stand there.
    pub nearest: Cell,
    /// The cell that it would step onto next.
    pub refused: Cell,
    /// Why it cannot.
    pub reason: Refusal,
}

impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { nearest, refused, reason, .. } = self;
        if nearest == refused {
            write!(f, "the start, {nearest}, is {reason}")
        } else {
            write!(f, "it gets as near as {nearest}; the step to {refused} is {reason}")
        }
    }
}

impl std::error::Error for NoRoute {}

impl Movement {
    /// An exactly cheapest route.
    pub fn route(&self, start: Cell, goal: Cell) -> Result<Route, NoRoute> {
        if !self.can_stand(start) {
            let approach = Route { cells: vec![start], cost: 0.0, length: 0.0 };
            return Err(NoRoute { approach, nearest: start, refused: start, reason: self.why_not_stand(start) });
        }
        if let Some(route) = self.straight_route(start, goal) {
            return Ok(route);
        }
        let way_to =
            |end: Cell| self.route_between(&[start], &[end], &CellSet::default()).expect("its island can be reached");
        let own = self.islands.of(start);
        if self.islands.of(goal).is_some_and(|island| own == Some(island) || self.islands.led_to(own).contains(&island))
        {
            return Ok(way_to(goal));
        }
        let from_goal = |cell: &Cell| {
            (i128::from(cell.x) - i128::from(goal.x)).pow(2) + (i128::from(cell.z) - i128::from(goal.z)).pow(2)
        };
        let nearest = self
            .reachable_from(start)
            .iter()
            .map(|span| span.bounds().nearest(goal))
            .min_by_key(from_goal)
            .unwrap_or(start);
        // A step to a side says more than a diagonal, which would only be refused for its corner.
        let refused = nearest.sides().into_iter().min_by_key(from_goal).unwrap_or(goal);
        let reason = self.step(nearest, refused).err().unwrap_or(Refusal::OutOfBounds);
        Err(NoRoute { approach: way_to(nearest), nearest, refused, reason })
    }

    /// With no search, since it needs no costs.
    #[doc(hidden)]
    pub fn reachable_from(&self, start: Cell) -> CellSet {
        let islands = self.islands.led_to(self.islands.of(start));
        self.islands.cells_of(|island| islands.contains(&island))
    }

    /// The straight line, if every step of it is as cheap as a step can be. Most short routes need no search.
    fn straight_route(&self, start: Cell, goal: Cell) -> Option<Route> {
        let line = self.can_stand(goal).then(|| start.line_to(goal))?;
        let mut cells = Vec::with_capacity(1 + start.x.abs_diff(goal.x).max(start.z.abs_diff(goal.z)) as usize);
        let mut cost = 0.0;
        for cell in line {
            if let Some(&last) = cells.last() {
                let way = Cell::direction_to(last, cell).filter(|&way| self.exits(last).has(way))?;
                cost += way.length() * Some(self.step_price(last, way)).filter(|&price| price <= self.prices.least)?;
            }
            cells.push(cell);
        }
        Some(self.route_over(cells, cost * self.landscape.map.grid.tile))
    }

    /// The cheapest route from any start to any goal that keeps off the cells that are `shut`.
    pub(crate) fn route_between(&self, starts: &[Cell], goals: &[Cell], shut: &CellSet) -> Option<Route> {
        let cells = self.cheapest_way(starts, goals, shut)?;
        let cost = cells.windows(2).filter_map(|step| {
            let way = step[0].direction_to(step[1])?;
            Some(way.length() * self.step_price(step[0], way))
        });
        let cost = cost.fold(0.0, |sum, step| sum + step) * self.landscape.map.grid.tile;
        Some(self.route_over(cells, cost))
    }

    pub(crate) fn route_over(&self, cells: Vec<Cell>, cost: f64) -> Route {
        let steps = cells.windows(2).filter_map(|step| step[0].direction_to(step[1]));
        let length = steps.fold(0.0, |sum, way| sum + way.length());
        Route { cells, cost, length: length * self.landscape.map.grid.tile }
    }
}
