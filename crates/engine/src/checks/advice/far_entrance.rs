use std::collections::BTreeSet;

use crate::checks::entrances::{entrance_sites, moved_to};
use crate::checks::{CheckedMap, Finding, Rule, Severity};
use crate::grid::{Cell, OnMap};
use crate::map::Fix;
use crate::map::kinds::hill::entrance_path;
use crate::map::text::Edit;
use crate::terrain::Entrance;

pub const RULE: Rule = Rule { remedies, ..Rule::new("far-entrance", find) };

/// In cells. An entrance is far if it is beyond this, and beyond half the hill's length.
const NEAR: f64 = 14.0;

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (element, hill, raised) in checked.hills() {
        let foot = &raised.body.footprint;
        let length = foot.bounds().width().max(foot.bounds().depth());
        let mut told = BTreeSet::new();
        for gate in raised.ramps.iter().map(|ramp| &ramp.gate) {
            let from_foot =
                foot.iter().map(|span| span.bounds().nearest(gate.cell).centre().distance(gate.cell.centre()));
            let distance = from_foot.reduce(f64::min).filter(|&distance| distance > NEAR.max(f64::from(length) / 2.0));
            let entrance = hill.entrances.iter().find(|entrance| gate.entrances.contains(&entrance.index));
            let Some((distance, entrance)) = distance.zip(entrance) else { continue };
            let path = entrance_path(element, entrance);
            if told.insert(entrance.index) && !checked.errors().any(|error| error.path == path) {
                let cell = entrance.centre.cell();
                let message = format!(
                    "The entrance of {} at {cell} is {distance:.0} cells from its foot, so its ramp is a causeway.",
                    element.title()
                );
                findings.push(RULE.finding(Severity::Advice, cell, path, message));
            }
        }
    }
    findings
}

fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let Some(((element, hill, raised), (_, index))) = checked.hill_of(finding).zip(finding.path.in_list()) else {
        return Vec::new();
    };
    let Some(ramp) = raised.ramps.iter().find(|ramp| ramp.gate.entrances.contains(&index)) else { return Vec::new() };
    let group: Vec<Entrance> =
        hill.entrances.iter().copied().filter(|own| ramp.gate.entrances.contains(&own.index)).collect();
    let moved =
        |site: Cell| Edit::new(format!("Move entrance to {site}"), moved_to(checked.map(), element, &group, site));
    entrance_sites(checked, raised, group[0].centre).into_iter().map(moved).map(Fix::guess).collect()
}
