use std::collections::HashSet;

use crate::checks::{CheckedMap, Finding, Fix, Rule, Severity};
use crate::grid::{Cell, OnMap};
use crate::map::fields::ID;
use crate::map::kinds::undead_zone::{self, SOURCE_ZONE};
use crate::map::settings::{OBJECTIVE_ZONE, OBJECTIVES, VICTORY};
use crate::map::text::{Change, Edit, JsonPath, Node};
use crate::map::{Map, nearest};

pub const RULE: Rule = Rule { remedies, is_about_text: true, ..Rule::new("dangling-id", find) };

/// The id of each undead zone, in order. The game numbers those that have none.
fn list_zone_ids(map: &Map) -> Vec<String> {
    let mut unnamed_count = 0;
    let get_id = |zone: &Node| match ID.text(zone) {
        "" => {
            unnamed_count += 1;
            format!("undead_zone_{unnamed_count}")
        }
        id => id.to_owned(),
    };
    undead_zone::LIST.items(map.source.root()).iter().map(get_id).collect()
}

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let map = checked.map();
    let root = map.source.root();
    let ids = list_zone_ids(map);
    let known: HashSet<&str> = ids.iter().map(String::as_str).collect();
    let create_finding = |path: JsonPath, id: &str, problem: &str| {
        let cell = map.owner(&path).map(|zone| map.grid.area().nearest(zone.centre.cell()));
        let message = format!("{path} is \"{}\", {problem}.", id.escape_debug());
        Finding { cell, ..RULE.finding(Severity::Warning, Cell::default(), path, message) }
    };
    let mut findings = Vec::new();
    for (index, objective) in
        root.get(VICTORY.key).map_or(&[][..], |victory| OBJECTIVES.items(victory)).iter().enumerate()
    {
        let id = OBJECTIVE_ZONE.text(objective);
        if !known.contains(id) {
            let path = JsonPath::of(VICTORY).key(OBJECTIVES).index(index).key(OBJECTIVE_ZONE);
            findings.push(create_finding(path, id, "but no undead zone has that id, so the objective cannot be met"));
        }
    }
    for (index, (zone, own_id)) in undead_zone::LIST.items(root).iter().zip(&ids).enumerate() {
        for (path, units) in undead_zone::list_wave_units(zone, &JsonPath::of(undead_zone::LIST).index(index)) {
            let id = SOURCE_ZONE.text(&units.value);
            if !id.is_empty() && (id == own_id || !known.contains(id)) {
                findings.push(create_finding(path.key(SOURCE_ZONE), id, "but no other undead zone has that id"));
            }
        }
    }
    findings
}

fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let map = checked.map();
    let ids = list_zone_ids(map);
    let written = map.source.root().find(&finding.path).and_then(Node::text).unwrap_or_default();
    let suggestion = nearest(written, ids.iter().map(String::as_str).filter(|&id| id != written));
    let create_edit = |id: &str| Edit::new(format!("Write \"{id}\""), [Change::Set(finding.path.clone(), id.into())]);
    suggestion.map(|(id, _)| Fix::guess(create_edit(id))).into_iter().collect()
}
