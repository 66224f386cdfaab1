//! Trying many fixes at once. A trial takes longer the more findings there are, so one for each would take their square.

use std::collections::HashSet;

use rayon::prelude::*;

use super::fix::{is_about_text, rule_of};
use super::{CheckedMap, Finding, Fix};
use crate::grid::Rect;
use crate::map::text::{Change, Edit, PathMap};

/// A finding with the remedies that are still to be tried, the best last.
struct Case<'a> {
    /// In the list that was asked about.
    place: usize,
    finding: &'a Finding,
    remedies: Vec<Fix>,
}

impl Case<'_> {
    fn remedy(&self) -> &Fix {
        &self.remedies[self.remedies.len() - 1]
    }

    /// Whether its best remedy cannot get in the way of one that is apart from it.
    fn can_share_a_trial(&self) -> bool {
        self.remedies.last().is_some_and(|fix| match &fix.edit.changes[..] {
            [Change::Set(path, _) | Change::Rename(path, _)] if is_about_text(self.finding) => {
                *path == self.finding.path
            }
            _ => fix.site.is_some(),
        })
    }
}

/// Takes out as many of the first one's kind as keep clear of one another.
fn take_apart<'a>(waiting: &mut Vec<Case<'a>>) -> Vec<Case<'a>> {
    let kind = |case: &Case| (!is_about_text(case.finding)).then_some(case.finding.rule);
    let first = waiting.first().and_then(kind);
    let (mut own_sites, mut shared_sites): (Vec<Rect>, Vec<Rect>) = Default::default();
    // Two keys of one object could be given the same name.
    let mut renamed_in = HashSet::new();
    let is_clear = |case: &mut Case| match (&case.remedy().edit.changes[..], case.remedy().site) {
        _ if kind(case) != first => false,
        ([Change::Rename(path, _)], _) => renamed_in.insert(path.split_last().map(|(object, _)| object)),
        (_, Some(site)) if own_sites.iter().any(|other| other.overlaps(site)) => false,
        (_, site) if case.remedy().can_share_site => {
            shared_sites.extend(site);
            true
        }
        (_, Some(site)) if shared_sites.iter().any(|other| other.overlaps(site)) => false,
        (_, site) => {
            own_sites.extend(site);
            true
        }
    };
    waiting.extract_if(.., is_clear).collect()
}

/// How a trial of several remedies has ended.
enum Verdict {
    Mended(CheckedMap),
    /// Whether each finding is still there.
    Left(Vec<bool>),
    /// One or more of them do harm.
    Harmed,
}

impl CheckedMap {
    /// [`fix`](Self::fix) for each.
    pub fn fixes(&self, findings: &[Finding]) -> Vec<Option<Fix>> {
        let mut settled = vec![None; findings.len()];
        let (solved, hopeless) = self.solved(self.cases(findings));
        for case in solved {
            settled[case.place] = Some(Some(self.with_its_doubts(case.finding, case.remedy().clone())));
        }
        // Alone, a remedy that drops a comment would still be offered as a guess.
        for case in hopeless.into_iter().filter(|_| self.map().source.comments().is_empty()) {
            settled[case.place] = Some(self.try_last_resort(case.finding).map(|(fix, _)| fix));
        }
        settled.into_par_iter().zip(findings).map(|(fix, finding)| fix.unwrap_or_else(|| self.fix(finding))).collect()
    }

    /// Makes as many fixes for findings of one rule, or about the text, as can be made at once. Those that turn out to have
    /// no sure one are added to `hopeless`.
    pub(super) fn mend_together(
        &self,
        findings: &[Finding],
        guesses: bool,
        hopeless: &mut Vec<Finding>,
    ) -> Option<(Vec<(Finding, Fix)>, CheckedMap)> {
        let fix = |case: &Case| self.with_its_doubts(case.finding, case.remedy().clone());
        let wanted = |mut cases: Vec<_>| {
            cases.retain(|case| guesses || fix(case).is_sure());
            self.spread_out(&mut cases);
            take_apart(&mut cases)
        };
        let mut batch = wanted(self.cases(findings));
        let mut after = self.trial(&batch)?;
        if !matches!(after, Verdict::Mended(_)) {
            let (mut solved, failed) = self.solved(batch);
            hopeless.extend(failed.into_iter().map(|case| case.finding.clone()));
            solved.sort_by_key(|case| case.place);
            batch = wanted(solved);
            after = self.trial(&batch)?;
        }
        let Verdict::Mended(after) = after else { return None };
        Some((batch.iter().map(|case| (case.finding.clone(), fix(case))).collect(), after))
    }

