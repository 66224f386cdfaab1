//! Who can step where, and at what cost.

mod aimed_search;
mod buckets;
mod footing;
mod islands;
pub mod pather;
mod profile;
mod route;
mod runs;
mod search;
mod step;
mod tariff;

use std::borrow::Cow;
use std::sync::Arc;

use footing::Footing;
pub use footing::Obstacle;
pub use islands::{Island, IslandGroups, Islands};
pub use pather::{PatherError, ProfileEdit, ProfileSet};
pub use profile::{Profile, Setting, SlopeDirection, SlopeTable, Speed};
pub use route::{NoRoute, Route};
pub use search::{Flow, Reach};
pub use step::Refusal;

use crate::grid::{Cell, CellSet, Directions, DirtyRegion, Layer, OnMap, Point, Rect};
use crate::landscape::Landscape;
use crate::map::Player;

/// Whether props and structures are in the way, and which gates are open. Most loose ends are about the terrain alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buildings {
    Ignored,
    /// A gate is open if it opens for anyone.
    Block,
    /// Only the gates of this player and its allies are open.
    BlockFor(Player),
    /// No gate is open.
    BlockAll,
}

/// Where one kind of unit can go on one map.
#[derive(Clone)]
pub struct Movement {
    #[doc(hidden)]
    pub landscape: Arc<Landscape>,
    pub(crate) profile: Profile,
    pub(crate) buildings: Buildings,
    limits: footing::Limits,
    prices: Arc<tariff::Prices>,
    footing: Layer<Footing>,
    exits: Layer<Directions>,
    #[doc(hidden)]
    pub islands: Islands,
}

impl Movement {
    #[doc(hidden)]
    pub fn new(landscape: Arc<Landscape>, profile: Profile, buildings: Buildings) -> Self {
        let area = landscape.area();
        let footing = Layer::filled(area, Footing::empty());
        let exits = Layer::filled(area, Directions::all());
        let prices = Arc::new(tariff::Prices::new(&profile));
        let limits = footing::Limits::new(&profile, landscape.map.grid.tile);
        let mut movement =
            Self { landscape, profile, buildings, limits, prices, footing, exits, islands: Islands::bare(area) };
        movement.judge(&area.into());
        movement
    }

    /// The same unit on another version of the map, judged anew only where the two differ.
    #[doc(hidden)]
    pub fn on(&self, landscape: &Arc<Landscape>) -> Self {
        let Some(stale) = landscape.differences(&self.landscape) else {
            return Self::new(landscape.clone(), self.profile.clone(), self.buildings);
        };
        let mut movement = Self { landscape: landscape.clone(), ..self.clone() };
        movement.judge(&stale);
        movement
    }

    fn judge(&mut self, stale: &DirtyRegion) {
        let rules =
            footing::FootingRules { landscape: &self.landscape, buildings: self.buildings, limits: self.limits };
        let stale = stale.grown(self.clearance()).within(self.landscape.area());
        // Each strip looks as far as the unit is wide, so for a very wide one strips would redo one another's work.
        let mut changed = if rules.limits.clearance > 16 {
            stale.rects().map(|area| self.footing.paste(&rules.footing(area))).collect()
        } else {
            self.footing.repaint(&stale, |area| rules.footing(area))
        };
        let exits = |area| step::exits(area, &self.footing, &self.landscape.surface);
        changed.extend(self.exits.repaint(&stale.grown(1), exits).rects());
        let is_first = stale.covers(self.landscape.area());
        self.islands.update(if is_first { &stale } else { &changed }, &self.footing, &self.exits);
        let crossings = self.raft_crossings();
        self.islands.choose_field(&self.landscape.obstacles.starts, crossings.into_iter());
    }

