//! Finding the narrow places of open ground.
//!
//! The cells are swept from the roomiest to the tightest, so that each open space grows outwards as a *basin*. A cell
//! that touches swept ground on two separate sides is a *neck*, with an obstacle to its left and another to its right.

use std::collections::{BTreeSet, HashMap};

use petgraph::unionfind::UnionFind;
use rayon::iter::{IntoParallelIterator, ParallelIterator};
use rayon::prelude::ParallelSliceMut;

use super::hub::Hub;
use crate::analysis::Crossing;
use crate::grid::{Cell, CellSet, Direction, Directions, Grid, Segment, distances};
use crate::interruption::checkpoint;
use crate::memory::make_room;

/// Open ground is clearly wider than a choke if it is this many times as wide, and by this many cells.
const CLEARLY_WIDER: f32 = 1.5;
const LEAST_DIFFERENCE: f32 = 4.0;

/// The necks no wider than about `widest`, between ground that is clearly wider on both sides, or that is on the two
/// sides of a gate. `gates` has the cells just before and behind each.
pub(super) fn narrows(solid: &Grid<bool>, hub: Hub, widest: u32, gates: &[[Cell; 2]]) -> Vec<Crossing> {
    let width = |clearance: f32| 2.0 * clearance - 1.0;
    let wide_enough = |neck: f32| (CLEARLY_WIDER * neck).max(neck + LEAST_DIFFERENCE);
    // Clearance tells a width only to within a cell.
    let widest = widest as f32 + 1.0;
    let is_choke = |meeting: &Meeting| {
        let neck = width(meeting.clearance);
        !meeting.is_one_basin
            && neck <= widest
            && (meeting.goes_round_a_gate || width(meeting.lesser_peak) >= wide_enough(neck))
    };
    let is_solid = |cell: Cell| solid.get(cell).is_none_or(|&is_solid| is_solid);
    let shortest = |(neck, line): (Cell, Crossing)| {
        let reach = line.segment().length() as i32 / 2 + 2;
        // Clearance changes little along a wide gap, so the neck may lie some way from its narrowest line.
        let passes_neck = |other: Segment| other.distance(neck.centre()) <= 1.0 + line.segment().length().sqrt();
        line.tightened(reach, hub, is_solid, passes_neck).centred(hub, is_solid)
    };
    Sweep::new(solid, hub, wide_enough(widest) / 2.0 + 1.0)
        .with_gates(gates)
        .necks(is_choke)
        .into_par_iter()
        .map(shortest)
        .collect()
}

/// Every neck.
pub(super) fn gaps(solid: &Grid<bool>, hub: Hub) -> Vec<Crossing> {
    Sweep::new(solid, hub, f32::INFINITY).necks(|_| true).into_iter().map(|(_, line)| line).collect()
}

/// Two basins at the cell where they meet.
struct Meeting {
    /// The distance to the nearest obstacle.
    clearance: f32,
    /// The greatest clearance in the tighter basin.
    lesser_peak: f32,
    is_one_basin: bool,
    /// Whether one basin is before a gate, and the other behind it.
    goes_round_a_gate: bool,
}

/// A cell's place in the sweep.
type Turn = u32;
const SOLID: Turn = Turn::MAX;

struct Sweep {
    hub: Hub,
    clearance: Grid<f32>,
    turns: Grid<Turn>,
    order: Vec<Cell>,
    /// Of each turn that has been taken.
    basins: Vec<u32>,
    merged: UnionFind<u32>,
    /// The greatest clearance in each basin.
    peaks: Vec<f32>,
    /// For a basin, by the turn at which it begins: the gates that it lies beside, each with which side.
    gate_sides: HashMap<Turn, BTreeSet<(usize, bool)>>,
    /// The turn at which each basin begins.
    first_turns: Vec<Turn>,
}

impl Sweep {
    /// Each piece of ground with a clearance of `roomy` or more takes a single turn, and is a basin from the start.
    fn new(solid: &Grid<bool>, hub: Hub, roomy: f32) -> Self {
        let clearance = distances(solid, |&is_solid| is_solid);
        let mut turns = Grid::filled(solid.area(), SOLID);
        let plains: Vec<CellSet> = CellSet::of_grid(&clearance, |&clearance| clearance >= roomy).pieces().collect();
        for (turn, plain) in (0..).zip(&plains) {
            plain.draw(&mut turns, |own, ()| *own = turn);
        }
        let tight = CellSet::of_grid(&clearance, |&clearance| 0.0 < clearance && clearance < roomy);
        let rank = |cell: Cell| {
            let [far, near] = hub.distance(cell.centre()).map(u64::from);
            (u64::from(!clearance[cell].to_bits()) << 32 | far << 16 | near, cell)
        };
        make_room(tight.count() * size_of::<(u64, Cell)>());
        let mut ranked = Vec::with_capacity(tight.count());
        ranked.extend(tight.cells().map(rank));
        ranked.par_sort_unstable_by_key(|&(rank, _)| rank);
        let mut order: Vec<Cell> = ranked.into_iter().map(|(_, cell)| cell).collect();
        order.shrink_to_fit();
        let count = plains.len();
        for (turn, &cell) in (count as Turn..).zip(&order) {
            turns[cell] = turn;
        }
        let basins: Vec<u32> = (0..count as u32).collect();
        let (first_turns, merged, peaks) = (basins.clone(), UnionFind::new(count), vec![roomy; count]);
        Self { hub, clearance, turns, order, basins, merged, peaks, gate_sides: HashMap::new(), first_turns }
    }

