//! Entries of `accepted` that no longer accept anything.

use crate::checks::finding::{STALE, Subject};
use crate::checks::{Finding, Severity};
use crate::map::Acceptance;

pub fn unmatched<'a>(
    acceptances: impl Iterator<Item = &'a Acceptance>,
    accepted: &[(Finding, Acceptance)],
    severity: Severity,
) -> Vec<Finding> {
    let finding = |acceptance: &Acceptance| {
        let cell = acceptance.cell.unwrap_or_default();
        let rule = acceptance.rule.escape_debug();
        let message = format!("The map accepts a loose end \"{rule}\" at {cell}, but there is none.");
        Finding {
            rule: STALE,
            severity,
            cell: Some(cell),
            line: 0,
            message,
            path: acceptance.path.clone(),
            subject: Subject::Value,
        }
    };
    acceptances
        .filter(|acceptance| !accepted.iter().any(|(finding, _)| finding.is_named_by(acceptance)))
        .map(finding)
        .collect()
}
