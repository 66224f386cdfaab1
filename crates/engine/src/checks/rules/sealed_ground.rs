use std::collections::BTreeSet;

use crate::checks::checked::MOST_OF_A_RULE;
use crate::checks::entrances::is_sealed;
use crate::checks::{CheckedMap, Finding, Rule, Severity, flags, ramps};
use crate::grid::{Cell, CellSet};
use crate::map::fields::{Field, HEIGHTMAP, HEXAGRAMS, TERRAIN};
use crate::map::text::JsonPath;
use crate::map::{Flag, Map};
use crate::movement::{Island, Movement, Obstacle, Refusal};
use crate::shaping::ground::Entries;
use crate::words::counted;

pub const RULE: Rule = Rule::new("sealed-ground", find);

/// Slopes and narrows leave many scraps of ground that nobody would miss.
const LEAST_BEHIND_SLOPES: usize = 50;

/// What keeps a unit out, beyond what the game's own terrain does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Barrier {
    Cliffs,
    Crags,
    Flags,
    Slopes,
    Narrows,
}

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let movement = checked.open_country();
    let landscape = &checked.landscape;
    let profile = movement.profile();
    let is_narrowed = profile.radius > landscape.map.grid.tile;
    let minds_only_paint = !is_narrowed && profile.slope_down.is_none() && profile.slope_up().is_none();
    let hindering = landscape.ground.shaping.filter_map(|_| Some(())).painted(&landscape.ground.flags.any(|_| true));
    if minds_only_paint && hindering.is_empty() {
        return Vec::new();
    }
    let islands = &movement.islands;
    let traps = islands.traps();
    let is_apart = |island: Island| !islands.is_in_field(island) && traps.binary_search(&island).is_err();
    let apart = islands.cells_of(is_apart);
    let is_by_paint = |ground: &CellSet| hindering.overlaps(&ground.grown());
    let with_barriers = |ground: CellSet| {
        let barriers = barriers_round(movement, &ground);
        let is_gentle = barriers.contains(&Barrier::Slopes) || barriers.contains(&Barrier::Narrows);
        (!barriers.is_empty() && (!is_gentle || ground.count() >= LEAST_BEHIND_SLOPES)).then_some((ground, barriers))
    };
    let candidates = apart.pieces().filter(|ground| !minds_only_paint || is_by_paint(ground));
    let mut candidates = candidates.filter_map(with_barriers).peekable();
    if candidates.peek().is_none() {
        return Vec::new();
    }

    let country = country(movement, &if is_narrowed { CellSet::of_rect(landscape.area()) } else { hindering.clone() });
    let reported = reported_otherwise(checked);
    let entries = Entries::of_hexagrams(checked.map());
    let finding = |(ground, barriers): (CellSet, BTreeSet<Barrier>)| {
        let cell = ground.middle().filter(|&cell| country.contains(cell) && !reported.overlaps(&ground))?;
        let causes: Vec<&str> = barriers.iter().map(Into::into).collect();
        let size = counted(ground.count(), "cell");
        let unit = profile.name();
        let message = format!("At {cell}, {} keep {unit} units from {size} of open ground.", causes.join(" and "));
        let path = if landscape.ground.hexagrams.contains(cell) {
            entries.at(cell)
        } else {
            JsonPath::of(source_of(checked.map(), &ground, &barriers))
        };
        Some(RULE.finding(Severity::Warning, cell, path, message).about(ground))
    };
    candidates.filter_map(finding).take(MOST_OF_A_RULE + 1).collect()
}

/// The key of the map that most likely holds what shuts some ground in.
fn source_of(map: &Map, ground: &CellSet, barriers: &BTreeSet<Barrier>) -> Field {
    let is_round_it = |flag: &Flag| map.painting.flags[*flag].overlaps(&ground.grown());
    match barriers.first() {
        Some(Barrier::Cliffs | Barrier::Crags) => HEXAGRAMS,
        Some(Barrier::Flags) if let Some(flag) = Flag::ALL.into_iter().find(is_round_it) => flag.field(),
        _ if map.links.heightmap.is_some() => HEIGHTMAP,
        _ if map.painting.hexagrams.is_empty() => TERRAIN,
        _ => HEXAGRAMS,
    }
}

fn barriers_round(movement: &Movement, ground: &CellSet) -> BTreeSet<Barrier> {
    let barrier = |refusal: Refusal| match refusal {
        Refusal::LevelBlocked => Some(Barrier::Cliffs),
        Refusal::Blocked(Obstacle::Crag) => Some(Barrier::Crags),
        Refusal::Blocked(Obstacle::NoPass) => Some(Barrier::Flags),
        Refusal::TooSteep { .. } => Some(Barrier::Slopes),
        Refusal::TooNarrow => Some(Barrier::Narrows),
        Refusal::Blocked(_) | Refusal::NotNeighbours | Refusal::OutOfBounds | Refusal::Corner => None,
    };
    let mut barriers = BTreeSet::new();
    for outer in ground.grown().erased(ground).cells() {
        for inner in outer.sides().into_iter().filter(|&cell| ground.contains(cell)) {
            let refusal = movement.step(inner, outer).and_then(|_| movement.step(outer, inner)).err();
            barriers.extend(refusal.and_then(barrier));
        }
    }
    barriers
}

/// The ground that would be the field if there were no barriers on the `suspects`.
fn country(movement: &Movement, suspects: &CellSet) -> CellSet {
    let is_barrier = |&cell: &Cell| {
        matches!(movement.why_not_stand(cell), Refusal::TooNarrow | Refusal::Blocked(Obstacle::Crag | Obstacle::NoPass))
    };
    let open = movement.islands.cells();
    let barriers: CellSet = suspects.erased(&open).cells().filter(is_barrier).collect();
    let field = movement.islands.field_cells();
    open.painted(&barriers).pieces().filter(|piece| piece.overlaps(&field)).collect()
}

/// Ground in or beside these cells is kept from the field by something that another rule reports.
fn reported_otherwise(checked: &CheckedMap) -> CellSet {
    let storeys: CellSet = ramps::storeys_without_ramp(checked).map(|storey| storey.filter_map(|_| Some(()))).collect();
    let sealed = checked.hills().filter(|(.., hill)| is_sealed(hill, checked.open_country()));
    let flags = flags::closures(checked).into_iter().map(|closure| closure.flags.grown());
    storeys.grown().painted(&sealed.map(|(.., hill)| hill.body.crown.clone()).chain(flags).collect())
}