    fn with_gates(mut self, gates: &[[Cell; 2]]) -> Self {
        let turn = |cell: Cell| self.turns.get(cell).copied().unwrap_or(SOLID);
        let roomier = |&cell: &Cell| {
            cell.sides().into_iter().filter(|&next| turn(next) < turn(cell)).min_by_key(|&next| turn(next))
        };
        for (gate, &[before, behind]) in gates.iter().enumerate() {
            for (foot, side) in [(before, false), (behind, true)].into_iter().filter(|&(foot, _)| turn(foot) != SOLID) {
                let peak = std::iter::successors(Some(foot), roomier).last().unwrap_or(foot);
                self.gate_sides.entry(turn(peak)).or_default().insert((gate, side));
            }
        }
        self
    }

    /// Basins are merged wherever they meet, unless that place `is_kept`. Gives those places, each with a line through it.
    fn necks(mut self, is_kept: impl Fn(&Meeting) -> bool) -> Vec<(Cell, Crossing)> {
        let area = self.turns.area();
        let strides = Direction::ALL.map(|way| (way.offset().1 * area.width() + way.offset().0) as isize);
        let mut necks = Vec::new();
        for cell in std::mem::take(&mut self.order) {
            checkpoint();
            let index = area.index_of(cell).expect("the sweep is of the grid's own cells");
            let ring = strides.map(|stride| self.turns.values()[index.wrapping_add_signed(stride)]);
            let earlier = Directions::matching(|way| ring[way as usize] < self.basins.len() as Turn);
            // A neighbour across a corner counts only if one at a side leads to it.
            let swept = earlier & (Directions::SIDES | earlier.diagonals_beside());
            let Some(roomiest) = swept.each().min_by_key(|&way| ring[way as usize]) else {
                self.first_turns.push(self.basins.len() as Turn);
                self.basins.push(self.merged.new_set());
                self.peaks.push(self.clearance[cell]);
                continue;
            };
            let own = self.basins[ring[roomiest as usize] as usize];
            self.basins.push(own);
            for first in swept.each().filter(|way| !swept.has(way.turned(7))) {
                let arc = || (0..8).map(|eighths| first.turned(eighths)).take_while(|&way| swept.has(way));
                if arc().any(|way| way == roomiest) {
                    continue;
                }
                let other = arc().map(|way| ring[way as usize]).min().map_or(own, |turn| self.basins[turn as usize]);
                if self.meet(cell, [own, other], &is_kept) {
                    let flank = |from: Direction, eighths: usize| {
                        let ways = (1..8).map(|count| from.turned(count * eighths)).take_while(|&way| !swept.has(way));
                        self.obstacle_below(
                            ways.map(|way| cell.step(way)).max_by_key(|&cell| self.lateness(cell)).unwrap_or(cell),
                        )
                    };
                    necks.push((cell, Crossing([flank(first, 7), flank(first.turned(arc().count() - 1), 1)])));
                }
            }
        }
        necks
    }

    /// Returns whether the basins are kept apart.
    fn meet(&mut self, cell: Cell, basins: [u32; 2], is_kept: impl Fn(&Meeting) -> bool) -> bool {
        let [one, other] = basins.map(|basin| self.merged.find_mut(basin));
        let peaks = [one, other].map(|basin| self.peaks[basin as usize]);
        let [own_turn, other_turn] = [one, other].map(|basin| self.first_turns[basin as usize]);
        let sides = self.gate_sides.get(&own_turn).zip(self.gate_sides.get(&other_turn));
        let goes_round_a_gate =
            sides.is_some_and(|(own, others)| own.iter().any(|&(gate, side)| others.contains(&(gate, !side))));
        let meeting = Meeting {
            clearance: self.clearance[cell],
            lesser_peak: peaks[0].min(peaks[1]),
            is_one_basin: one == other,
            goes_round_a_gate,
        };
        let is_kept = is_kept(&meeting);
        if !is_kept {
            self.merged.union(one, other);
            let merged = self.merged.find_mut(one) as usize;
            self.peaks[merged] = peaks[0].max(peaks[1]);
            let absorbed = if self.first_turns[merged] == own_turn { other_turn } else { own_turn };
            if let Some(sides) = self.gate_sides.remove(&absorbed) {
                self.gate_sides.entry(self.first_turns[merged]).or_default().extend(sides);
            }
        }
        is_kept
    }

    /// Its turn, with a tie between solid cells settled as a mirror image would settle it.
    fn lateness(&self, cell: Cell) -> (Turn, [u16; 2]) {
        (self.turns[cell], self.hub.distance(cell.centre()))
    }

    /// Follows falling clearance, and so never crosses swept ground.
    fn obstacle_below(&self, mut cell: Cell) -> Cell {
        while self.turns[cell] != SOLID {
            let fall =
                |way: &Direction| f64::from(self.clearance[cell] - self.clearance[cell.step(*way)]) / way.length();
            let steepest = |a: &Direction, b: &Direction| {
                fall(a).total_cmp(&fall(b)).then(self.lateness(cell.step(*a)).cmp(&self.lateness(cell.step(*b))))
            };
            cell = cell.step(Direction::ALL.into_iter().max_by(steepest).expect("a cell has neighbours"));
        }
        cell
    }
}
