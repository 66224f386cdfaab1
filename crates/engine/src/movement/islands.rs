//! Which cells can reach one another. It works on runs of cells along rows, of which most maps have few, so the whole
//! map can be judged again after every dab.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use petgraph::unionfind::UnionFind;
use rayon::prelude::*;

use super::footing::Footing;
use super::runs::{Link, Run, links_of, runs_of};
use crate::grid::{Cell, CellSet, Directions, DirtyRegion, Layer, Rect, Span};
use crate::memory::make_room;

/// About the most that its links, its island and the work of finding that take.
const BYTES_FOR_A_RUN: usize = 40;

/// A set of cells that can all reach one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Island(u32);

impl Island {
    fn index(self) -> usize {
        self.0 as usize
    }
}

/// Islands that something other than a step joins, such as a raft. All others are groups of their own.
pub struct IslandGroups(BTreeMap<Island, Island>);

impl IslandGroups {
    /// The island that stands for its whole group.
    pub fn of(&self, island: Island) -> Island {
        self.0.get(&island).copied().unwrap_or(island)
    }
}

/// The open ground, in parts within which a unit can get from anywhere to anywhere.
#[derive(Clone, Default)]
pub struct Islands {
    runs: Vec<Arc<[Run]>>,
    links: Vec<Arc<[Link]>>,
    /// The number of runs before each row.
    row_starts: Vec<u32>,
    of_run: Arc<Vec<Island>>,
    sizes: Arc<Vec<u32>>,
    /// Steps from one island to another, which by their nature have no way back.
    drops: Arc<Vec<(Island, Island)>>,
    /// The island of the field on which the most troops start.
    home: Option<Island>,
    /// The others that rafts join to it, in order.
    ferried: Vec<Island>,
}

impl Islands {
    pub(super) fn bare(area: Rect) -> Self {
        let rows = area.depth() as usize;
        Self { runs: vec![Arc::default(); rows], links: vec![Arc::default(); rows], ..Self::default() }
    }

    pub(super) fn update(&mut self, stale: &DirtyRegion, footing: &Layer<Footing>, exits: &Layer<Directions>) {
        let mut are_stale = vec![false; self.runs.len()];
        for rect in stale.rects() {
            are_stale[rect.north as usize..rect.south as usize].fill(true);
        }
        let is_stale = |z: i32| are_stale.get(z as usize) == Some(&true);
        if !stale.is_empty() {
            let rows = self.runs.par_iter_mut().enumerate().map(|(z, runs)| (z as i32, runs));
            rows.filter(|(z, _)| is_stale(*z)).for_each(|(z, runs)| *runs = runs_of(footing.row(z), exits.row(z)));
            make_room(BYTES_FOR_A_RUN * self.runs.iter().map(|runs| runs.len()).sum::<usize>());
            let rows =
                self.links.par_iter_mut().enumerate().filter(|(z, _)| is_stale(*z as i32) || is_stale(*z as i32 + 1));
            rows.for_each(|(z, links)| {
                let below = self.runs.get(z + 1).map_or(&[][..], |runs| runs);
                *links = links_of(&self.runs[z], below, exits.row(z as i32), exits.row(z as i32 + 1));
            });
            self.connect();
        }
    }

