use crate::checks::{CheckedMap, Finding, Rule, Severity, flaws};
use crate::map::Fault;

pub const RULE: Rule = Rule::about_text("needs-mod", find);

fn find(checked: &CheckedMap) -> Vec<Finding> {
    flaws::findings(checked, RULE, Severity::Warning, &[Fault::NeedsMod])
}
