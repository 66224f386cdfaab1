//! Hills: a body of one of three families, and ramps that open its crown.

mod band;
mod body;
mod fit;
mod gates;
mod mask;
mod mound;
mod proportions;
mod ramp;

use std::sync::{Arc, OnceLock};

pub use band::Spine;
pub use body::{BodyCell, RaisedBody, Zone};
pub use fit::{Comparison, MaskFit};
pub use gates::Gate;
pub use proportions::{Family, Proportions};
pub use ramp::Ramp;
use rayon::prelude::*;

use super::{Access, Cover, LandCell};
use crate::grid::{Cell, CellSet, Direction, Grid, MapGrid, Rect};
use crate::terrain::{Entrance, Hill};

/// A hill as it would stand alone. It depends on nothing but its own values, so it outlives edits to all else.
pub struct RaisedHill {
    entrances: Vec<Entrance>,
    pub body: Arc<RaisedBody>,
    pub ramps: Vec<Ramp>,
    /// All that it can change.
    pub bounds: Rect,
    mask_fit: OnceLock<MaskFit>,
}

/// A cell's part in the hill being laid.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    None,
    Crown,
    CrownEdge,
    Lane,
    /// Any of those, once a way from a gate has been found.
    Opened,
}

impl RaisedHill {
    /// `earlier` is a hill with the same body, if there is one. Its body and the ramps that still stand are kept.
    pub fn new(hill: &Hill, grid: MapGrid, earlier: Option<&Self>) -> Self {
        let body = earlier.map_or_else(|| Arc::new(RaisedBody::new(&hill.body, grid)), |earlier| earlier.body.clone());
        let ramp = |gate: Gate| {
            let mut kept = earlier.into_iter().flat_map(|earlier| &earlier.ramps);
            match kept.find(|ramp| (ramp.gate.cell, ramp.gate.spread) == (gate.cell, gate.spread)) {
                Some(ramp) => ramp.for_gate(gate),
                None => Ramp::new(gate, &body, grid),
            }
        };
        let ramps: Vec<Ramp> = gates::of(&hill.entrances, &body, grid).into_par_iter().map(ramp).collect();
        // A cell wider, because whether a crown cell opens depends on its neighbours.
        let bounds = ramps.iter().fold(body.cells.area().grown(1), |bounds, ramp| bounds.union(ramp.bounds));
        let bounds = bounds.intersection(grid.area());
        Self { entrances: hill.entrances.clone(), body, ramps, bounds, mask_fit: OnceLock::new() }
    }

    /// How it becomes the mask of its present outline; `None` if it is a mask already, or off the map.
    pub fn mask_fit(&self, grid: MapGrid) -> Option<&MaskFit> {
        if self.body.size.family == Family::Mask || self.body.footprint.is_empty() {
            return None;
        }
        // Worked out before the lock is taken: a pool thread that waited for it could be the one that the work needs.
        if self.mask_fit.get().is_none() {
            _ = self.mask_fit.set(MaskFit::new(self, &self.body.footprint, grid));
        }
        self.mask_fit.get()
    }

    pub fn is_of(&self, hill: &Hill) -> bool {
        self.body.source == hill.body && self.entrances == hill.entrances
    }

    /// `land` covers the hill's bounds. Returns the cells that its ramps open.
    pub(super) fn lay(&self, land: &mut Grid<LandCell>) -> CellSet {
        let roles = self.raise(land);
        let opened = self.opened(land, roles);
        open(land, &opened);
        opened
    }

    /// As much of it as `land` covers, where it is known what its ramps open.
    pub(super) fn lay_part(&self, land: &mut Grid<LandCell>, opened: &CellSet) {
        self.raise(land);
        open(land, opened);
    }

    fn raise(&self, land: &mut Grid<LandCell>) -> Grid<Role> {
        /// Fewer are not worth another core.
        const LEAST_ROWS: usize = 16;
        let area = self.bounds.intersection(land.area());
        let mut roles = Grid::filled(area, Role::None);
        let rows = land.par_rows(area).zip(roles.par_rows(area)).with_min_len(LEAST_ROWS);
        rows.for_each(|((first, land), (_, roles))| self.raise_row(area.row(first.z), land, roles));
        roles
    }

    fn raise_row(&self, row: Rect, land: &mut [LandCell], roles: &mut [Role]) {
        let before: Vec<f32> = land.iter().map(|land| land.height).collect();
        let margin = (self.body.cells.area().west - row.west).max(0) as usize;
        let under_body = land.iter_mut().zip(roles.iter_mut()).skip(margin);
        for ((land, role), body) in under_body.zip(self.body.cells.stretch(row.north, row.columns())) {
            if body.zone != Zone::Outside && body.height > land.height {
                land.height = body.height;
                land.wear = body.wear;
                land.cover = Cover::Hill;
            }
            if body.zone.is_crown() && land.cover == Cover::Hill {
                *role = if body.zone == Zone::CrownEdge { Role::CrownEdge } else { Role::Crown };
            }
        }
        for ramp in self.ramps.iter().filter(|ramp| ramp.bounds.overlaps(row)) {
            ramp.lay(row, land, &before, |index| roles[index] = Role::Lane);
        }
    }

    fn opened(&self, land: &Grid<LandCell>, mut roles: Grid<Role>) -> CellSet {
        let is_passable = |cell: &Cell| land[*cell].cover != Cover::Mountain;
        let gates: Vec<Cell> = self.ramps.iter().map(|ramp| ramp.gate.cell).filter(is_passable).collect();
        roles.flood(gates, |cell, role| {
            let must_be_hill: &[Direction] = match *role {
                Role::None | Role::Opened => return false,
                Role::Lane => &[],
                Role::Crown => &Direction::SIDES,
                Role::CrownEdge => &Direction::ALL,
            };
            let is_hill =
                |&side: &Direction| land.get(cell.step(side)).is_some_and(|beside| beside.cover == Cover::Hill);
            let opens = must_be_hill.iter().all(is_hill);
            *role = if opens { Role::Opened } else { Role::None };
            opens
        });
        CellSet::of_grid(&roles, |&role| role == Role::Opened)
    }
}

fn open(land: &mut Grid<LandCell>, cells: &CellSet) {
    cells.draw(land, |land, ()| land.access = land.access.max(Access::Open));
}
