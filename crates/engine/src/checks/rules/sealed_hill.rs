use std::sync::Arc;

use crate::checks::entrances::{entrance_sites, failing_entrances, is_sealed, moved_to};
use crate::checks::{CheckedMap, Finding, Fix, Rule, Severity, flags};
use crate::grid::{CellSet, OnMap};
use crate::map::Element;
use crate::map::kinds::hill::add_entrance;
use crate::map::text::Edit;
use crate::terrain::{Hill, RaisedHill};
use crate::words::some_of;

pub const RULE: Rule = Rule { remedies, hides: Some("bad-entrance"), ..Rule::new("sealed-hill", find) };

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let finding = |(element, hill, raised): (&Element, &Hill, &Arc<RaisedHill>)| {
        let title = element.title();
        let body = &raised.body;
        let (severity, message) = if is_sealed(raised, checked.open_country()) {
            let cause = cause(checked, hill, raised);
            (Severity::Error, format!("No route leads to the top of {title}: {cause}."))
        } else {
            let names = checked.others_kept_out(|movement| is_sealed(raised, movement));
            (!names.is_empty())
                .then(|| (Severity::Warning, format!("The top of {title} is out of reach for: {}.", some_of(&names))))?
        };
        let cell = body.crown.middle().or(body.footprint.middle()).unwrap_or(element.centre.cell());
        Some(RULE.finding(severity, cell, element.path.clone(), message))
    };
    checked.hills().filter_map(finding).collect()
}

fn cause(checked: &CheckedMap, hill: &Hill, raised: &RaisedHill) -> String {
    let body = &raised.body;
    if body.footprint.is_empty() {
        "it lies off the map".to_owned()
    } else if body.crown.is_empty() {
        "it is too thin to have a crown on the map".to_owned()
    } else if raised.ramps.is_empty() && !hill.entrances.is_empty() {
        "its entrances lie off the map".to_owned()
    } else if !body.crown.cells().any(|cell| checked.landscape.is_open(cell)) {
        "no ramp reaches its crown".to_owned()
    } else if leads_off_the_hill(checked, raised) {
        "the ground round it is cut off from the field".to_owned()
    } else {
        format!("{} units cannot get up any of its ramps from the field", checked.check_profiles.judge.name())
    }
}

fn leads_off_the_hill(checked: &CheckedMap, raised: &RaisedHill) -> bool {
    let islands = &checked.open_country().islands;
    let top = raised.body.crown.cells().find_map(|cell| islands.of(cell));
    let around = CellSet::of_rect(raised.bounds.grown(1)).erased(&CellSet::of_rect(raised.bounds));
    top.is_some() && around.cells().any(|cell| islands.of(cell) == top)
}

fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let Some((element, hill, raised)) = checked.hill_of(finding) else { return Vec::new() };
    let map = checked.map();
    let failing = failing_entrances(checked, hill, raised);
    let sites: Vec<_> = failing.iter().map(|group| entrance_sites(checked, raised, group[0].centre)).collect();
    let moves = (0..sites.iter().map(Vec::len).min().unwrap_or(0)).map(|rank| {
        let changes = failing.iter().zip(&sites).flat_map(|(group, sites)| moved_to(map, element, group, sites[rank]));
        Edit::new(format!("Move entrance to {}", sites[0][rank]), changes)
    });
    let additions = entrance_sites(checked, raised, raised.body.fallback_entrance())
        .into_iter()
        .map(|site| Edit::new(format!("Add entrance at {site}"), [add_entrance(element, site, map.grid)]));
    // If flags close its ramps, the hill itself is sound.
    flags::clearings(checked, |flags| flags.bounds().overlaps(raised.bounds))
        .into_iter()
        .chain(moves.chain(additions).map(|edit| Fix::guess(edit).at(raised.bounds)))
        .collect()
}
