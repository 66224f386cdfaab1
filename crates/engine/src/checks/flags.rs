//! Ways up that no-pass flags close.

use super::entrances::working_ramps;
use crate::checks::CheckedMap;
use crate::grid::{Cell, CellSet, Span, Spans};
use crate::ground::Grade;
use crate::map::text::Edit;
use crate::map::{Fix, Flag};
use crate::shaping::{Images, ground};

/// A way up that flags close, and the flagged cells on it.
pub struct Closure {
    pub what: String,
    pub flags: CellSet,
}

pub fn closures(checked: &CheckedMap) -> Vec<Closure> {
    let landscape = &checked.landscape;
    let cells = &landscape.ground.cells;
    let no_pass = landscape.ground.flags.any(|flag| checked.check_profiles.judge.is_stopped_by(flag));
    if no_pass.is_empty() {
        return Vec::new();
    }
    let mut closures = Vec::new();
    let ramps = landscape.ground.ramps();
    let working = ramps.cells().map(|cell| Span::of(cell, cells[cell].grade));
    for ramp in working.filter(|span| span.value.is_working_ramp()).collect::<Spans<Grade>>().pieces() {
        let flags_on = |cell: Cell| {
            let Grade::Ramp { up, .. } = cells[cell].grade else { return Vec::new() };
            [cell.step(up.opposite()), cell, cell.step(up)].into_iter().filter(|&cell| no_pass.contains(cell)).collect()
        };
        if ramp.cells().all(|cell| !flags_on(cell).is_empty()) {
            closures.push(Closure { what: "the ramp".into(), flags: ramp.cells().flat_map(flags_on).collect() });
        }
    }
    for (element, _, hill) in checked.hills().filter(|(.., hill)| !no_pass.within(hill.bounds.grown(1)).is_empty()) {
        let unflagged = working_ramps(hill, |cell| landscape.is_open(cell));
        let flagged = working_ramps(hill, |cell| landscape.is_open(cell) && !no_pass.contains(cell));
        let closed = hill.ramps.iter().enumerate().filter(|&(index, _)| unflagged[index] && !flagged[index]);
        let near_lanes: CellSet = closed.map(|(_, ramp)| ramp.lane.grown()).collect();
        for lane in near_lanes.pieces() {
            let flags = lane.cells().filter(|&cell| no_pass.contains(cell)).collect();
            closures.push(Closure { what: format!("an entrance of {}", element.title()), flags });
        }
    }
    closures
}

/// For each closure whose flags are wanted, the fix that clears them. It is a guess: flags are laid on purpose.
pub fn clearings(checked: &CheckedMap, is_wanted: impl Fn(&CellSet) -> bool) -> Vec<Fix> {
    let map = checked.map();
    let wanted = closures(checked).into_iter().filter(|closure| is_wanted(&closure.flags));
    let clear = |cells: &CellSet| {
        let stopping = Flag::ALL.into_iter().filter(|&flag| checked.check_profiles.judge.is_stopped_by(flag));
        let cells = &Images::from_map(map).cells(cells);
        Edit::new(
            "Clear flag",
            stopping.flat_map(|flag| ground::set_flags(map, flag, &map.painting.flags[flag].erased(cells))),
        )
    };
    wanted.map(|closure| clear(&closure.flags)).map(Fix::guess).collect()
}
