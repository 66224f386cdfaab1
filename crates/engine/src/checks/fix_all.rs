//! Making every fix that can be made.

use std::collections::HashSet;

use super::fix::is_about_text;
use super::{CheckedMap, Finding, Fix};
use crate::map::Map;
use crate::map::text::{Change, Edit};
use crate::words::counted;

/// Which fixes to make. Those for errors that are sure always are.
#[derive(Clone, Copy)]
pub struct FixScope<'a> {
    pub warnings: bool,
    pub advice: bool,
    pub guesses: bool,
    /// Whether a finding is to be fixed at all.
    pub includes: &'a dyn Fn(&Finding) -> bool,
    /// Whether the map may become this.
    pub allows: &'a dyn Fn(&Map) -> bool,
}

impl FixScope<'_> {
    pub fn new(warnings: bool, guesses: bool) -> Self {
        Self { warnings, advice: false, guesses, includes: &|_| true, allows: &|_| true }
    }

    fn findings_of(&self, checked: &CheckedMap) -> Vec<Finding> {
        let loose_ends = checked.findings.iter().filter(|finding| self.covers(finding)).cloned();
        loose_ends.chain(self.advice.then(|| checked.advice().findings).into_iter().flatten()).collect()
    }

    fn covers(&self, finding: &Finding) -> bool {
        (finding.is_error() || self.warnings) && (self.includes)(finding)
    }
}

/// A map after all the fixes that could be made.
pub struct FixOutcome {
    pub checked: CheckedMap,
    /// Each finding that was mended, with its fix.
    pub fixes: Vec<(Finding, Fix)>,
    /// How many of the findings that are left have a guess.
    pub guesses_left: usize,
}

impl FixOutcome {
    /// All the fixes as one step.
    pub fn edit(&self) -> Edit {
        let name = format!("Fix {}", counted(self.fixes.len(), "loose end"));
        Edit::new(name, [Change::Rewrite(self.checked.map().text().to_owned())])
    }
}

struct Fixer<'a> {
    scope: FixScope<'a>,
    go_on: &'a dyn Fn() -> bool,
    checked: CheckedMap,
    /// Those of `checked` that are in scope.
    findings: Vec<Finding>,
    fixes: Vec<(Finding, Fix)>,
    /// Those that have been found to have no sure fix, in this round.
    hopeless: Vec<Finding>,
    /// Two fixes could undo one another, so no text is visited twice.
    seen: HashSet<u64>,
}

impl Fixer<'_> {
    /// Returns whether there were fixes, and they could be kept.
    fn keep(&mut self, mended: Option<(Vec<(Finding, Fix)>, CheckedMap)>) -> bool {
        let is_allowed =
            |(_, after): &(_, CheckedMap)| (self.scope.allows)(after.map()) && self.seen.insert(fingerprint(after));
        let Some((fixes, after)) = mended.filter(is_allowed) else { return false };
        self.fixes.extend(fixes);
        self.findings = self.scope.findings_of(&after);
        self.checked = after;
        true
    }

    fn is_hopeless(&self, finding: &Finding) -> bool {
        self.hopeless.iter().any(|old| (old.rule, old.cell, &old.path) == (finding.rule, finding.cell, &finding.path))
    }

    fn mend_together(&mut self, is_chosen: impl Fn(&Finding) -> bool) {
        while (self.go_on)() {
            let chosen = self.findings.iter().filter(|finding| is_chosen(finding) && !self.is_hopeless(finding));
            let mended =
                self.checked.mend_together(&Vec::from_iter(chosen.cloned()), self.scope.guesses, &mut self.hopeless);
            if !self.keep(mended) {
                break;
            }
        }
    }

    fn mend_alone(&mut self, finding: Finding) -> bool {
        let is_wanted = |fix: &Fix| fix.is_sure() || self.scope.guesses;
        let is_worth_trying =
            self.scope.guesses || !self.is_hopeless(&finding) && self.checked.remedies(&finding).iter().any(is_wanted);
        let tried = is_worth_trying.then(|| self.checked.try_remedies(&finding)).flatten();
        self.keep(tried.filter(|(fix, _)| is_wanted(fix)).map(|(fix, after)| (vec![(finding, fix)], after)))
    }

    fn round(&mut self) {
        self.hopeless.clear();
        // All else is judged by the text, so its wrong values and keys come first.
        self.mend_together(is_about_text);
        let mut kinds = HashSet::new();
        let mut passed_over = 0;
        while let Some(finding) = self.findings.get(passed_over).cloned()
            && (self.go_on)()
        {
            let kind = |finding: &Finding| (finding.rule, finding.is_error());
            if kinds.insert(kind(&finding)) {
                self.mend_together(|other| kind(other) == kind(&finding));
            } else if !self.mend_alone(finding) {
                passed_over += 1;
            }
        }
    }
}

impl CheckedMap {
    /// Makes fixes until no finding that is left has one in `scope`. `go_on` can call it off.
    pub fn fix_all(&self, scope: FixScope, go_on: impl Fn() -> bool) -> FixOutcome {
        let mut fixer = Fixer {
            scope,
            go_on: &go_on,
            checked: self.clone(),
            findings: scope.findings_of(self),
            fixes: Vec::new(),
            hopeless: Vec::new(),
            seen: HashSet::from([fingerprint(self)]),
        };
        // One fix can clear the way for another, so a finding without one gets another chance after each round.
        let mut fixed_before = None;
        while fixed_before.replace(fixer.fixes.len()) != Some(fixer.fixes.len()) {
            fixer.round();
        }
        let Fixer { checked, findings, fixes, .. } = fixer;
        let left = if scope.guesses || !go_on() { Vec::new() } else { checked.fixes(&findings) };
        FixOutcome { checked, fixes, guesses_left: left.iter().flatten().filter(|fix| !fix.is_sure()).count() }
    }
}

fn fingerprint(checked: &CheckedMap) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(checked.map().text())
}
