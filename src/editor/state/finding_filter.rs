//! Which loose ends are listed, and going from one to the next.

use std::collections::BTreeSet;

use hillwright_engine::checks::{Finding, Severity};
use hillwright_engine::map::Map;

use super::action::{Action, ViewAction};
use super::editor_state::EditorState;
use super::tabs::BottomTab;
use crate::editor::support::widgets;

#[derive(Clone, Default)]
pub struct FindingFilter {
    pub search: String,
    pub hidden: BTreeSet<Severity>,
    /// The one that was last gone to, with its place in the list.
    pub current: Option<(usize, Finding)>,
}

impl FindingFilter {
    pub fn passes(&self, finding: &Finding) -> bool {
        let is_found = || widgets::matches(&self.search, &format!("{} {}", finding.rule, finding.message));
        !self.hidden.contains(&finding.severity) && (self.search.is_empty() || is_found())
    }

    /// The indices of those that pass: the worst first, and each rule's together.
    pub fn order(&self, findings: &[Finding]) -> Vec<usize> {
        let mut order: Vec<usize> = (0..findings.len()).filter(|&index| self.passes(&findings[index])).collect();
        order.sort_by_key(|&index| (findings[index].severity, findings[index].rule));
        order
    }
}

/// What shows a finding's place, and selects its element.
pub fn going_to(map: &Map, finding: &Finding) -> Vec<Action> {
    let owner = map.owner(&finding.path).map(|element| element.path.clone());
    match finding.cell {
        Some(cell) => vec![ViewAction::GoTo(cell).into(), Action::Select(owner.into_iter().collect())],
        None if finding.severity == Severity::Advice => vec![Action::Tell(finding.message.clone())],
        None => vec![Action::Tell(format!("That is on line {} of the file.", finding.line))],
    }
}

impl EditorState {
    /// `step` is 1 or -1. It goes through the advice while that tab is open.
    pub(super) fn go_to_next_finding(&mut self, step: isize) {
        let Self { open_map, view, settings, .. } = self;
        let (filter, findings) = match settings.bottom_tab {
            BottomTab::Advice => {
                (&mut view.advice_filter, open_map.studies.latest_advice().map(|advice| &advice.findings))
            }
            _ => (&mut view.loose_end_filter, open_map.checked().map(|checked| &checked.findings)),
        };
        let Some(findings) = findings else { return };
        let order = filter.order(findings);
        if order.is_empty() {
            self.notice = Some("There is no loose end to go to.".into());
            return;
        }
        let place = match &filter.current {
            None => step.min(0),
            Some((place, current)) => match order.iter().position(|&index| findings[index] == *current) {
                Some(place) => place as isize + step,
                // It has been mended, and the next has taken its place.
                None => *place as isize + step.min(0),
            },
        };
        let place = place.rem_euclid(order.len() as isize) as usize;
        let finding = &findings[order[place]];
        filter.current = Some((place, finding.clone()));
        self.actions.extend(going_to(open_map.map(), finding));
        self.actions.push(Action::Tell(format!("{} of {}: {}", place + 1, order.len(), finding.message)));
    }
}
