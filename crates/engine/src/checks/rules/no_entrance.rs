use crate::checks::entrances::{entrance_sites, is_sealed};
use crate::checks::{CheckedMap, Finding, Fix, Rule, Severity};
use crate::grid::{Cell, OnMap};
use crate::map::kinds::hill::add_entrance;
use crate::map::text::Edit;

pub const RULE: Rule = Rule { remedies, ..Rule::new("no-entrance", find) };

fn find(checked: &CheckedMap) -> Vec<Finding> {
    // If the invented entrance fails, the hill has been reported as sealed.
    let hills = checked
        .hills()
        .filter(|(_, hill, raised)| hill.entrances.is_empty() && !is_sealed(raised, checked.open_country()));
    let findings = hills.map(|(element, _, raised)| {
        let cell = checked.landscape.area().nearest(raised.body.fallback_entrance().cell());
        let message = format!("There is no entrance to {}, so the game invents one at {cell}.", element.title());
        RULE.finding(Severity::Warning, cell, element.path.clone(), message)
    });
    findings.collect()
}

fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let Some((element, _, raised)) = checked.hill_of(finding) else { return Vec::new() };
    let invented = raised.body.fallback_entrance();
    let sites = [invented.cell()].into_iter().chain(entrance_sites(checked, raised, invented));
    let entrance = |site: Cell| add_entrance(element, site, checked.map().grid);
    sites
        .map(|site| Edit::new(format!("Add entrance at {site}"), [entrance(site)]))
        .map(|edit| Fix::guess(edit).at(raised.bounds))
        .collect()
}
