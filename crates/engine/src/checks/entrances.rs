//! What the rules about hills and their entrances share.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use crate::checks::CheckedMap;
use crate::grid::{Cell, Grid, Point, Rect};
use crate::landscape::Landscape;
use crate::map::kinds::hill::entrance_path;
use crate::map::text::Change;
use crate::map::{Element, Map};
use crate::movement::Movement;
use crate::terrain::{Entrance, Hill, RaisedHill};

pub fn is_sealed(hill: &RaisedHill, movement: &Movement) -> bool {
    let crown = &hill.body.crown;
    let mut in_field = movement.islands.spans(crown.bounds()).filter(|span| movement.islands.is_in_field(span.value));
    !in_field.any(|span| crown.meets(span))
}

/// For each of a hill's ramps, whether its lane joins the crown to open ground beyond the hill's crown and lanes.
pub fn working_ramps(hill: &RaisedHill, is_open: impl Fn(Cell) -> bool) -> Vec<bool> {
    #[derive(Clone, Copy, PartialEq)]
    enum Part {
        Beyond,
        Crown,
        Lane,
        /// A lane cell that has been explored, with the number of its stretch of connected lanes.
        Explored(u32),
    }
    let area = hill.ramps.iter().fold(Rect::EMPTY, |area, ramp| area.union(ramp.lane.bounds())).grown(1);
    let mut parts = Grid::filled(area, Part::Beyond);
    for ramp in &hill.ramps {
        ramp.lane.draw(&mut parts, |part, ()| *part = Part::Lane);
    }
    hill.body.crown.draw(&mut parts, |part, ()| *part = Part::Crown);

    let mut stretches_that_work: Vec<bool> = Vec::new();
    let mut works_from = |start: Cell| {
        if parts[start] == Part::Lane && is_open(start) {
            let stretch = stretches_that_work.len() as u32;
            let mut reaches_crown = false;
            let mut leads_out = false;
            parts.flood([start], |cell, part| {
                match part {
                    Part::Crown => reaches_crown = reaches_crown || is_open(cell),
                    Part::Beyond => leads_out = leads_out || is_open(cell),
                    Part::Lane if is_open(cell) => {
                        *part = Part::Explored(stretch);
                        return true;
                    }
                    _ => {}
                }
                false
            });
            stretches_that_work.push(reaches_crown && leads_out);
        }
        matches!(parts[start], Part::Explored(stretch) if stretches_that_work[stretch as usize])
    };
    hill.ramps.iter().map(|ramp| ramp.lane.cells().any(&mut works_from)).collect()
}

/// Whether each ramp of each hill works. It is worked out again only for hills that have changed, or on which something has.
pub fn ramps_of_hills(landscape: &Landscape, earlier: Option<&CheckedMap>) -> Vec<(Arc<RaisedHill>, Arc<[bool]>)> {
    let earlier = earlier.and_then(|earlier| Some((&earlier.ramps, landscape.differences(&earlier.landscape)?)));
    let of_hill = |(index, hill): (usize, &Arc<RaisedHill>)| {
        let unchanged = earlier.as_ref().filter(|(_, changes)| !changes.overlaps(hill.bounds.grown(1)));
        let kept = unchanged.and_then(|(ramps, _)| ramps.get(index)).filter(|(old, _)| Arc::ptr_eq(old, hill));
        kept.cloned().unwrap_or_else(|| (hill.clone(), working_ramps(hill, |cell| landscape.is_open(cell)).into()))
    };
    landscape.terrain.hills().enumerate().collect::<Vec<_>>().into_par_iter().map(of_hill).collect()
}

/// The entrances none of whose gates work. Those that share their gates, as painted cells do, fail as one group.
pub fn failing_entrances(checked: &CheckedMap, hill: &Hill, raised: &RaisedHill) -> Vec<Vec<Entrance>> {
    let Some((_, works)) = checked.ramps.iter().find(|(own, _)| std::ptr::eq(&**own, raised)) else {
        return Vec::new();
    };
    let mut gates: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (gate, ramp) in raised.ramps.iter().enumerate() {
        for &entrance in &ramp.gate.entrances {
            gates.entry(entrance).or_default().push(gate);
        }
    }
    let mut groups: BTreeMap<Result<&Vec<usize>, usize>, Vec<Entrance>> = BTreeMap::new();
    for entrance in &hill.entrances {
        let gates = gates.get(&entrance.index).ok_or(entrance.index);
        if !gates.is_ok_and(|gates| gates.iter().any(|&gate| works[gate])) {
            groups.entry(gates).or_default().push(*entrance);
        }
    }
    groups.into_values().collect()
}

/// Places in the field just outside a hill's foot: a few, well apart, the nearest to `near` first.
pub fn entrance_sites(checked: &CheckedMap, hill: &RaisedHill, near: Point) -> Vec<Cell> {
    const MOST: usize = 10;
    let skirt = hill.body.footprint.grown();
    let mut cells: Vec<Cell> =
        skirt.grown().erased(&skirt).cells().filter(|&cell| checked.open_country().in_field(cell)).collect();
    cells.sort_by(|a, b| a.centre().distance(near).total_cmp(&b.centre().distance(near)));
    let spacing = (cells.len() as f64 / (2 * MOST) as f64).max(3.0);
    let mut sites: Vec<Cell> = Vec::new();
    for cell in cells {
        if sites.len() < MOST && sites.iter().all(|site| site.centre().distance(cell.centre()) >= spacing) {
            sites.push(cell);
        }
    }
    sites
}

/// Moves a group of entrances together, the first of them to `site`.
pub fn moved_to(map: &Map, hill: &Element, group: &[Entrance], site: Cell) -> Vec<Change> {
    let moved = |entrance: &Entrance| {
        let to = site.centre() + (entrance.centre - group[0].centre);
        map.grid.set_position(&entrance_path(hill, entrance), to)
    };
    group.iter().flat_map(moved).collect()
}
