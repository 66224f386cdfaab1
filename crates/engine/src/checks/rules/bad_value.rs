use crate::checks::{CheckedMap, Finding, Rule, Severity, flaws};
use crate::map::Fault;
use crate::map::fields::HEXAGRAMS;
use crate::map::text::JsonPath;

pub const RULE: Rule = Rule::about_text("bad-value", find);

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let overrun = checked.landscape.ground.overrun.map(|overrun| Finding {
        cell: None,
        ..RULE.finding(Severity::Error, Default::default(), JsonPath::of(HEXAGRAMS), overrun.message())
    });
    let faults = [Fault::BadValue, Fault::UnknownStyle, Fault::Comments, Fault::TrailingCommas];
    overrun.into_iter().chain(flaws::findings(checked, RULE, Severity::Error, &faults)).collect()
}
