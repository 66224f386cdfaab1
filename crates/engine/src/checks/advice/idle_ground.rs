use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::analysis::Base;
use crate::checks::{CheckedMap, Finding, Rule, Severity};
use crate::grid::{Cell, CellSet, Rect};
use crate::landscape::Landscape;
use crate::map::Element;
use crate::map::fields::TERRAIN;
use crate::map::kinds::prop::Prop;
use crate::map::kinds::undead_zone::UndeadZone;
use crate::map::text::JsonPath;
use crate::movement::Island;
use crate::words::{counted, listed};

pub const RULE: Rule = Rule::new("idle-ground", find);

/// The share of the open ground that may be out of reach unremarked.
const TOLERATED: f64 = 0.05;

/// Fewer cells are a chink between obstacles.
const SMALLEST: usize = 8;

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let movement = checked.movement();
    let islands = &movement.islands;
    let Landscape { map, obstacles, .. } = &*checked.landscape;
    let groups = islands.joined(movement.raft_crossings().into_iter());
    let troops = obstacles.starts.iter().filter_map(|&cell| movement.walk_off(cell));
    let starts = troops.chain(Base::all(movement).into_iter().flat_map(|base| base.starts()));
    let settled = starts.filter_map(|cell| islands.of(cell)).chain(islands.home()).chain(islands.traps());
    let reached: BTreeSet<Island> = settled.map(|island| groups.of(island)).collect();
    let is_idle = |island: Island| !reached.contains(&groups.of(island));

    let counts = |piece: &CellSet| piece.count() >= SMALLEST && !is_reported(checked, piece);
    let mut pieces: Vec<CellSet> = islands.cells_of(is_idle).pieces().filter(counts).collect();
    pieces.sort_by_cached_key(|piece| Reverse(piece.count()));
    let idle: usize = pieces.iter().map(CellSet::count).sum();
    let share = idle as f64 / islands.all().map(|island| islands.size(island)).sum::<usize>().max(1) as f64;

    let prizes: Vec<(&Element, Vec<Cell>)> =
        map.elements.iter().filter_map(|element| Some((element, ground_of(checked, element)?))).collect();
    let is_lost = |cells: &[Cell]| cells.iter().filter_map(|&cell| islands.of(cell)).all(is_idle);
    let lost: Vec<&(&Element, Vec<Cell>)> = prizes.iter().filter(|(_, cells)| is_lost(cells)).collect();
    let finding = |(rank, piece): (usize, CellSet)| {
        let on_it: Vec<&Element> = lost
            .iter()
            .filter(|(_, cells)| cells.first().is_some_and(|&cell| piece.contains(cell)))
            .map(|(element, _)| *element)
            .collect();
        let is_much = rank == 0 && share >= TOLERATED;
        let cell = piece.middle().filter(|_| is_much || !on_it.is_empty())?;
        let mut message = format!("Nobody can reach {} of open ground round {cell}", counted(piece.count(), "cell"));
        if let Some(first) = on_it.first() {
            let more = (on_it.len() > 1).then(|| format!("{} more", on_it.len() - 1));
            message += &format!(", with the {} on it", listed([first.title()].into_iter().chain(more)));
        }
        if is_much {
            message += &format!(". In all {:.0}% of the open ground is out of reach", 100.0 * share);
        }
        let path = on_it.first().map_or(JsonPath::of(TERRAIN), |element| element.path.clone());
        Some(RULE.finding(Severity::Advice, cell, path, message + ".").about(piece))
    };
    pieces.into_iter().enumerate().filter_map(finding).collect()
}

/// For a zone or a piece of ore, the open cells from which it can be used.
fn ground_of(checked: &CheckedMap, element: &Element) -> Option<Vec<Cell>> {
    let movement = checked.movement();
    let around = match (element.get::<Prop>(), element.get::<UndeadZone>()) {
        (Some(prop), _) if prop.is_ore() => checked.landscape.round_ore(prop),
        (_, Some(zone)) => Rect::around([zone.centre], zone.radius * std::f64::consts::FRAC_1_SQRT_2),
        _ => return None,
    };
    Some(movement.doorstep(around))
}

/// Whether a loose end says already that this ground is shut off.
fn is_reported(checked: &CheckedMap, ground: &CellSet) -> bool {
    const ABOUT_SHUT_GROUND: [&str; 3] = ["sealed-hill", "sealed-ground", "no-ramp"];
    let all = checked.findings.iter().chain(checked.accepted.iter().map(|(finding, _)| finding));
    all.filter(|finding| ABOUT_SHUT_GROUND.contains(&finding.rule))
        .any(|finding| finding.cell.is_some_and(|cell| ground.contains(cell)))
}
