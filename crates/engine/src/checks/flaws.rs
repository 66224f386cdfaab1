//! What the rules about the text share. Reading the map has found its flaws already, with their fixes.

use super::finding::Subject;
use super::{CheckedMap, Finding, Fix, Rule, Severity};
use crate::grid::OnMap;
use crate::map::kinds::spawn;
use crate::map::text::Step;
use crate::map::{Element, Fault, Flaw, Map, fields, resembles};

/// The flaws with one of these faults, as findings of `rule`.
pub(super) fn findings(checked: &CheckedMap, rule: Rule, severity: Severity, faults: &[Fault]) -> Vec<Finding> {
    let map = checked.map();
    let finding = |flaw: &Flaw| Finding {
        rule: rule.name,
        severity,
        cell: map.owner(&flaw.path).map(|element| map.grid.area().nearest(element.centre.cell())),
        line: flaw.line,
        message: flaw.message.clone(),
        path: flaw.path.clone(),
        subject: match flaw.fault {
            Fault::Comments => Subject::Comments,
            Fault::TrailingCommas => Subject::TrailingCommas,
            Fault::UnknownStyle => Subject::Style,
            Fault::BadValue | Fault::EmptyShape | Fault::IgnoredKey | Fault::MissingKey | Fault::NeedsMod => {
                Subject::Value
            }
        },
    };
    let flaws = map.flaws.iter().filter(|flaw| faults.contains(&flaw.fault));
    flaws.take(super::checked::MOST_OF_A_RULE + 1).map(finding).collect()
}

pub(super) fn flaw_of<'a>(map: &'a Map, finding: &Finding) -> Option<&'a Flaw> {
    let is_there = |flaw: &&Flaw| flaw.path == finding.path && flaw.line == finding.line;
    map.flaws.iter().filter(is_there).find(|flaw| finding.message.starts_with(&flaw.message))
}

pub(super) fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    flaw_of(checked.map(), finding).and_then(|flaw| flaw.fix.clone()).into_iter().collect()
}

/// Whether the grid, the palette, or the element that a finding is about, is not read as it was meant. Moving things to suit the
/// misreading would destroy what their maker wrote.
pub(super) fn is_misread(checked: &CheckedMap, finding: &Finding) -> bool {
    let map = checked.map();
    map.is_basis_in_doubt || map.owner(&finding.path).is_some_and(|owner| is_misplaced(map, owner))
}

/// Whether a finding lies on something that is not read as it was meant, and so may not be there at all.
pub(super) fn is_on_misread_ground(checked: &CheckedMap, finding: &Finding) -> bool {
    let map = checked.map();
    let mut flawed = map.flaws.iter().filter_map(|flaw| map.owner(&flaw.path).filter(|owner| misplaces(flaw, owner)));
    finding.cell.is_some_and(|cell| flawed.any(|element| element.data.is_at(element, map, cell.centre(), 1.0)))
}

fn is_misplaced(map: &Map, element: &Element) -> bool {
    map.flaws.iter().any(|flaw| misplaces(flaw, element))
}

fn misplaces(flaw: &Flaw, element: &Element) -> bool {
    match flaw.path.steps().strip_prefix(element.path.steps()) {
        Some([Step::Key(key), ..]) => {
            let unrelated =
                [fields::TEAM, fields::NATION, fields::ID, fields::GROUP, spawn::BEHAVIOUR, spawn::COMMANDER];
            let mut placing = element.kind.fields.iter().filter(|field| !unrelated.contains(field));
            placing.any(|field| resembles(key, field.key))
        }
        within => within.is_some(),
    }
}
