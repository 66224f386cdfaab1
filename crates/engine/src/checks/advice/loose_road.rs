use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::analysis::{Choke, ChokeKind, WIDEST_CHOKE};
use crate::checks::checked::MOST_OF_A_RULE;
use crate::checks::courses::ends_of;
use crate::checks::{CheckedMap, Finding, Rule, Severity, courses};
use crate::grid::{Cell, CellSet, MapGrid, OnMap, Point, Rect, Segment};
use crate::landscape::Landscape;
use crate::map::kinds::building::Building;
use crate::map::kinds::prop::Prop;
use crate::map::{BlockKind, Element, Fix, Map, MapLayer, PropLook};
use crate::terrain::{Class, Dressing, Road};
use crate::words::counted;

pub const RULE: Rule = Rule { remedies, ..Rule::new("loose-road", find) };

/// In cells: the gap between two roads' edges that still reads as a junction.
const JUNCTION: f64 = 1.75;
/// In cells: how near to a place a road must end to lead there.
const ARRIVAL: f64 = 12.0;

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let map = checked.map();
    if map.all::<Road>().next().is_none() {
        return Vec::new();
    }
    let mut findings: Vec<Finding> = Vec::new();
    for (element, road) in map.all::<Road>().take(MOST_OF_A_RULE) {
        for (end, field) in ends_of(&road.course).filter(|&(end, _)| !leads_somewhere(checked, element, road, end)) {
            let (title, cell) = (element.title(), end.cell());
            let message = match nearest_road(map, element, end) {
                Some((other, _)) => format!("The {title} stops at {cell}, just short of the {}.", other.title()),
                None => format!("The {title} ends at nothing, at {cell}."),
            };
            // A break in a road has two ends.
            if !findings.iter().filter_map(|told| told.cell).any(|told| told.centre().distance(end) <= ARRIVAL) {
                findings.push(RULE.finding(Severity::Advice, cell, element.path.key(field), message));
            }
        }
    }
    findings.extend(apart_from_the_rest(checked, &findings));
    findings
}

/// Another road that is close to an end of this one, with its nearest point.
fn nearest_road<'a>(map: &'a Map, own: &Element, end: Point) -> Option<(&'a Element, Point)> {
    let others = map.all::<Road>().filter(|(other, _)| other.path != own.path);
    let points = others.flat_map(|(other, road)| {
        Segment::along(&road.course).map(move |line| (other, line.at(line.nearest_share(end))))
    });
    points
        .filter(|(_, point)| point.distance(end) <= ARRIVAL)
        .min_by(|(_, a), (_, b)| a.distance(end).total_cmp(&b.distance(end)))
}

fn leads_somewhere(checked: &CheckedMap, element: &Element, road: &Road, end: Point) -> bool {
    let map = checked.map();
    let half_width = |road: &Road| road.width / (2.0 * map.grid.tile);
    let joins = |(own, other): (&Element, &Road)| {
        courses::passes(&other.course, end, half_width(road) + half_width(other) + JUNCTION, own.path == element.path)
    };
    let near = Rect::around([end], ARRIVAL / 2.0).intersection(map.grid.area());
    let is_way_on = |cell: Cell| {
        let own = checked.landscape.terrain.cells[cell];
        matches!(own.class, Class::Bridge | Class::Ford | Class::Ramp | Class::Crown | Class::Wood)
            || own.dressing == Dressing::Farmland
            || checked.landscape.ground.cells[cell].grade.is_working_ramp()
    };
    let is_place = |other: &Element| match other.kind.layer {
        MapLayer::Structures => other
            .data
            .blocks(map.grid)
            .iter()
            .any(|block| block.kind != BlockKind::Wall && block.footprint.distance(end) <= ARRIVAL),
        MapLayer::Markers => other.centre.distance(end) <= ARRIVAL || other.outline(map).contains(end, ARRIVAL),
        MapLayer::Props => {
            other.centre.distance(end) <= ARRIVAL
                && other
                    .get::<Prop>()
                    .is_some_and(|prop| !matches!(prop.of_type.symbol, PropLook::Tree | PropLook::Plant))
        }
        _ => false,
    };
    courses::from_edge(end, map.grid) <= ARRIVAL / 2.0
        || checked.landscape.terrain.water.is_in_lake(end, ARRIVAL / 2.0)
        || map.all::<Road>().any(joins)
        || near.cells().any(is_way_on)
        || map.elements.iter().any(is_place)
        || checked.landscape.ferries.iter().flatten().flatten().any(|landing| landing.distance(end) <= ARRIVAL)
}

