use crate::checks::checked::MOST_OF_A_RULE;
use crate::checks::flags::{Closure, clearings, closures};
use crate::checks::{CheckedMap, Finding, Fix, Rule, Severity};
use crate::map::Flag;
use crate::shaping::ground::Entries;

pub const RULE: Rule = Rule { remedies, ..Rule::new("flagged-ramp", find) };

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let finding = |Closure { what, flags }| {
        let cell = flags.middle()?;
        let flag = Flag::ALL.into_iter().find(|&flag| checked.landscape.ground.flags[flag].contains(cell))?;
        Some(
            RULE.finding(
                Severity::Warning,
                cell,
                Entries::of_flags(checked.map(), flag).at(cell),
                format!("A no-pass flag at {cell} closes {what}."),
            )
            .about(flags),
        )
    };
    closures(checked).into_iter().filter_map(finding).take(MOST_OF_A_RULE + 1).collect()
}

fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    clearings(checked, |flags| flags.middle() == finding.cell)
}