    /// Of the islands that rafts join, the group with the most `starts`, and then the most cells.
    pub(super) fn choose_field(&mut self, starts: &[Cell], ferries: impl Iterator<Item = [Cell; 2]>) {
        let mut troops: BTreeMap<Island, usize> = BTreeMap::new();
        for island in starts.iter().filter_map(|&cell| self.of(cell)) {
            *troops.entry(island).or_default() += 1;
        }
        let weight = |island: Island| (troops.get(&island).copied().unwrap_or(0), self.size(island));
        let groups = self.joined(ferries);
        let mut totals: BTreeMap<Island, (usize, usize)> = BTreeMap::new();
        for (&island, &group) in &groups.0 {
            let (total, own) = (totals.entry(group).or_default(), weight(island));
            *total = (total.0 + own.0, total.1 + own.1);
        }
        let total = |island: Island| totals.get(&groups.of(island)).copied().unwrap_or_else(|| weight(island));
        // Of equals, the first in reading order.
        let home = self.all().rev().max_by_key(|&island| (total(island), weight(island)));
        let is_ferried =
            |island: &Island| home.is_some_and(|home| home != *island && groups.of(home) == groups.of(*island));
        self.ferried = groups.0.keys().copied().filter(is_ferried).collect();
        self.home = home;
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = Island> + use<> {
        (0..self.sizes.len() as u32).map(Island)
    }

    pub fn joined(&self, links: impl Iterator<Item = [Cell; 2]>) -> IslandGroups {
        let links: Vec<_> = links.filter_map(|[one, other]| Some((self.of(one)?.0, self.of(other)?.0))).collect();
        let both_ways = links.iter().flat_map(|&(one, other)| [(one, other), (other, one)]);
        IslandGroups(circles(both_ways.collect()).map(|(member, leader)| (Island(member), Island(leader))).collect())
    }

    fn connect(&mut self) {
        let mut count = 0;
        let start_of = |runs: &Arc<[Run]>| {
            count += runs.len() as u32;
            count - runs.len() as u32
        };
        self.row_starts = self.runs.iter().map(start_of).collect();

        // Nearly all links go both ways, so join those first and leave a small graph for the one-way steps.
        let mut joined = UnionFind::<u32>::new(count as usize);
        let mut one_way = Vec::new();
        for (links, start) in self.links.iter().zip(&self.row_starts) {
            for &Link { run, later, forward, back } in links.iter() {
                let [run, later] = [run, later].map(|in_row| start + u32::from(in_row));
                match (forward, back) {
                    (true, true) => {
                        joined.union(run, later);
                    }
                    (true, false) => one_way.push((run, later)),
                    (false, _) => one_way.push((later, run)),
                }
            }
        }
        let steps = one_way
            .iter()
            .map(|&(from, to)| (joined.find_mut(from), joined.find_mut(to)))
            .filter(|(from, to)| from != to);
        for (member, leader) in circles(steps.collect()) {
            joined.union(member, leader);
        }

        // Numbered in reading order, so that the result does not depend on how it was reached.
        const UNNUMBERED: Island = Island(u32::MAX);
        let mut of_run = vec![UNNUMBERED; count as usize];
        let mut sizes = Vec::new();
        for (index, run) in (0..).zip(self.runs.iter().flat_map(|runs| runs.iter())) {
            let leader = joined.find_mut(index) as usize;
            if of_run[leader] == UNNUMBERED {
                of_run[leader] = Island(sizes.len() as u32);
                sizes.push(0);
            }
            of_run[index as usize] = of_run[leader];
            sizes[of_run[leader].index()] += run.columns().len() as u32;
        }
        let islands = |(from, to): (u32, u32)| (of_run[from as usize], of_run[to as usize]);
        let mut drops: Vec<_> = one_way.into_iter().map(islands).filter(|(from, to)| from != to).collect();
        drops.sort_unstable();
        drops.dedup();
        drops.shrink_to_fit();
        sizes.shrink_to_fit();
        (self.of_run, self.sizes, self.drops) = (of_run.into(), sizes.into(), drops.into());
    }

    /// The part of the field that needs no raft.
    pub fn home(&self) -> Option<Island> {
        self.home
    }

    #[inline]
    pub fn is_in_field(&self, island: Island) -> bool {
        Some(island) == self.home || self.ferried.contains(&island)
    }

    /// All on which the unit can stand.
    pub fn cells(&self) -> CellSet {
        self.cells_of(|_| true)
    }

    pub fn field_cells(&self) -> CellSet {
        self.cells_of(|island| self.is_in_field(island))
    }

    pub fn cells_of(&self, is_wanted: impl Fn(Island) -> bool) -> CellSet {
        let everywhere = Rect::sized(1, self.runs.len() as i32);
        self.spans(everywhere).filter(|span| is_wanted(span.value)).map(|span| span.with(())).collect()
    }

    pub fn size(&self, island: Island) -> usize {
        self.sizes[island.index()] as usize
    }

    /// None where the unit cannot stand.
    pub fn of(&self, cell: Cell) -> Option<Island> {
        let runs = self.runs.get(cell.z as usize)?;
        let index = runs.partition_point(|run| run.columns().end <= cell.x);
        (runs.get(index)?.columns().start <= cell.x)
            .then(|| self.of_run[self.row_starts[cell.z as usize] as usize + index])
    }

    /// The cells of `area`'s rows on which the unit can stand, each with its island.
    pub fn spans(&self, area: Rect) -> impl Iterator<Item = Span<Island>> + '_ {
        (area.north.max(0)..area.south.min(self.runs.len() as i32)).flat_map(|z| {
            let islands = &self.of_run[self.row_starts[z as usize] as usize..];
            self.runs[z as usize].iter().zip(islands).map(move |(run, &value)| Span {
                z,
                from: run.columns().start,
                to: run.columns().end - 1,
                value,
            })
        })
    }

