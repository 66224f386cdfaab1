//! What the rules about hexagram ramps share.

use std::cmp::Reverse;

use pathfinding::prelude::bfs_reach;

use super::{CheckedMap, Finding, Fix};
use crate::grid::{Cell, CellSet, Direction, Grid, OnMap, Rect, Span, Spans};
use crate::ground::{Grade, Hexagram, Level, Tile};
use crate::map::fields::HEXAGRAMS;
use crate::map::text::{Change, Edit, JsonPath};
use crate::map::{ByFlag, Map};
use crate::memory::make_room;
use crate::shaping::Images;

/// What a cell is to hold. `None` is bare ground.
pub type Repainting = Spans<Option<Hexagram>>;

pub fn with_grade(checked: &CheckedMap, grade: Grade) -> CellSet {
    let ground = &checked.landscape.ground;
    ground.ramps().keeping(|cell| ground.cells[cell].grade == grade)
}

/// The way that a ramp laid on plain, open ground at `cell` would rise, if it would work and both its ends are open.
pub fn would_rise(checked: &CheckedMap, cell: Cell) -> Option<Direction> {
    let landscape = &checked.landscape;
    let Grade::Ramp { up, .. } = landscape.ground.grade_of_ramp_at(cell) else { return None };
    let is_clear = |cell| landscape.is_clear(cell) && landscape.ground.cells[cell].flags == ByFlag::default();
    let fits = [cell, cell.step(up), cell.step(up.opposite())].into_iter().all(is_clear);
    (fits && landscape.ground.cells[cell].grade == Grade::default()).then_some(up)
}

/// What takes the place of a ramp beside this cell: never another ramp, and plain ground for a crag.
pub fn ground_like(checked: &CheckedMap, cell: Cell) -> Option<Option<Hexagram>> {
    let ground = &checked.landscape.ground;
    let own = ground.cells.get(cell)?;
    if ground.tile(cell).is_some_and(Tile::is_ramp) { None } else { Some(own.hexagram.filter(|_| !own.is_crag)) }
}

pub fn level_of(checked: &CheckedMap, hexagram: Option<Hexagram>) -> Level {
    hexagram.map_or(Level(0), |hexagram| checked.landscape.ground.palette[hexagram].level)
}

/// Ramp cells made like the ground round them, from the outside in, so that no hole or pillar is left.
pub fn filled_in(checked: &CheckedMap, ramps: &CellSet) -> Repainting {
    let mut settled = Grid::from_fn(ramps.bounds().grown(1), |cell| ground_like(checked, cell));
    // For the lists of the first round, which has every cell.
    make_room(4 * ramps.count() * size_of::<Cell>());
    let mut front: Vec<Cell> = ramps.cells().collect();
    while !front.is_empty() {
        let likeliest = |cell: Cell| {
            let beside: Vec<Option<Hexagram>> = cell.sides().into_iter().filter_map(|side| settled[side]).collect();
            let support = |own: &Option<Hexagram>| {
                let level = level_of(checked, *own);
                let as_high = beside.iter().filter(|other| level_of(checked, **other) == level).count();
                (as_high, Reverse(level.0.abs()), beside.iter().filter(|other| *other == own).count())
            };
            Some((cell, beside.iter().copied().max_by_key(support)?))
        };
        let chosen: Vec<_> = front.into_iter().filter_map(likeliest).collect();
        for &(cell, hexagram) in &chosen {
            settled[cell] = Some(hexagram);
        }
        front = chosen.iter().flat_map(|(cell, _)| cell.sides()).collect();
        front.retain(|&cell| ramps.contains(cell) && settled[cell].is_none());
        front.sort_unstable();
        front.dedup();
    }
    ramps.cells().map(|cell| Span::of(cell, settled[cell].flatten())).collect()
}

/// Adds the images of `repainting` under the map's symmetry, on the cells that now hold the same as their originals.
fn add_twin_cells(map: &Map, repainting: &Repainting) -> Repainting {
    let hexagrams = &map.painting.hexagrams;
    Images::from_map(map).iter().fold(repainting.clone(), |all, image| {
        let twin_span = |cell: Cell| {
            let twin = image.motion.point(cell.centre()).cell();
            (hexagrams.get(twin) == hexagrams.get(cell)).then_some(Span::of(twin, repainting.get(cell)?))
        };
        repainting.cells().filter_map(twin_span).collect::<Repainting>().painted(&all)
    })
}

/// It is a guess while an entry of `hexagrams` cannot be read, since that may be the very level that a ramp leads to.
pub fn fix(checked: &CheckedMap, name: impl Into<String>, repainting: &Repainting) -> Fix {
    let map = checked.map();
    let laid =
        Change::Lay(add_twin_cells(map, repainting).filter_map(|hexagram| Some(hexagram.map(Hexagram::king_wen))));
    // One more on two sides, so that the sites of two that touch overlap.
    let bounds = repainting.bounds();
    let site = Rect { east: bounds.east + 1, south: bounds.south + 1, ..bounds };
    let is_misread = map.flaws.iter().any(|flaw| flaw.path.starts_with(&JsonPath::of(HEXAGRAMS.key)));
    Fix::sure(Edit::new(name, [laid])).doubted_if(is_misread).at(site)
}

/// Clears a ramp with all that touch it. No ramp is then left that the change could spoil.
pub fn clear_all_touching(checked: &CheckedMap, finding: &Finding) -> Option<Fix> {
    let ground = &checked.landscape.ground;
    let ramps_beside =
        |cell: &Cell| cell.sides().into_iter().filter(|&side| ground.tile(side).is_some_and(Tile::is_ramp));
    let touching: CellSet = bfs_reach(finding.cell?, ramps_beside).collect();
    Some(fix(checked, "Clear touching ramps", &filled_in(checked, &touching)))
}

pub fn last_resort(checked: &CheckedMap, finding: &Finding) -> Option<Edit> {
    clear_all_touching(checked, finding).map(|fix| fix.edit)
}

/// The plateaus and pits that no working ramp leads to.
pub fn storeys_without_ramp(checked: &CheckedMap) -> impl Iterator<Item = Spans<Level>> {
    let ground = &checked.landscape.ground;
    let ends = |cell: Cell| match ground.cells[cell].grade {
        Grade::Ramp { up, .. } => Some([cell.step(up), cell.step(up.opposite())]),
        _ => None,
    };
    let landings: CellSet = ground.ramps().cells().filter_map(ends).flatten().collect();
    let has_ramp = move |storey: &Spans<Level>| storey.iter().any(|span| landings.meets(span));
    // A level that fills the map has no other to lead to.
    ground.storeys().filter(move |storey| storey.count() < checked.landscape.area().area() && !has_ramp(storey))
}
