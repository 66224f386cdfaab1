use crate::checks::troops::{self, PlacedTroop};
use crate::checks::{CheckedMap, Finding, Rule, Severity};
use crate::grid::{Cell, OnMap};
use crate::map::Element;
use crate::movement::Movement;
use crate::words::{counted, some_of};

pub const RULE: Rule = Rule::new("cut-off", find);

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let troops = troops::all(checked).filter(PlacedTroop::is_cut_off).map(|troop| {
        let problem = stranding(troop.open_country, troop.written)
            .unwrap_or_else(|| "is cut off from the field: only a raft leads there, and it cannot board one".into());
        finding(troop.element, Severity::Error, &problem)
    });
    troops.chain(checked.buildings().filter_map(|building| of_building(checked, building))).collect()
}

fn of_building(checked: &CheckedMap, building: &Element) -> Option<Finding> {
    let cell = building.centre.cell();
    if let Some(problem) = stranding(checked.open_country(), cell) {
        return Some(finding(building, Severity::Error, &problem));
    }
    let names = checked.others_kept_out(|movement| stranding(movement, cell).is_some());
    if names.is_empty() || !checked.open_country().in_field(cell) {
        return None;
    }
    Some(finding(building, Severity::Warning, &format!("is out of reach for: {}", some_of(&names))))
}

/// The problem with a cell that is open and not in the field.
fn stranding(movement: &Movement, cell: Cell) -> Option<String> {
    let island = movement.islands.of(cell).filter(|_| !movement.in_field(cell))?;
    Some(format!("is cut off from the field, on {} of open ground", counted(movement.islands.size(island), "cell")))
}

fn finding(element: &Element, severity: Severity, problem: &str) -> Finding {
    let cell = element.centre.cell();
    RULE.finding(severity, cell, element.path.clone(), format!("The {} at {cell} {problem}.", element.title()))
}