    /// Gives each remedy that could share its site one of its own, as it would have if they were made one by one.
    fn spread_out(&self, cases: &mut [Case]) {
        let mut claimed = HashSet::new();
        for case in cases.iter_mut().filter(|case| case.remedy().can_share_site) {
            let cells = |case: &Case| case.remedy().site.into_iter().flat_map(Rect::cells);
            if cells(case).any(|cell| claimed.contains(&cell))
                && let Some(aside) = rule_of(case.finding).and_then(|rule| (rule.aside)(self, case.finding, &claimed))
            {
                case.remedies = vec![aside];
            }
            claimed.extend(cells(case));
        }
    }

    fn cases<'a>(&self, findings: &'a [Finding]) -> Vec<Case<'a>> {
        let case =
            |(place, finding)| Case { place, finding, remedies: self.remedies(finding).into_iter().rev().collect() };
        let loose_ends =
            findings.par_iter().enumerate().filter(|(_, finding)| finding.severity != super::Severity::Advice);
        loose_ends.map(case).filter(Case::can_share_a_trial).collect()
    }

    /// Those that have a remedy that works, with that as their best; and those whose every remedy has failed.
    fn solved<'a>(&self, mut waiting: Vec<Case<'a>>) -> (Vec<Case<'a>>, Vec<Case<'a>>) {
        let mut solved = Vec::new();
        let mut hopeless = Vec::new();
        while !waiting.is_empty() {
            let (working, failing) = self.sift(take_apart(&mut waiting));
            solved.extend(working);
            for mut case in failing {
                case.remedies.pop();
                if case.remedies.is_empty() {
                    hopeless.push(case);
                } else if case.can_share_a_trial() {
                    waiting.push(case);
                }
            }
        }
        (solved, hopeless)
    }

    /// Into those whose best remedy works, and the rest.
    fn sift<'a>(&self, mut batch: Vec<Case<'a>>) -> (Vec<Case<'a>>, Vec<Case<'a>>) {
        match self.trial(&batch) {
            None | Some(Verdict::Mended(_)) => (batch, Vec::new()),
            Some(Verdict::Harmed) if batch.len() == 1 => (Vec::new(), batch),
            Some(Verdict::Harmed) => {
                let other_half = batch.split_off(batch.len() / 2);
                let (mut sifted, (working, failing)) = rayon::join(|| self.sift(batch), || self.sift(other_half));
                sifted.0.extend(working);
                sifted.1.extend(failing);
                sifted
            }
            Some(Verdict::Left(is_left)) => {
                let mut is_left = is_left.into_iter();
                let left: Vec<Case> = batch.extract_if(.., |_| is_left.next() == Some(true)).collect();
                let mut sifted = self.sift(batch);
                sifted.1.extend(left);
                sifted
            }
        }
    }

    /// `None` for an empty batch.
    fn trial(&self, batch: &[Case]) -> Option<Verdict> {
        batch.first()?;
        let edit = Edit::new("", batch.iter().flat_map(|case| case.remedy().edit.changes.clone()));
        let Some(after) = self.edited(&edit) else { return Some(Verdict::Harmed) };
        let paths = PathMap::of(&edit);
        let findings: Vec<&Finding> = batch.iter().map(|case| case.finding).collect();
        let is_left: Vec<bool> = findings.iter().map(|finding| finding.is_among(&after.findings, &paths)).collect();
        Some(if is_left.contains(&true) {
            Verdict::Left(is_left)
        } else if self.is_harmed_in(&after, &findings, &paths) || self.loses_comments_in(&after) {
            Verdict::Harmed
        } else {
            Verdict::Mended(after)
        })
    }
}