    /// The nearest on the first square ring that has one, as the game looks for it.
    pub(crate) fn nearest_open(&self, cell: Cell, farthest: i32) -> Option<Cell> {
        let distance = |other: &Cell| other.centre().distance(cell.centre());
        let on_ring = |reach| {
            cell.ring(reach).filter(|&other| self.can_stand(other)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        (0..=farthest).find_map(on_ring)
    }

    /// Where a troop that is put down on a cell ends up: there, or on the open cell that it walks to.
    pub(crate) fn walk_off(&self, put_down: Cell) -> Option<Cell> {
        /// In cells, on each axis.
        const FARTHEST_WALK: i32 = 48;
        self.nearest_open(put_down, FARTHEST_WALK)
    }

    /// How many cells beside an obstacle are too narrow for the unit.
    pub(crate) fn clearance(&self) -> i32 {
        self.limits.clearance
    }

    /// The cells on which the unit has got to something that blocks `cells`.
    pub(crate) fn doorstep(&self, cells: Rect) -> Vec<Cell> {
        let around = cells.grown(1 + self.clearance()).intersection(self.landscape.area());
        around.cells().filter(|&cell| self.can_stand(cell)).collect()
    }

    /// The same unit, if every gate that opens for anyone opened for it.
    pub fn with_gates_open(&self) -> Cow<'_, Self> {
        self.with_gates(Buildings::Block)
    }

    /// If gates open only for some player, the same unit as one of this player's.
    pub(crate) fn as_unit_of(&self, player: Player) -> Cow<'_, Self> {
        self.with_gates(if matches!(self.buildings, Buildings::BlockFor(_)) {
            Buildings::BlockFor(player)
        } else {
            self.buildings
        })
    }

    fn with_gates(&self, buildings: Buildings) -> Cow<'_, Self> {
        if self.buildings == buildings || self.landscape.obstacles.leaves.is_empty() {
            return Cow::Borrowed(self);
        }
        let mut movement = Self { buildings, ..self.clone() };
        movement.judge(&self.landscape.obstacles.leaves.iter().map(|span| span.bounds()).collect());
        Cow::Owned(movement)
    }

    /// The cells that rafts join for this unit. It steps off a landing that a wood, a prop or a margin closes to it.
    pub(crate) fn raft_crossings(&self) -> Vec<[Cell; 2]> {
        /// In world units: less than the way back over the narrowest river that takes a raft.
        const FARTHEST_STEP: f64 = 7.0;
        let reach = (FARTHEST_STEP / self.landscape.map.grid.tile).min(64.0) as i32;
        let ashore = |landing: Point| self.nearest_open(landing.cell(), reach);
        let ferries = self.landscape.ferries.iter().flatten().filter(|_| self.profile.boards_rafts());
        ferries.filter_map(|&[one, other]| Some([ashore(one)?, ashore(other)?])).collect()
    }

    /// Where a cell, or whether it is in the field, may differ from another version; `None` if that is everywhere.
    #[doc(hidden)]
    pub fn differences(&self, other: &Self) -> Option<DirtyRegion> {
        let mut region = self.landscape.differences(&other.landscape).filter(|_| self.profile == other.profile)?;
        region.extend(self.footing.differences(&other.footing).rects());
        region.extend(self.islands.field_cells().differences(&other.islands.field_cells()).rects());
        Some(region)
    }

    #[doc(hidden)]
    pub fn is_for(&self, profile: &Profile, buildings: Buildings) -> bool {
        self.buildings == buildings && self.profile == *profile
    }

    /// The kind of unit.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Whether the cell is on the map, not blocked, and roomy enough for the unit.
    #[inline]
    pub fn can_stand(&self, cell: Cell) -> bool {
        self.footing.get(cell).is_some_and(Footing::can_stand)
    }

    fn rules(&self) -> footing::FootingRules<'_> {
        footing::FootingRules { landscape: &self.landscape, buildings: self.buildings, limits: self.limits }
    }

    /// What blocks a cell of the map, if anything does.
    pub fn obstacle(&self, cell: Cell) -> Option<Obstacle> {
        self.rules().obstacle_at(cell)
    }

    /// The same for many cells.
    pub(crate) fn obstacles(&self, cells: &CellSet) -> impl Iterator<Item = (Cell, Option<Obstacle>)> {
        let rules = self.rules();
        cells.cells().map(move |cell| (cell, rules.obstacle_at(cell)))
    }

    /// Whether the cell is in the *field*: the mutually reachable cells on which the most troops start, with all that
    /// rafts join to them.
    pub fn in_field(&self, cell: Cell) -> bool {
        self.islands.of(cell).is_some_and(|island| self.islands.is_in_field(island))
    }

    /// The steps that the rule allows from a cell.
    pub(crate) fn exits(&self, cell: Cell) -> Directions {
        self.exits.get(cell).unwrap_or_default()
    }
}
