use std::collections::BTreeMap;
use std::sync::Arc;

use crate::analysis::{Choke, ChokeKind, Cut, Regions, WIDEST_CHOKE};
use crate::checks::checked::MOST_OF_A_RULE;
use crate::checks::{CheckedMap, Finding, Rule, Severity, gates};
use crate::grid::{Cell, CellSet, Segment};
use crate::landscape::Blocker;
use crate::map::kinds::wall;
use crate::map::text::JsonPath;
use crate::map::{BlockKind, Fix};
use crate::shaping;

pub const RULE: Rule = Rule { remedies, ..Rule::new("wall-leak", find) };

/// Each costs a search of the regions.
const MOST_GATES: usize = 2 * MOST_OF_A_RULE;

fn find(checked: &CheckedMap) -> Vec<Finding> {
    if checked.landscape.obstacles.gates.is_empty() {
        return Vec::new();
    }
    let regions = regions(checked);
    let mut leaks: BTreeMap<usize, (&JsonPath, Cell)> = BTreeMap::new();
    let gates = regions.chokes.iter().filter_map(|choke| match (&choke.kind, &choke.regions[..]) {
        (ChokeKind::Gate(path), &[one, other]) => Some(((path, choke.cell()), one, other)),
        _ => None,
    });
    for (gate, one, other) in gates.take(MOST_GATES) {
        let but_gates = |choke: &Choke| if matches!(choke.kind, ChokeKind::Gate(_)) { 0 } else { choke.width };
        let cuts = [regions.cut(&[one], &[other], but_gates), regions.cut(&[other], &[one], but_gates)];
        let [Some(near), Some(far)] = cuts else { continue };
        let is_near = regions
            .enclosed([&near.behind, &far.behind])
            .map_or(regions.size(&near.behind) <= regions.size(&far.behind), |side| side == 0);
        let inside = if is_near { near } else { far };
        for hole in is_ring(checked, &regions, &inside).then_some(inside.chokes).into_iter().flatten() {
            let distance = |(_, cell): &(_, Cell)| cell.centre().distance(regions.chokes[hole].cell().centre());
            let nearest = leaks.entry(hole).or_insert(gate);
            if distance(&gate) < distance(nearest) {
                *nearest = gate;
            }
        }
    }
    let finding = |(hole, (gate, _)): (usize, (&JsonPath, Cell))| {
        let hole = &regions.chokes[hole];
        let (noun, cell, width) = (hole.kind.noun(), hole.cell(), hole.width);
        let message =
            format!("The walls can be passed without their gate ({gate}), by the {noun} at {cell}, {width} wide.");
        RULE.finding(Severity::Advice, cell, gate.clone(), message).about(hole.cells.clone())
    };
    leaks.into_iter().map(finding).collect()
}

/// If a gate that works parts nothing, the way round it is wider than a choke, and so wider ones are looked for.
fn regions(checked: &CheckedMap) -> Arc<Regions> {
    /// In cells: a whole side of a large town.
    const WIDEST_HOLE: u32 = 100;
    let usual = checked.analysis.regions(WIDEST_CHOKE);
    let working = checked.landscape.obstacles.gates.iter().filter(|gate| !gates::is_dead(&checked.landscape, gate));
    let parting = usual.chokes.iter().filter(|choke| matches!(choke.kind, ChokeKind::Gate(_)));
    if working.count() > parting.count() {
        Arc::new(Regions::with_breaches(checked.movement(), WIDEST_HOLE))
    } else {
        usual
    }
}

fn wall_at(checked: &CheckedMap, cell: Cell) -> Option<Blocker> {
    let blocker = checked.landscape.obstacles.blocked.get(cell);
    blocker.filter(|blocker| matches!(blocker.kind, BlockKind::Wall | BlockKind::Gate | BlockKind::Tower))
}

/// Whether walls were evidently meant to close what is behind a cut. A gatehouse on one bridge of three was not.
fn is_ring(checked: &CheckedMap, regions: &Regions, cut: &Cut) -> bool {
    if cut.chokes.is_empty() {
        return false;
    }
    let inside: CellSet = cut.behind.iter().map(|&id| regions.regions[id].cells.clone()).collect();
    let border = inside.grown().erased(&inside);
    let walled = border.cells().filter(|&cell| wall_at(checked, cell).is_some()).count();
    let is_at_a_wall =
        |&hole: &usize| regions.chokes[hole].line.0.into_iter().any(|end| wall_at(checked, end).is_some());
    walled >= 2 * cut.cost as usize && (4 * walled >= border.count() || cut.chokes.iter().all(is_at_a_wall))
}

/// A guess, since the hole may be a postern.
fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let map = checked.map();
    let regions = regions(checked);
    let is_unbuilt =
        |choke: &&Choke| choke.line.cells().all(|cell| !checked.landscape.obstacles.footprints().contains(cell));
    let Some(hole) = regions.chokes.iter().find(|choke| Some(choke.cell()) == finding.cell).filter(is_unbuilt) else {
        return Vec::new();
    };
    let owner = map.element(&finding.path).and_then(|gate| gate.player);
    let line = hole.line.segment();
    // A wall's line ends a cell inside what it blocks.
    let span = Segment { start: (line.start - line.direction()).round(), end: (line.end + line.direction()).round() };
    vec![Fix::guess(shaping::place(map, "Add wall", [wall::new(span, owner, map.grid)]).0)]
}
