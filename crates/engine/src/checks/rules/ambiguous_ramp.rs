use crate::checks::checked::MOST_OF_A_RULE;
use crate::checks::ramps::last_resort;
use crate::checks::{CheckedMap, Finding, Fix, Rule, Severity, ramps};
use crate::grid::{Cell, Rect, Span};
use crate::ground::Grade;
use crate::shaping::ground::Entries;

pub const RULE: Rule = Rule { remedies, last_resort, ..Rule::new("ambiguous-ramp", find) };

/// How far a ramp is moved at most, in cells.
const FARTHEST: i32 = 6;
const MOST_SITES_TRIED: usize = 16;

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let cells = ramps::with_grade(checked, Grade::Ambiguous);
    if cells.is_empty() {
        return Vec::new();
    }
    let entries = Entries::of_hexagrams(checked.map());
    let finding = |cell: Cell| {
        let message =
            format!("The ramp at {cell} is in a corner, where it could run east–west or north–south, so it lies flat.");
        RULE.finding(Severity::Error, cell, entries.at(cell), message).about([cell].into_iter().collect())
    };
    cells.cells().take(MOST_OF_A_RULE + 1).map(finding).collect()
}

fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let Some(cell) = finding.cell else { return Vec::new() };
    let cells = &checked.landscape.ground.cells;
    // Clearing it may be just what lets the cell beside it work, so those are tried as well.
    let is_plain_neighbour = |site: Cell| {
        cell.direction_to(site).is_some() && checked.landscape.is_open(site) && cells[site].grade == Grade::default()
    };
    let is_site = |&site: &Cell| ramps::would_rise(checked, site).is_some() || is_plain_neighbour(site);
    let mut sites: Vec<Cell> = Rect::of(cell).grown(FARTHEST).cells().filter(is_site).collect();
    sites.sort_by(|a, b| a.centre().distance(cell.centre()).total_cmp(&b.centre().distance(cell.centre())));
    let cleared = ramps::filled_in(checked, &[cell].into_iter().collect());
    let moved = |site: Cell| {
        let laid = [Span::of(site, cells[cell].hexagram)].into_iter().collect();
        ramps::fix(checked, format!("Move ramp to {site}"), &cleared.painted(&laid))
    };
    let moves = sites.into_iter().take(MOST_SITES_TRIED).map(moved);
    moves
        .chain([ramps::fix(checked, "Clear ramp", &cleared)])
        .chain(ramps::clear_all_touching(checked, finding))
        .collect()
}
