//! What plays badly and is not broken, a module for each kind. It is too slow to be worked out at every dab.

mod far_entrance;
mod idle_ground;
mod loose_river;
mod loose_road;
mod not_playable;
mod one_approach;
mod road_blocked;
mod unfair;
mod wall_leak;

use std::borrow::Cow;
use std::sync::Arc;

use crate::checks::acceptances::unmatched;
use crate::checks::{CheckedMap, Finding, Inputs, Rule, Severity};
use crate::map::Acceptance;

/// In the order in which advice is listed.
pub(super) const ALL: &[Rule] = &[
    not_playable::RULE,
    unfair::RULE,
    wall_leak::RULE,
    one_approach::RULE,
    far_entrance::RULE,
    idle_ground::RULE,
    road_blocked::RULE,
    loose_road::RULE,
    loose_river::RULE,
];

/// The advice on one version of a map.
#[derive(Default)]
pub struct Advice {
    /// What the map accepts is not among them.
    pub findings: Vec<Finding>,
    pub accepted: Vec<(Finding, Acceptance)>,
}

impl CheckedMap {
    /// Like loose ends, it is the same whichever player is chosen.
    pub fn advice(&self) -> Advice {
        let impartial = self.for_anyone();
        let at_once = if self.map().grid.is_vast() { 1 } else { ALL.len() };
        let (mut findings, mut accepted) = (Vec::new(), Vec::new());
        for (found, meant) in ALL.chunks(at_once).map(|rules| impartial.run(rules)) {
            findings.extend(found);
            accepted.extend(meant);
        }
        let of_advice = self.map().accepted.iter().filter(|acceptance| is_advice(&acceptance.rule));
        findings.extend(self.located(unmatched(of_advice, &accepted, Severity::Advice)));
        Advice { findings, accepted }
    }

    pub(super) fn for_anyone(&self) -> Cow<'_, Self> {
        let check_profiles = Arc::new(self.check_profiles.impartial());
        if check_profiles == self.check_profiles {
            return Cow::Borrowed(self);
        }
        Cow::Owned(self.after(Inputs { check_profiles, ..self.inputs() }))
    }
}

pub(super) fn is_advice(rule: &str) -> bool {
    ALL.iter().any(|advice| advice.name == rule)
}