/// One finding for each network but the longest, unless a break that would join it up is among the `loose_ends`.
fn apart_from_the_rest(checked: &CheckedMap, loose_ends: &[Finding]) -> Vec<Finding> {
    let map = checked.map();
    let roads: Vec<(&Element, CellSet)> =
        map.all::<Road>().map(|(element, road)| (element, paving(road, map.grid))).collect();
    let whole: CellSet = roads.iter().map(|(_, cells)| cells.clone()).chain(links(checked)).collect();
    let mut networks: Vec<Vec<&(&Element, CellSet)>> = Vec::new();
    for piece in whole.pieces_across_corners() {
        networks.push(
            roads.iter().filter(|(_, cells)| cells.cells().next().is_some_and(|cell| piece.contains(cell))).collect(),
        );
    }
    networks.retain(|network| !network.is_empty());
    networks.sort_by_cached_key(|network| Reverse(network.iter().map(|(_, cells)| cells.count()).sum::<usize>()));
    let finding = |network: &Vec<&(&Element, CellSet)>| {
        let is_by = |cell: Cell| {
            network.iter().any(|(_, cells)| !cells.within(Rect::of(cell).grown(ARRIVAL as i32)).is_empty())
        };
        let is_break = |end: &Finding| {
            let end = map.owner(&end.path).zip(end.cell);
            end.is_some_and(|(road, cell)| is_by(cell) && nearest_road(map, road, cell.centre()).is_some())
        };
        if loose_ends.iter().any(is_break) {
            return None;
        }
        let (element, cells) = network[0];
        let subject = match network.len() - 1 {
            0 => format!("The {} is", element.title()),
            more => format!("The {} and {} are", element.title(), counted(more, "other road")),
        };
        let message = format!("{subject} not joined to the rest: the roads are in {} networks.", networks.len());
        Some(RULE.finding(Severity::Advice, cells.middle()?, element.path.clone(), message))
    };
    networks.iter().skip(1).filter_map(finding).collect()
}

/// The cells of a road, and those beside it that make a junction.
fn paving(road: &Road, grid: MapGrid) -> CellSet {
    strip(&road.course, (road.width / grid.tile + JUNCTION) / 2.0, grid)
}

fn strip(course: &[Point], reach: f64, grid: MapGrid) -> CellSet {
    let beside = |stretch: Segment| {
        let cells = stretch.rows_within(reach, grid.area()).flat_map(Rect::cells);
        cells.filter(|cell| stretch.distance(cell.centre()) <= reach).collect::<CellSet>()
    };
    Segment::along(course).map(beside).collect()
}

/// What carries a road on where none is laid: bridges, fords, rafts, hills, buildings, and walled yards with their gates.
fn links(checked: &CheckedMap) -> Vec<CellSet> {
    let Landscape { map, terrain, obstacles, ferries, .. } = &*checked.landscape;
    let around = |cells: Rect| CellSet::of_rect(cells.grown(ARRIVAL as i32 / 2).intersection(map.grid.area()));
    let mut links: Vec<CellSet> = terrain.decks().iter().map(|deck| around(deck.cells.bounds())).collect();
    links.extend(terrain.water.fords.iter().flatten().map(|ford| around(ford.bounds())));
    links.extend(ferries.iter().flatten().map(|landings| strip(landings, ARRIVAL / 2.0, map.grid)));
    for hill in terrain.hills() {
        links.extend(hill.ramps.iter().map(|ramp| ramp.lane.grown()).chain([hill.body.crown.clone()]));
    }
    links.extend(map.all::<Building>().map(|(_, building)| around(building.block(map.grid).cells())));
    links.extend(obstacles.gates.iter().map(|gate| around(gate.block().cells())));
    if !obstacles.gates.is_empty() {
        let regions = checked.analysis.regions(WIDEST_CHOKE);
        let gates = regions.chokes.iter().filter(|choke| matches!(choke.kind, ChokeKind::Gate(_)));
        let yard = |gate: &Choke| Some(gate.regions[regions.enclosed([&gate.regions[..1], &gate.regions[1..]])?]);
        let yards: BTreeSet<usize> = gates.filter_map(yard).collect();
        links.extend(yards.into_iter().map(|yard| regions.regions[yard].cells.clone()));
    }
    links
}

/// Carries an end on to the road or the edge of the map that it stops short of.
fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let map = checked.map();
    let Some((element, road)) = map.all::<Road>().find(|(own, _)| finding.path.starts_with(&own.path)) else {
        return Vec::new();
    };
    let target = |last: Segment| {
        nearest_road(map, element, last.end).map(|(_, point)| point.round()).or(courses::edge_ahead(last, map.grid))
    };
    courses::carried_on(map, finding, &road.course, target).into_iter().collect()
}
