use crate::checks::checked::MOST_OF_A_RULE;
use crate::checks::finding::Subject;
use crate::checks::{CheckedMap, Finding, Fix, Rule, Severity, ramps};
use crate::grid::{Cell, Direction, Span, Spans};
use crate::ground::{Heading, Level};
use crate::shaping::ground::Entries;
use crate::words::counted;

pub const RULE: Rule = Rule { remedies, ..Rule::new("no-ramp", find) };

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let mut storeys = ramps::storeys_without_ramp(checked).peekable();
    // With no ramp to lay, cliffs are what is meant.
    if storeys.peek().is_none() || checked.landscape.ground.palette.ramp(Heading::Up).is_none() {
        return Vec::new();
    }
    let entries = Entries::of_hexagrams(checked.map());
    let finding = |storey: Spans<Level>| {
        let cell = storey.middle()?;
        let (what, way) = if storey.get(cell)? > Level(0) { ("plateau", "up to") } else { ("pit", "down into") };
        let message = format!("No ramp leads {way} the {what} of {} at {cell}.", counted(storey.count(), "cell"));
        Some(RULE.finding(Severity::Warning, cell, entries.at(cell), message).about(storey.filter_map(|_| Some(()))))
    };
    storeys.filter_map(finding).take(MOST_OF_A_RULE + 1).collect()
}

fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let (Some(middle), Subject::Cells(cells)) = (finding.cell, &finding.subject) else { return Vec::new() };
    let heading =
        if checked.landscape.ground.cells[middle].grade.middle_level() > 0.0 { Heading::Up } else { Heading::Down };
    let Some(ramp) = checked.landscape.ground.palette.ramp(heading) else {
        return Vec::new();
    };
    let mut sites: Vec<(Cell, Direction)> = cells
        .grown()
        .erased(cells)
        .cells()
        .filter_map(|cell| Some((cell, ramps::would_rise(checked, cell)?)))
        .collect();
    let rank = |(cell, _): &(Cell, Direction)| {
        (!checked.open_country().in_field(*cell), (100.0 * cell.centre().distance(middle.centre())) as i64)
    };
    sites.sort_by_key(rank);
    let lay = |(site, up): (Cell, Direction)| {
        // Three cells wide where there is room, which is what a vehicle needs.
        let flanks = [site.step(up.turned(2)), site.step(up.turned(6))]
            .into_iter()
            .filter(|&flank| ramps::would_rise(checked, flank) == Some(up));
        let cells = flanks.chain([site]).map(|cell| Span::of(cell, Some(ramp))).collect();
        ramps::fix(checked, format!("Add ramp at {site}"), &cells)
    };
    sites.into_iter().take(8).map(lay).collect()
}