    /// The cell within `area` that is nearest to `cell`, of those on a wanted island.
    pub fn nearest(&self, cell: Cell, area: Rect, is_wanted: impl Fn(Island) -> bool) -> Option<Cell> {
        let distance = |other: &Cell| other.centre().distance(cell.centre());
        let nearest_in = |area: Rect| {
            let parts =
                self.spans(area).filter(|span| is_wanted(span.value)).map(|span| span.bounds().intersection(area));
            let cells = parts.filter(|part| !part.is_empty()).map(|part| part.nearest(cell));
            cells.min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        // It is usually close by.
        let within = |reach: i32| {
            nearest_in(Rect::of(cell).grown(reach).intersection(area)).filter(|found| distance(found) <= reach.into())
        };
        [16, 128].into_iter().find_map(within).or_else(|| nearest_in(area))
    }

    /// The islands that can be entered from the field and never lead back to it, in order.
    pub fn traps(&self) -> Vec<Island> {
        let entered = self.led_to(self.home.into_iter().chain(self.ferried.iter().copied()));
        entered.into_iter().filter(|&island| !self.is_in_field(island)).collect()
    }

    /// These islands, and all that a unit can get to from them.
    pub(super) fn led_to(&self, starts: impl IntoIterator<Item = Island>) -> BTreeSet<Island> {
        let mut reached = BTreeSet::new();
        let mut pending = Vec::from_iter(starts);
        while let Some(island) = pending.pop() {
            if reached.insert(island) {
                let drops = self.drops[self.drops.partition_point(|(from, _)| *from < island)..].iter();
                pending.extend(drops.take_while(|(from, _)| *from == island).map(|(_, to)| *to));
            }
        }
        reached
    }
}

/// Of the nodes that these steps name, each with the least of all that it can get to and back from.
fn circles(mut steps: Vec<(u32, u32)>) -> impl Iterator<Item = (u32, u32)> {
    steps.sort_unstable();
    steps.dedup();
    // The graph takes room for every number up to the greatest, and a node with no step out of it is on no circle.
    let mut nodes: Vec<u32> = steps.iter().map(|&(from, _)| from).collect();
    nodes.dedup();
    let number = |node: u32| Some(nodes.binary_search(&node).ok()? as u32);
    let graph = DiGraph::<(), ()>::from_edges(steps.into_iter().filter_map(|(from, to)| number(from).zip(number(to))));
    let mut members = Vec::new();
    for circle in kosaraju_scc(&graph) {
        let least = circle.iter().fold(circle[0], |least, &member| least.min(member));
        members.extend(circle.iter().map(|member| (nodes[member.index()], nodes[least.index()])));
    }
    members.into_iter()
}
