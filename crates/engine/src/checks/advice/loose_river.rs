//! The distances are those by which the game's authors audit their own maps.

use crate::checks::courses::ends_of;
use crate::checks::{CheckedMap, Finding, Rule, Severity, courses};
use crate::grid::{OnMap, Point};
use crate::map::kinds::pond;
use crate::map::{Element, Fix, Frame, Outline};
use crate::terrain::River;

pub const RULE: Rule = Rule { remedies, ..Rule::new("loose-river", find) };

/// In cells, beyond the bank of the river that it joins.
const CONFLUENCE: f64 = 1.75;

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (element, river) in checked.map().all::<River>().filter(|(_, river)| !river.is_ring) {
        for (end, field) in ends_of(&river.course).filter(|&(end, _)| is_inland(checked, element, river, end)) {
            let cell = end.cell();
            let message = format!(
                "The {} stops inland at {cell}, short of the map's edge, a lake or another river.",
                element.title()
            );
            findings.push(RULE.finding(Severity::Advice, cell, element.path.key(field), message));
        }
    }
    findings
}

fn is_inland(checked: &CheckedMap, element: &Element, river: &River, end: Point) -> bool {
    let map = checked.map();
    let reach = (river.width / map.grid.tile).max(2.0);
    let joins = |(own, other): (&Element, &River)| {
        let reach = other.width / (2.0 * map.grid.tile) + CONFLUENCE;
        courses::passes(&other.course, end, reach, own.path == element.path)
    };
    let is_pond = |other: &Element| {
        let frame = (other.kind == pond::KIND).then(|| other.outline(map).frame()).flatten();
        frame.is_some_and(|frame| {
            Outline::Ellipse(Frame { half_size: frame.half_size + reach, ..frame }).contains(end, 0.0)
        })
    };
    courses::from_edge(end, map.grid) > reach
        && !checked.landscape.terrain.water.is_in_lake(end, reach)
        && !map.elements.iter().any(is_pond)
        && !map.all::<River>().any(joins)
}

/// Carries it straight on to the edge of the map, if that is close.
fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let map = checked.map();
    let river = map.owner(&finding.path).and_then(Element::get::<River>);
    let fix = river
        .and_then(|river| courses::carried_on(map, finding, &river.course, |last| courses::edge_ahead(last, map.grid)));
    fix.into_iter().collect()
}
