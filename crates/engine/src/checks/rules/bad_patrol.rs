use crate::checks::access::TroopAccess;
use crate::checks::{CheckedMap, Finding, Rule, Severity, troops};
use crate::grid::OnMap;
use crate::map::kinds::spawn::PATROL;

pub const RULE: Rule = Rule::new("bad-patrol", find);

/// In cells. A troop that gets this near to a waypoint under a prop or a building has done its round.
const NEAR_ENOUGH: i32 = 8;

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let mut accesses = TroopAccess::new(checked);
    let mut findings = Vec::new();
    for troop in troops::all(checked).filter(|troop| !troop.spawn.waypoints.is_empty()) {
        let Some(start) = troop.start else { continue };
        let open = troop.open_country;
        let access = accesses.of(&troop, false);
        for &(index, waypoint) in &troop.spawn.waypoints {
            let cell = waypoint.cell();
            let goal = access.movement.nearest_open(cell, NEAR_ENOUGH);
            let cause = if !open.can_stand(cell) {
                format!("it is {}", open.why_not_stand(cell))
            } else if open.islands.of(cell) != open.islands.of(start) {
                "no way on foot leads there and back".to_owned()
            } else if goal.is_none_or(|goal| access.part_at(goal) != access.part_at(start)) {
                "structures, props or other players' gates are in the way".to_owned()
            } else {
                continue;
            };
            let message = format!("The {} cannot reach its waypoint at {cell}: {cause}.", troop.element.title());
            findings.push(RULE.finding(Severity::Warning, cell, troop.element.path.key(PATROL).index(index), message));
        }
    }
    findings
}
