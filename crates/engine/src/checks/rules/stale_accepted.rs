use crate::checks::finding::STALE;
use crate::checks::{CheckedMap, Finding, Fix, Rule, Severity, acceptances, advice};
use crate::map::text::{Change, Edit};

pub const RULE: Rule = Rule { remedies, runs_last: true, ..Rule::about_text(STALE, find) };

/// Those of advice are judged with the advice.
fn find(checked: &CheckedMap) -> Vec<Finding> {
    let of_loose_ends = checked.map().accepted.iter().filter(|acceptance| !advice::is_advice(&acceptance.rule));
    let of_whole_lists = of_loose_ends.filter(|acceptance| !checked.is_cut_short(&acceptance.rule));
    acceptances::unmatched(of_whole_lists, &checked.accepted, Severity::Warning)
}

/// A guess, since it may be meant for another profile.
fn remedies(_: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    vec![Fix::guess(Edit::new("Remove acceptance", [Change::Remove(finding.path.clone())]))]
}
