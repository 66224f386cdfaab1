//! Where the game puts each troop down. That is before anything is built, so props and margins play no part.

use crate::grid::{Cell, CellSet, OnMap};
use crate::map::Map;
use crate::terrain::Terrain;

/// In cells, on each axis.
const FARTHEST_SHIFT: i32 = 48;

/// A troop that is not on firm ground goes to the first cell that is, whether or not that connects to anything.
pub(super) fn of(map: &Map, terrain: &Terrain, plots: &CellSet) -> Vec<Cell> {
    let is_firm = |&cell: &Cell| terrain.is_firm(cell) && !plots.contains(cell);
    let start =
        |written: Cell| (0..=FARTHEST_SHIFT).flat_map(|ring| written.ring(ring)).find(is_firm).unwrap_or(written);
    map.spawns().map(|(_, spawn)| start(spawn.centre.cell())).collect()
}
