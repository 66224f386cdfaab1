//! What is worked out about the map between gestures, so that it never slows one: fixes, advice and tactics.

use std::sync::Arc;

use hillwright_engine::analysis::Tactics;
use hillwright_engine::checks::{Advice, CheckedMap, Finding};
use hillwright_engine::map::{Certainty, Fix, Player};
use hillwright_engine::movement::Route;

use super::draft::Draft;
use super::tabs::BottomTab;
use super::view::ViewState;
use crate::editor::support::study::{Same, Study};
use crate::editor::support::{JobHandle, in_turn};

/// In seconds without an edit, after which the hand counts as resting.
const REST: f64 = 0.25;
/// Each fix is a trial of the whole map, so only so many are prepared. Fix all is not limited.
const MOST_FIXES_PREPARED: usize = 100;

/// A fix that has been tried, ready to preview and to make.
#[derive(Clone)]
pub struct OfferedFix {
    pub draft: Draft,
    pub certainty: Certainty,
}

/// What the Tactics tab shows.
pub struct TacticsReport {
    pub tactics: Arc<Tactics>,
    /// Two bases that have been picked, with a route for each approach between them.
    pub picked: Option<([Player; 2], Vec<Route>)>,
}

type Checked = Same<CheckedMap>;
/// For the first findings of a list.
type Fixes = Vec<Option<OfferedFix>>;

#[derive(Default)]
pub struct Studies {
    /// The version that is being studied, and when that or a gesture last changed anything.
    subject: Option<Checked>,
    stirred_at: f64,
    is_resting: bool,
    fixes: Study<Checked, Fixes>,
    advice: Study<Checked, Arc<Advice>>,
    advice_fixes: Study<(Checked, Same<Advice>), Fixes>,
    tactics: Study<(Checked, u32, Option<[Player; 2]>), TacticsReport>,
}

impl Studies {
    /// In each frame. `checked` is the document, if that has been checked and nothing is being drawn on it.
    pub(super) fn follow(
        &mut self,
        context: &egui::Context,
        checked: Option<&Arc<CheckedMap>>,
        tab: BottomTab,
        view: &ViewState,
    ) -> Result<(), String> {
        let now = context.input(|input| input.time);
        let checked = checked.cloned().map(Same);
        if checked.is_none() || checked != self.subject {
            self.stirred_at = now;
        }
        let wait = self.stirred_at + REST - now;
        self.is_resting = wait <= 0.0;
        if checked.is_some() && !self.is_resting {
            context.request_repaint_after_secs(wait as f32);
        }
        if checked.is_some() && checked != self.subject {
            self.subject.clone_from(&checked);
            self.fixes.forget_question();
            self.advice.forget_question();
            self.advice_fixes.forget_question();
            self.tactics.forget_question();
        }
        let at_rest = checked.clone().filter(|_| self.is_resting);
        let on_tab = |own: BottomTab| at_rest.clone().filter(|_| tab == own);
        let with_findings = checked.filter(|Same(checked)| !checked.findings.is_empty());
        self.fixes.follow(context, with_findings, |Same(checked), job| try_fixes(&checked, &checked.findings, job))?;
        self.advice.follow(context, at_rest.clone(), |Same(checked), _| {
            Arc::new(in_turn(checked.map().grid, || checked.advice()))
        })?;
        let advised = on_tab(BottomTab::Advice)
            .and_then(|checked| Some((checked.clone(), Same(self.advice.answer_to(&checked)?.clone()))));
        self.advice_fixes.follow(context, advised, |(Same(checked), Same(advice)), job| {
            try_fixes(&checked, &advice.findings, job)
        })?;
        let asked = on_tab(BottomTab::Tactics).map(|checked| (checked, view.chokes.widest, view.picked_pair));
        self.tactics.follow(context, asked, |(Same(checked), widest, players), _| {
            in_turn(checked.map().grid, || report(&checked, widest, players))
        })
    }

    pub(super) fn is_busy(&self) -> bool {
        self.fixes.is_busy() || self.advice.is_busy() || self.advice_fixes.is_busy() || self.tactics.is_busy()
    }

    pub(super) fn is_waiting_for_rest(&self) -> bool {
        !self.is_resting
    }

    /// For the findings of `checked`, in order, once they have been tried.
    pub fn fixes(&self, checked: &Arc<CheckedMap>) -> &[Option<OfferedFix>] {
        self.fixes.answer_to(&Same(checked.clone())).map_or(&[], Vec::as_slice)
    }

    /// It may be on an earlier version of the map.
    pub fn latest_advice(&self) -> Option<&Advice> {
        self.advice.latest().map(|advice| &**advice)
    }

    /// `None` unless the latest advice is on `checked`.
    pub fn advice_fixes(&self, checked: &Arc<CheckedMap>) -> Option<&[Option<OfferedFix>]> {
        let checked = Same(checked.clone());
        let advice = Same(self.advice.answer_to(&checked)?.clone());
        Some(self.advice_fixes.answer_to(&(checked, advice)).map_or(&[], Vec::as_slice))
    }

    /// It may be on an earlier version of the map.
    pub fn latest_tactics(&self) -> Option<&TacticsReport> {
        self.tactics.latest()
    }
}

fn try_fixes(checked: &CheckedMap, findings: &[Finding], job: &JobHandle) -> Fixes {
    let offer = |fix: Fix| OfferedFix { certainty: fix.certainty, draft: Draft::of(fix.edit) };
    let wanted = findings.iter().take(MOST_FIXES_PREPARED).take_while(|_| job.is_wanted());
    wanted.map(|finding| in_turn(checked.map().grid, || checked.fix(finding)).map(offer)).collect()
}

fn report(checked: &CheckedMap, widest: u32, players: Option<[Player; 2]>) -> TacticsReport {
    let tactics = checked.analysis.tactics(widest);
    let pair = tactics.pairs.iter().find(|pair| Some(pair.players) == players);
    TacticsReport { picked: pair.map(|pair| (pair.players, tactics.approaches(pair, checked.movement()))), tactics }
}
