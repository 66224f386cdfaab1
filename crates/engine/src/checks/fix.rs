//! Trying remedies, so that only those that work are offered.

use std::borrow::Cow;
use std::sync::Arc;

use super::{CheckedMap, Finding, Fix, Rule, flaws, rules};
use crate::checks::{Inputs, Severity, advice};
use crate::grid::{OnMap, Rect};
use crate::map::text::{Edit, PathMap};
use crate::shaping::Images;

impl CheckedMap {
    /// A fix that has been tried: it removes the finding and, unless it is a rule's last resort, causes no new error.
    pub fn fix(&self, finding: &Finding) -> Option<Fix> {
        self.try_remedies(finding).map(|(fix, _)| fix)
    }

    pub(super) fn try_remedies(&self, finding: &Finding) -> Option<(Fix, CheckedMap)> {
        if finding.severity == Severity::Advice
            && let Cow::Owned(impartial) = self.for_anyone()
        {
            let (fix, after) = impartial.try_remedies(finding)?;
            return Some((fix, after.after(Inputs { check_profiles: self.check_profiles.clone(), ..after.inputs() })));
        }
        let harmless = self.remedies(finding).into_iter().find_map(|fix| {
            let after = self.without(finding, &fix.edit)?;
            (!self.is_harmed_in(&after, &[finding], &PathMap::of(&fix.edit))).then_some((fix, after))
        });
        let Some((fix, after)) = harmless else { return self.try_last_resort(finding) };
        Some((self.with_its_doubts(finding, fix).doubted_if(self.loses_comments_in(&after)), after))
    }

    pub(super) fn try_last_resort(&self, finding: &Finding) -> Option<(Fix, CheckedMap)> {
        let edit = (rule_of(finding)?.last_resort)(self, finding)?;
        self.without(finding, &edit).map(|after| (Fix::guess(edit), after))
    }

    /// Untried, the best first.
    pub(super) fn remedies(&self, finding: &Finding) -> Vec<Fix> {
        let may_move = is_about_text(finding) || !flaws::is_misread(self, finding);
        let remedies = rule_of(finding).filter(|_| may_move).map_or(Vec::new(), |rule| (rule.remedies)(self, finding));
        // A twin with the same fault in its text has a finding of its own.
        if self.map().symmetry.is_none() || is_about_text(finding) || remedies.is_empty() {
            return remedies;
        }
        let images = Images::from_map(self.map());
        remedies.into_iter().map(|fix| self.extend_to_twins(fix, finding, &images)).collect()
    }

    /// Twins' fixes repeat each other's changes, so they get overlapping sites, which keeps them out of the same batch.
    fn extend_to_twins(&self, fix: Fix, finding: &Finding, images: &Images) -> Fix {
        let edit = images.followed(self.map(), fix.edit.clone());
        if edit.changes == fix.edit.changes {
            return fix;
        }
        let site = fix.site.zip(finding.cell).map(|(site, cell)| site.union(Rect::of(cell)));
        let first_image = site.and_then(|site| {
            let [first, last] = [site.first(), site.last()].map(|cell| images.points(cell.centre()));
            first.zip(last).map(|(one, other)| Rect::between(one.cell(), other.cell())).min_by_key(|site| site.first())
        });
        Fix { edit, site: first_image, can_share_site: false, ..fix }
    }

    pub(super) fn with_its_doubts(&self, finding: &Finding, fix: Fix) -> Fix {
        fix.doubted_if(!is_about_text(finding) && flaws::is_on_misread_ground(self, finding))
    }

    pub(super) fn edited(&self, edit: &Edit) -> Option<CheckedMap> {
        Some(self.with_map(Arc::new(self.map().edited_keeping_target(edit).ok()?)))
    }

    /// The map after an edit, if that has removed the finding.
    fn without(&self, finding: &Finding, edit: &Edit) -> Option<CheckedMap> {
        let after = self.edited(edit)?;
        let advice = advice::ALL.iter().filter(|rule| rule.name == finding.rule).flat_map(|rule| (rule.find)(&after));
        let is_left = finding.is_among(after.findings.iter().chain(&advice.collect::<Vec<_>>()), &PathMap::of(edit));
        (!is_left).then_some(after)
    }

    pub(super) fn loses_comments_in(&self, after: &CheckedMap) -> bool {
        after.map().source.comments().len() < self.map().source.comments().len()
    }

    /// Whether the edit for some findings has made an error, and not merely brought one to light.
    pub(super) fn is_harmed_in(&self, after: &CheckedMap, mended: &[&Finding], paths: &PathMap) -> bool {
        // What the game reads once the text is mended was the maker's all along.
        if mended.iter().all(|finding| is_about_text(finding)) {
            return false;
        }
        let known: Vec<_> = self.errors().map(|error| (error, paths.follow(&error.path))).collect();
        let hiding = |finding: &&Finding| {
            Some((rule_of(finding)?.hides?, paths.follow(&self.map().owner(&finding.path)?.path)?))
        };
        let hidden: Vec<_> = mended.iter().filter_map(hiding).collect();
        let is_revealed = |error: &Finding| {
            let was_hidden = hidden.iter().any(|(rule, owner)| *rule == error.rule && error.path.starts_with(owner));
            was_hidden
                || self.is_cut_short(error.rule)
                || after.map().owner(&error.path).is_some() && self.is_outgrown_in(after)
        };
        after
            .errors()
            .filter(|error| !is_about_text(error))
            .any(|error| !known.iter().any(|(old, path)| old.has_become(error, path.as_ref())) && !is_revealed(error))
    }

    /// Whether the field is still whole, but other ground now counts as the field. What stands on the old one is then
    /// called cut off, though it was never joined to the new.
    fn is_outgrown_in(&self, after: &CheckedMap) -> bool {
        let [old, new] = [self, after].map(|checked| &checked.open_country().islands);
        let same_ground = old.field_cells().middle().and_then(|cell| new.of(cell));
        old.home().zip(same_ground).is_some_and(|(was, is)| !new.is_in_field(is) && new.size(is) >= old.size(was))
    }
}

pub(super) fn rule_of(finding: &Finding) -> Option<&'static Rule> {
    rules::ALL.iter().chain(advice::ALL).find(|rule| rule.name == finding.rule)
}

pub(super) fn is_about_text(finding: &Finding) -> bool {
    rule_of(finding).is_some_and(|rule| rule.is_about_text)
}
