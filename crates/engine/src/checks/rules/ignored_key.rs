use crate::checks::{CheckedMap, Finding, Fix, Rule, Severity, flaws};
use crate::grid::{Motion, OnMap};
use crate::map::fields::ROTATION;
use crate::map::kinds::hill::shape_name;
use crate::map::text::{Change, Edit};
use crate::map::{Element, Fault, Snippet};
use crate::terrain::{Hill, Shape};

pub const RULE: Rule = Rule { remedies, ..Rule::about_text("ignored-key", find) };

/// Paths and masks that ask to be turned.
fn unturned(checked: &CheckedMap) -> impl Iterator<Item = (&Element, &Hill)> {
    let hills = checked.map().hills();
    hills.filter(|(element, hill)| !element.data.turns_by_rotation() && hill.body.footprint.rotation % 360.0 != 0.0)
}

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let mut findings = flaws::findings(checked, RULE, Severity::Warning, &[Fault::IgnoredKey]);
    for (element, hill) in unturned(checked) {
        let shape = shape_name(hill.body.shape);
        let message =
            format!("The game does not turn a {shape} by \"rotation\", so {} stands unturned.", element.title());
        findings.push(RULE.finding(Severity::Warning, element.centre.cell(), element.path.key(ROTATION), message));
    }
    findings
}

fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let map = checked.map();
    let own = unturned(checked).find(|(element, _)| finding.path == element.path.key(ROTATION));
    let Some((element, hill)) = own.filter(|_| flaws::flaw_of(map, finding).is_none()) else {
        return flaws::remedies(checked, finding);
    };
    let turn = Motion::Turn { degrees: hill.body.footprint.rotation, pivot: element.centre };
    let mut turned = Snippet::of(map, element).moved(turn, map.grid);
    turned.remove(ROTATION);
    let name = if hill.body.shape == Shape::Path { "Turn the points" } else { "Turn the cells" };
    vec![Fix::guess(Edit::new(name, [Change::Set(element.path.clone(), turned.json)]))]
}
