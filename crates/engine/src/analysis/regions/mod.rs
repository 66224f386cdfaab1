//! The open ground as regions, and the chokes between them.
//!
//! Lines are laid across every doorway and every narrow place, and the regions are what those lines leave connected.
//! A line that does not part two regions is taken away again, so every choke does.

mod cuts;
mod doorways;
mod hub;
mod line;
mod necks;
mod partition;
mod terraces;

use std::collections::BTreeMap;

pub use cuts::Cut;
pub use line::Crossing;
use terraces::Terraces;

use crate::analysis::regions::doorways::Doorway;
use crate::grid::{Cell, CellSet, Spans};
use crate::map::text::JsonPath;
use crate::movement::Movement;

/// The widest choke that is looked for unless another limit is given, in cells.
pub const WIDEST_CHOKE: u32 = 30;

/// The regions and chokes of a map, for one kind of unit.
pub struct Regions {
    /// The largest first. A region's place in this list is its id.
    pub regions: Vec<Region>,
    pub chokes: Vec<Choke>,
    ids: Spans<usize>,
}

/// Open ground that hangs together without passing a choke.
pub struct Region {
    pub cells: CellSet,
    /// The cell of it that is nearest to its centre of mass.
    pub centre: Cell,
    pub is_at_edge: bool,
}

/// A straight line across a narrow place.
#[derive(Clone, Debug)]
pub struct Choke {
    pub kind: ChokeKind,
    pub line: Crossing,
    /// The open cells on the line. They are in no region.
    pub cells: CellSet,
    /// How many open cells fit along it.
    pub width: u32,
    /// The ids of the regions that it joins, in order. There are two, unless it ends on a ramp or beside a gap.
    pub regions: Vec<usize>,
}

/// What makes a place a choke. Where two lie side by side, the later kind is kept.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChokeKind {
    Narrows,
    Bridge,
    /// The way onto a hill's crown.
    Entrance,
    Gate(JsonPath),
    /// A ramp between two levels.
    Ramp,
}

impl ChokeKind {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Narrows => "gap",
            Self::Bridge => "bridge",
            Self::Entrance | Self::Ramp => "ramp",
            Self::Gate(_) => "gate",
        }
    }
}

impl Choke {
    /// The open cell that is nearest to its middle.
    pub fn cell(&self) -> Cell {
        self.cells.middle().unwrap_or(self.line.0[0])
    }

    /// Its first and last open cells, in reading order.
    pub fn ends(&self) -> [Cell; 2] {
        let open: Vec<Cell> = self.line.cells().filter(|&cell| self.cells.contains(cell)).collect();
        let [first, last] = [open[0], open[open.len() - 1]];
        [first.min(last), first.max(last)]
    }
}

impl Regions {
    /// The id of the largest region.
    pub const LARGEST: usize = 0;

    /// A gate, a ramp or a hill's entrance is a choke even if it is wider than `widest`.
    pub fn of(movement: &Movement, widest: u32) -> Self {
        let terraces = Terraces::of(movement);
        Self::beside(&terraces, doorways::all(&terraces, widest), widest)
    }

    /// The same, where a breach in a wall is a choke even if it is as wide as the yard behind it.
    pub fn with_breaches(movement: &Movement, widest: u32) -> Self {
        let terraces = Terraces::of(movement);
        let doorways = [doorways::all(&terraces, widest), doorways::breaches(&terraces)].concat();
        Self::beside(&terraces, doorways, widest)
    }

    fn beside(terraces: &Terraces, doorways: Vec<Doorway>, widest: u32) -> Self {
        let gates = terraces.movement.landscape.obstacles.gates.iter().map(|gate| gate.built.passage(3));
        let gates: Vec<[Cell; 2]> = gates.map(|passage| [passage.first(), passage.last()]).collect();
        let narrows = terraces.each(&doorways, |solid| necks::narrows(solid, terraces.hub, widest, &gates));
        let lines = doorways.into_iter().chain(narrows.into_iter().map(|line| (ChokeKind::Narrows, line)));
        let choke = |(kind, line): (ChokeKind, Crossing)| Choke {
            cells: line.cells().filter(|&cell| terraces.is_open(cell)).collect(),
            width: if kind == ChokeKind::Ramp { doorways::ramp_width(terraces, line) } else { line.width(terraces) },
            kind,
            line,
            regions: Vec::new(),
        };
        let fits =
            |choke: &Choke| !choke.cells.is_empty() && (choke.kind != ChokeKind::Narrows || choke.width <= widest);
        partition::settle(terraces, lines.map(choke).filter(fits).collect())
    }

    /// `None` on a choke, and on a scrap of ground too small to be a region.
    pub fn at(&self, cell: Cell) -> Option<usize> {
        self.ids.get(cell)
    }

    /// The cells of every region, with its id.
    pub fn ids(&self) -> &Spans<usize> {
        &self.ids
    }

    /// The number of cells in these regions.
    pub fn size(&self, ids: &[usize]) -> usize {
        ids.iter().map(|&id| self.regions[id].cells.count()).sum()
    }

    /// Which of two sides is shut in by what parts them: the one that keeps off the map's edge, or else one much smaller.
    pub fn enclosed(&self, sides: [&[usize]; 2]) -> Option<usize> {
        let [one, other] = sides.map(|side| self.size(side));
        match sides.map(|side| side.iter().any(|&id| self.regions[id].is_at_edge)) {
            [false, true] => Some(0),
            [true, false] => Some(1),
            _ => (3 * one.min(other) < one.max(other)).then_some(usize::from(other < one)),
        }
    }

    /// The region that has the most of these cells.
    pub fn holding(&self, cells: impl IntoIterator<Item = Cell>) -> Option<usize> {
        let mut counts = BTreeMap::new();
        for id in cells.into_iter().filter_map(|cell| self.at(cell)) {
            *counts.entry(id).or_insert(0) += 1;
        }
        counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(id, _)| id)
    }
}

/// Lines between obstacles, at least one on every way round each, however wide.
pub fn gaps(movement: &Movement) -> Vec<Crossing> {
    let terraces = Terraces::of(movement);
    let mut gaps = terraces.each(&[], |solid| necks::gaps(solid, terraces.hub));
    // One can walk round the end of a line that ends on a ramp.
    gaps.retain(|gap| !gap.0.into_iter().any(|end| terraces.ramps.contains(end)));
    gaps.extend(terraces.ramps.pieces().filter_map(|ramp| doorways::across_ramp(&ramp)));
    gaps
}
