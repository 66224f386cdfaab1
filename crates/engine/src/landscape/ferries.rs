//! Which banks each raft joins. Distances are in world units, and are the game's.

use std::collections::HashSet;

use crate::grid::{CellSet, OnMap, Point};
use crate::map::kinds::raft::{self, Raft};
use crate::map::{Element, Map};
use crate::terrain::{Stretch, Terrain};

const NARROWEST_RIVER: f64 = 6.0;

/// The two landings of a raft.
pub type Ferry = [Point; 2];

/// Why the game skips a raft.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum NoFerry {
    #[error("it has no position")]
    NoPosition,
    #[error("an earlier raft has its id")]
    SameId,
    #[error("it is not on the water of a river")]
    NoRiver,
    #[error("its river is {0} wide, and a raft needs {NARROWEST_RIVER}")]
    TooNarrow(f64),
    #[error("one bank has no open ground to land on")]
    NoLanding,
}

/// One for each entry of `rafts`. `built_on` is the cells under structures.
pub(super) fn of(map: &Map, terrain: &Terrain, built_on: &CellSet) -> Vec<Result<Ferry, NoFerry>> {
    let mut ids = HashSet::new();
    let ferry = |element: &Element| {
        let raft = element.get::<Raft>().ok_or(NoFerry::NoPosition)?;
        let place = element.path.in_list().map_or(0, |(_, index)| index + 1);
        let id = raft.id.clone().unwrap_or_else(|| format!("raft_{place}"));
        if ids.contains(&id) {
            return Err(NoFerry::SameId);
        }
        let ferry = landings(raft.centre, terrain, built_on)?;
        ids.insert(id);
        Ok(ferry)
    };
    map.elements.iter().filter(|element| element.kind == raft::KIND).map(ferry).collect()
}

fn landings(at: Point, terrain: &Terrain, built_on: &CellSet) -> Result<Ferry, NoFerry> {
    let tile = terrain.grid.tile;
    let share_out = |river: &&Stretch| {
        let (middle, half_width) = river.water_beside(at);
        middle.distance(at) * tile / half_width
    };
    let holding = terrain.water.rivers.iter().filter(|river| share_out(river) <= 1.0);
    let river = holding.min_by(|a, b| share_out(a).total_cmp(&share_out(b))).ok_or(NoFerry::NoRiver)?;
    if river.width < NARROWEST_RIVER {
        return Err(NoFerry::TooNarrow(river.width));
    }
    let (middle, half_width) = river.water_beside(at);
    let along = river.line.direction() / tile;
    let landing = |inland: Point| {
        let is_open = |point: Point| terrain.is_walkable(point.cell()) && !built_on.contains(point.cell());
        let has_room =
            |&point: &Point| [Point::ZERO, along, -along, inland].into_iter().all(|way| is_open(point + way * 1.2));
        let distances = (0..).map(|step| 1.8 + 0.5 * f64::from(step)).take_while(|&distance| distance <= 14.0);
        distances.map(|distance| middle + inland * (half_width + distance)).find(has_room).ok_or(NoFerry::NoLanding)
    };
    Ok([landing(along.perp())?, landing(-along.perp())?])
}
