//! The places that are chokes whatever their shape: bridges, gates, ramps, and the ways onto a crown.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::analysis::regions::Terraces;
use crate::analysis::{ChokeKind, Crossing};
use crate::grid::{Cell, CellSet, Direction, OnMap, Point, Segment, Spans};
use crate::ground::Grade;
use crate::landscape::BuiltGate;
use crate::map::kinds::wall::Wall;
use crate::terrain::Deck;

pub(super) type Doorway = (ChokeKind, Crossing);

/// Of these only a bridge can be too wide.
pub(super) fn all(terraces: &Terraces, widest: u32) -> Vec<Doorway> {
    let landscape = &terraces.movement.landscape;
    let gates = landscape
        .obstacles
        .gates
        .iter()
        .filter_map(|gate| Some((ChokeKind::Gate(gate.path.clone()), across_gate(terraces, gate)?)));
    let entrances = landscape.terrain.hills().flat_map(|hill| onto_crown(terraces, &hill.body.crown));
    let ramps = terraces.ramps.pieces().filter_map(|ramp| across_ramp(&ramp));
    let bridges = landscape.terrain.decks().iter().filter_map(|deck| across_deck(terraces, deck, widest));
    let mut doorways: Vec<Doorway> = gates
        .chain(bridges.filter(|line| line.width(terraces) <= widest).map(|line| (ChokeKind::Bridge, line)))
        .chain(entrances.map(|line| (ChokeKind::Entrance, line)))
        .chain(ramps.map(|line| (ChokeKind::Ramp, line)))
        .collect();
    // Of two that cross, only one can be a choke.
    doorways.sort_by_cached_key(|(kind, line)| {
        (Reverse(kind.clone()), line.cells().count(), terraces.hub.distance(line.segment().at(0.5)))
    });
    let mut taken = HashSet::new();
    doorways.retain(|(_, line)| {
        let is_free = !line.cells().any(|cell| taken.contains(&cell));
        taken.extend(line.cells().filter(|_| is_free));
        is_free
    });
    doorways
}

/// A line between each two loose ends of walls that are one another's nearest.
pub(super) fn breaches(terraces: &Terraces) -> Vec<Doorway> {
    /// Each is held against every other.
    const MOST_ENDS: usize = 2000;
    let walls =
        terraces.movement.landscape.map.all::<Wall>().flat_map(|(_, wall)| [wall.line(), wall.line().reversed()]);
    let is_loose = |line: &Segment| {
        let beyond = [line.direction(), line.direction().perp(), -line.direction().perp()]
            .map(|way| (line.end + way * 3.0).cell());
        !beyond.into_iter().any(|cell| terraces.is_solid(cell))
    };
    let ends: Vec<Cell> = walls.filter(is_loose).map(|line| line.end.cell()).take(MOST_ENDS).collect();
    let nearest = |own: Cell| {
        let distance = |other: &Cell| other.centre().distance_squared(own.centre()) as u64;
        ends.iter().copied().filter(|&other| other != own).min_by_key(distance)
    };
    let pairs = ends.iter().filter_map(|&one| {
        nearest(one).filter(|&other| one < other && nearest(other) == Some(one)).map(|other| [one, other])
    });
    pairs
        .flat_map(|ends| Crossing(ends).parts(|cell| terraces.is_solid(cell)))
        .map(|line| (ChokeKind::Narrows, line))
        .collect()
}

/// Square across its middle, if there is water on both sides.
fn across_deck(terraces: &Terraces, deck: &Deck, widest: u32) -> Option<Crossing> {
    let middle = deck.axis.at(0.5);
    let side = |sense: f64| {
        let points = (0..4 * widest + 8)
            .map(|quarters| middle + deck.axis.direction().perp() * (sense * f64::from(quarters) / 4.0));
        points.map(Point::cell).find(|&cell| terraces.is_solid(cell))
    };
    Some(Crossing([side(-1.0)?, side(1.0)?]))
}

fn across_gate(terraces: &Terraces, gate: &BuiltGate) -> Option<Crossing> {
    let middle = Some(gate.built.centre.cell()).filter(|&cell| terraces.is_open(cell))?;
    let post = |way: Direction| {
        let cells = std::iter::successors(Some(middle), |cell| Some(cell.step(way)));
        cells.take_while(|&cell| gate.block().cells().contains(cell)).find(|&cell| !terraces.is_open(cell))
    };
    Some(Crossing([post(gate.built.run.opposite())?, post(gate.built.run)?]))
}

/// A ramp is one cell long, so its cells are a line.
pub(super) fn across_ramp(ramp: &Spans<Grade>) -> Option<Crossing> {
    let Grade::Ramp { up, .. } = ramp.iter().next()?.value else { return None };
    let across = if up.vector().x == 0.0 { Direction::East } else { Direction::South };
    Some(Crossing([ramp.bounds().first().step(across.opposite()), ramp.bounds().last().step(across)]))
}

/// No more than can step onto it at its foot, or off it at its top.
pub(super) fn ramp_width(terraces: &Terraces, line: Crossing) -> u32 {
    let along = line.segment().direction().perp().cell();
    let open = |sense: i32| {
        line.cells().filter(|cell| terraces.is_open(cell.offset(sense * along.x, sense * along.z))).count()
    };
    let shut = line.cells().count() - open(1).min(open(-1));
    line.width(terraces).saturating_sub(shut as u32).max(1)
}

/// One line for each break in the rim, however many entrances have made it.
fn onto_crown(terraces: &Terraces, crown: &CellSet) -> Vec<Crossing> {
    /// In cells: how far a line may move from the crown's edge to where the ramp is narrower.
    const SLACK: i32 = 3;
    let hub = terraces.hub;
    let is_solid = |cell: Cell| terraces.is_solid(cell);
    let edge = crown.grown_across_corners().erased(crown);
    let breaks: CellSet = edge.cells().filter(|&cell| !is_solid(cell)).collect();
    let across = |opening: CellSet| {
        let beside = opening.grown();
        let posts: Vec<Cell> = beside.cells().filter(|&cell| edge.contains(cell) && is_solid(cell)).collect();
        let lines = posts.iter().flat_map(|&one| posts.iter().map(move |&other| Crossing([one, other])));
        let span = |line: &Crossing| {
            let Segment { start, end } = line.segment();
            (start.distance_squared(end) as u32, hub.distance(start.midpoint(end)))
        };
        Some(lines.filter(|line| line.0[0] != line.0[1]).max_by_key(span)?.tightened(SLACK, hub, is_solid, |_| true))
    };
    breaks.pieces().filter_map(across).flat_map(|line| line.parts(is_solid)).collect()
}
