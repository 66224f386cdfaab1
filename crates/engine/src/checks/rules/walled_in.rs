use crate::checks::access::{Access, TroopAccess};
use crate::checks::{CheckedMap, Finding, Rule, Severity, gates, troops};
use crate::grid::{Cell, OnMap};
use crate::landscape::BuiltGate;
use crate::map::kinds::building::Building;

pub const RULE: Rule = Rule::new("walled-in", find);

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let landscape = &checked.landscape;
    if landscape.obstacles.blocked.is_empty() {
        return Vec::new();
    }
    let is_beside = |gate: &BuiltGate, access: &Access, cell: Cell| {
        gate.block().cells().grown(1).cells().any(|other| access.part_at(other) == access.part_at(cell))
    };
    // A yard behind a dead gate has been reported as that.
    let is_behind_dead_gate = |access: &Access, cell: Cell| {
        landscape.obstacles.gates.iter().any(|gate| is_beside(gate, access, cell) && gates::is_dead(landscape, gate))
    };
    let mut findings = Vec::new();

    let mut accesses = TroopAccess::new(checked);
    let anyone = Access::new(checked, &checked.check_profiles.judge, |_| true, true);
    for troop in troops::all(checked).filter(|troop| troop.starts_in_field() && !troop.spawn.is_on_wall) {
        let access = accesses.of(&troop, troop.spawn.of_type.boards_rafts);
        let Some(start) = troop.start.filter(|&start| !access.is_outside(start) && !is_behind_dead_gate(access, start))
        else {
            continue;
        };
        let moved = if start == troop.written { String::new() } else { format!(", which the game starts at {start},") };
        let has_gate =
            anyone.is_outside(start) && landscape.obstacles.gates.iter().any(|gate| is_beside(gate, access, start));
        let cause =
            if has_gate { "gates that do not open for it" } else { "structures or props: it needs a gate or a gap" };
        let message = format!("The {} at {}{moved} is shut in by {cause}.", troop.element.title(), troop.written);
        findings.push(RULE.finding(Severity::Warning, troop.written, troop.element.path.clone(), message));
    }

    for (element, barracks) in landscape.map.all::<Building>().filter(|(_, building)| building.is_barracks()) {
        let cell = barracks.centre.cell();
        // A wide unit is at the barracks once its edge is.
        let reach = (checked.check_profiles.judge.radius / landscape.map.grid.tile).ceil().clamp(1.0, 64.0) as i32;
        let around = || landscape.round_building(barracks, reach).cells();
        let open_around = || around().filter(|&other| anyone.movement.can_stand(other));
        if around().any(|other| checked.open_country().in_field(other))
            && !open_around().any(|other| anyone.is_outside(other) || is_behind_dead_gate(&anyone, other))
        {
            let message = format!(
                "Structures or props keep everyone from the {} at {cell}, even with every gate open.",
                element.title()
            );
            findings.push(RULE.finding(Severity::Warning, cell, element.path.clone(), message));
        }
    }
    findings
}
