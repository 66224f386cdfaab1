//! The cheapest way to a goal, by A*. It touches only the ground that it looks at, so a short way is found quickly on any map.

use std::cmp::Reverse;

use radix_heap::RadixHeapMap;

use super::Movement;
use super::tariff::Tariff;
use crate::grid::{Cell, CellSet, Direction, Directions, Rect, SparseGrid};

#[derive(Clone, Copy)]
struct Node {
    /// From a start, in tile sizes.
    cost: f64,
    /// Looked up when the search first comes to it.
    tariff: Option<Tariff>,
    /// Towards the cell that the search came from.
    home: Option<Direction>,
    /// The exits that are not, or no longer, to be tried.
    closed: Directions,
    is_goal: bool,
}

const UNSEEN: Node =
    Node { cost: f64::INFINITY, tariff: None, home: None, closed: Directions::empty(), is_goal: false };

/// Rounds so that sums are exact. Open ground has countless ways of one cost, and the search follows just one of them only if
/// they tie exactly.
fn exact(cost: f64) -> f64 {
    /// Adding this leaves 30 bits after the point.
    const LARGE: f64 = (1 << 22) as f64;
    cost + LARGE - LARGE
}

/// The cells to go on from, by the least that a way through each can cost. Of those that tie, the last comes first.
#[derive(Default)]
struct Frontier(RadixHeapMap<Reverse<u64>, Cell>);

impl Frontier {
    #[inline]
    fn push(&mut self, estimate: f64, cell: Cell) {
        // The bits sort as the number does. Only with absurd costs can rounding make it less than the last one taken.
        let least = self.0.top().map_or(0, |Reverse(bits)| bits);
        self.0.push(Reverse(estimate.to_bits().max(least)), cell);
    }

    #[inline]
    fn pop(&mut self) -> Option<Cell> {
        Some(self.0.pop()?.1)
    }
}

impl Movement {
    /// The cells of the cheapest way from any start to any goal. No way leads on from a cell that is `shut`.
    pub(super) fn cheapest_way(&self, starts: &[Cell], goals: &[Cell], shut: &CellSet) -> Option<Vec<Cell>> {
        let area = self.landscape.area();
        let mut nodes = SparseGrid::filled(area, UNSEEN);
        for cell in shut.grown().within(area).cells() {
            // Nor may a diagonal step slip between two of them.
            let slipping = Directions::matching(|way| shut.contains(cell.step(way))).diagonals_beside();
            nodes.at(cell).closed = if shut.contains(cell) { Directions::all() } else { slipping };
        }
        let mut target = Rect::EMPTY;
        for &goal in goals.iter().filter(|&&goal| self.can_stand(goal)) {
            nodes.at(goal).is_goal = true;
            target = target.union(Rect::of(goal));
        }
        let [straight, diagonal] =
            [Direction::East, Direction::SouthEast].map(|way| exact(way.length() * self.prices.least));
        let least_left = |cell: Cell| {
            let nearest = target.nearest(cell);
            let [across, along] = [nearest.x.abs_diff(cell.x), nearest.z.abs_diff(cell.z)];
            f64::from(across.min(along)) * diagonal + f64::from(across.abs_diff(along)) * straight
        };
        let mut frontier = Frontier::default();
        for &start in starts.iter().filter(|&&start| self.can_stand(start) && !target.is_empty()) {
            nodes.at(start).cost = 0.0;
            frontier.push(least_left(start), start);
        }
        while let Some(cell) = frontier.pop() {
            let here = nodes.at(cell);
            let Node { cost, closed, is_goal, .. } = *here;
            here.closed = Directions::all();
            if is_goal {
                let mut way: Vec<Cell> =
                    std::iter::successors(Some(cell), |&cell| Some(cell.step(nodes.at(cell).home?))).collect();
                way.reverse();
                return Some(way);
            }
            if closed == Directions::all() {
                continue;
            }
            let uphill = self.landscape.surface[cell].uphill;
            let mut ways = self.exits[cell] - closed;
            // Most neighbours are as cheap already, and those on the same page are ruled out without a branch for each.
            if let Some(around) = nodes.around(cell) {
                ways &= Directions::matching(|way| around.towards(way).cost > cost + straight);
            }
            for way in ways.each() {
                let next = cell.step(way);
                let node = nodes.at(next);
                if node.cost <= cost + straight {
                    continue;
                }
                let tariff = *node.tariff.get_or_insert_with(|| self.tariff(next));
                let total = cost + exact(way.length() * self.prices.of(tariff, uphill.has(way)));
                if total < node.cost {
                    node.cost = total;
                    node.home = Some(way.opposite());
                    frontier.push(total + least_left(next), next);
                }
            }
        }
        None
    }
}
