use crate::checks::entrances::{entrance_sites, failing_entrances, is_sealed, moved_to, working_ramps};
use crate::checks::{CheckedMap, Finding, Fix, Rule, Severity};
use crate::grid::{Cell, OnMap};
use crate::landscape::Landscape;
use crate::map::Element;
use crate::map::kinds::hill::entrance_path;
use crate::map::text::Edit;
use crate::terrain::{Entrance, Feature, Hill};

pub const RULE: Rule = Rule { remedies, ..Rule::new("bad-entrance", find) };

fn find(checked: &CheckedMap) -> Vec<Finding> {
    // A sealed hill has been reported as that.
    let hills = checked.hills().filter(|(.., raised)| !is_sealed(raised, checked.open_country()));
    let mut findings = Vec::new();
    for (element, hill, raised) in hills {
        for group in failing_entrances(checked, hill, raised) {
            let cell = group[0].centre.cell();
            let area = checked.landscape.area();
            let cause = if !area.contains(cell) {
                "it lies off the map"
            } else if raised.body.crown.contains(cell) {
                "it lies on the crown, so its ramp never comes down"
            } else {
                "its ramp does not join the crown to open ground"
            };
            let message = format!("The entrance of {} at {cell} leads nowhere: {cause}.", element.title());
            findings.push(RULE.finding(Severity::Error, cell, entrance_path(element, &group[0]), message));
        }
    }
    findings
}

fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let Some((element, hill, raised)) = checked.hill_of(finding) else { return Vec::new() };
    let is_own = |group: &Vec<Entrance>| finding.path.in_list().is_some_and(|(_, index)| index == group[0].index);
    let Some(group) = failing_entrances(checked, hill, raised).into_iter().find(is_own) else { return Vec::new() };
    // A trial builds the whole map, so it is not spent on the nearest places if the terrain alone tells against them.
    let fails = |&site: &Cell| !would_work(&checked.landscape, element, hill, &group, site);
    entrance_sites(checked, raised, group[0].centre)
        .into_iter()
        .skip_while(fails)
        .map(|site| Edit::new(format!("Move entrance to {site}"), moved_to(checked.map(), element, &group, site)))
        .map(|edit| Fix::guess(edit).at(raised.bounds))
        .collect()
}

/// Whether a group of entrances would have a working ramp, with the first of them at `site`.
fn would_work(landscape: &Landscape, element: &Element, hill: &Hill, group: &[Entrance], site: Cell) -> bool {
    let is_moved = |index: &usize| group.iter().any(|entrance| entrance.index == *index);
    let mut moved = hill.clone();
    for entrance in moved.entrances.iter_mut().filter(|entrance| is_moved(&entrance.index)) {
        entrance.centre = site.centre() + (entrance.centre - group[0].centre);
        entrance.written = landscape.map.grid.written(entrance.centre);
    }
    let terrain = landscape.terrain_if(element, Feature::Hill(&moved));
    terrain.hills().find(|raised| raised.is_of(&moved)).is_some_and(|raised| {
        let works = working_ramps(raised, |cell| landscape.is_open_on(&terrain, cell));
        raised.ramps.iter().zip(works).any(|(ramp, works)| works && ramp.gate.entrances.iter().any(is_moved))
    })
}
