use crate::checks::{CheckedMap, Finding, Fix, Rule, Severity, gates};
use crate::grid::OnMap;
use crate::landscape::{BuiltGate, Landscape};
use crate::map::fields::PLAYER;
use crate::map::kinds::gate::WallGate;
use crate::map::kinds::wall::Wall;
use crate::map::text::{Change, Edit};
use crate::map::{ElementData, Map, Player};
use crate::shaping::walls;

pub const RULE: Rule = Rule { remedies, ..Rule::new("dead-gate", find) };

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let landscape = &checked.landscape;
    let finding = |gate: &BuiltGate| {
        let cell = gate.built.centre.cell();
        let (severity, problem) = problem(landscape, gate)?;
        let message = format!("The gate ({}) at {cell} {problem}.", gate.path);
        Some(RULE.finding(severity, cell, gate.path.clone(), message))
    };
    // One that is off the map has been reported as that.
    let on_map = landscape.obstacles.gates.iter().filter(|gate| landscape.area().contains(gate.built.centre.cell()));
    on_map.take(crate::checks::checked::MOST_OF_A_RULE * 10).filter_map(finding).collect()
}

fn problem(landscape: &Landscape, gate: &BuiltGate) -> Option<(Severity, String)> {
    if !gates::is_passable(landscape, gate) {
        let (severity, cause) = match mistake(&landscape.map, gate) {
            Some(mistake) => (Severity::Error, mistake),
            None => (Severity::Warning, plug(landscape, gate)),
        };
        Some((severity, format!("lets nobody through: {cause}")))
    } else if gate.owner.is_none() {
        Some((Severity::Warning, "has no owner, so it never opens".into()))
    } else if gate.wavers {
        Some((
            Severity::Warning,
            "has its owner's walls beside it on both axes, so the game may turn it either way".into(),
        ))
    } else {
        None
    }
}

/// What is wrong with the gate itself.
fn mistake(map: &Map, gate: &BuiltGate) -> Option<String> {
    let slot = gate.built.passage(2);
    let is_under = |wall: &Wall| wall.blocks(map.grid).iter().any(|block| block.footprint.touched().overlaps(slot));
    if let Some((wall, _)) = map.all::<Wall>().find(|(_, wall)| is_under(wall)) {
        Some(format!("the wall ({}) runs on under this gate", wall.path))
    } else if gate.built != gate.written {
        Some(
            "its owner's wall lies just before or behind it, so the game turns it, and it then blocks its own way"
                .into(),
        )
    } else if gate.built.offset(gate.built.centre.round()).y.abs() > 1e-4 {
        Some("it stands between two rows of cells, and blocks one that its way through does not open".into())
    } else {
        None
    }
}

/// What else is in the way, from its middle outwards.
fn plug(landscape: &Landscape, gate: &BuiltGate) -> String {
    let middle = gate.built.centre;
    let closed = gate.built.passage(3).cells().filter(|&cell| !landscape.is_clear(cell));
    let Some(cell) = closed.min_by(|a, b| a.centre().distance(middle).total_cmp(&b.centre().distance(middle))) else {
        return "the ground at one end of it is closed".into();
    };
    match (gates::obstacle_at(landscape, cell, Some(&gate.path)), landscape.terrain.class(cell)) {
        (Some(obstacle), _) => format!("{obstacle} plugs it at {cell}"),
        (None, Some(_)) => format!("it opens onto ground that is closed, at {cell}"),
        (None, None) => "it opens off the map".into(),
    }
}

fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let map = checked.map();
    let Some(element) = map.element(&finding.path) else { return Vec::new() };
    let Some(&written) = element.get::<WallGate>() else { return Vec::new() };
    let Some((wall, fitted)) = walls::gate_near(map, written.centre) else { return Vec::new() };
    if !finding.is_error() {
        let owner = wall.player.filter(|_| element.player.is_none());
        let give = |Player(id)| {
            Edit::new(format!("Give gate to player {id}"), [Change::Set(element.path.key(PLAYER), id.into())])
        };
        return owner.map(give).map(Fix::guess).into_iter().collect();
    }
    let mut fixes = Vec::new();
    if written.run == fitted.run && written.offset(written.centre.round()).y == 0.0 {
        fixes.push(Fix::sure(Edit::new("Cut wall for gate", walls::cuts(map, &[written]))));
    }
    fixes.push(Fix::guess(Edit::new("Align gate with wall", walls::gate_moved(map, element, fitted))));
    fixes
}
