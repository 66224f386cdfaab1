//! Building a map and running every rule on it.

use std::sync::Arc;

use rayon::iter::Either;
use rayon::prelude::*;

use super::checked::{CheckedMap, Inputs, MOST_OF_A_RULE, find, gates_shut};
use super::{CheckProfiles, Finding, entrances, rules};
use crate::analysis::Analysis;
use crate::checks::Rule;
use crate::landscape::Landscape;
use crate::map::{Acceptance, Map};
use crate::movement::{Buildings, Movement, Profile};

impl CheckedMap {
    pub fn new(Inputs { map, assets, check_profiles }: Inputs) -> Self {
        Self::of(Arc::new(Landscape::new(map, assets)), check_profiles)
    }

    pub fn of(landscape: Arc<Landscape>, check_profiles: Arc<CheckProfiles>) -> Self {
        Self::judge(landscape, check_profiles, None)
    }

    /// The result for other inputs, at the cost of what differs.
    pub fn after(&self, Inputs { map, assets, check_profiles }: Inputs) -> Self {
        let landscape = if assets != self.landscape.assets {
            Arc::new(Landscape::new(map, assets))
        } else if Arc::ptr_eq(&map, self.map()) {
            self.landscape.clone()
        } else {
            Arc::new(self.landscape.after(map))
        };
        Self::judge(landscape, check_profiles, Some(self))
    }

    /// The result for another version of the map.
    pub fn with_map(&self, map: Arc<Map>) -> Self {
        self.after(Inputs { map, ..self.inputs() })
    }

    fn judge(landscape: Arc<Landscape>, check_profiles: Arc<CheckProfiles>, earlier: Option<&Self>) -> Self {
        let mut wanted = vec![(&check_profiles.main, check_profiles.buildings())];
        let of_troops = landscape.map.spawns().map(|(_, spawn)| check_profiles.for_troop(spawn.of_type.profile));
        let shut = gates_shut(&landscape, &check_profiles);
        let judges =
            of_troops.chain([&check_profiles.judge]).flat_map(|judge| [(judge, shut), (judge, Buildings::Ignored)]);
        for movement in judges {
            if !wanted.contains(&movement) {
                wanted.push(movement);
            }
        }
        // Of a real file's eighty profiles, most differ only in speed.
        for other in &check_profiles.others {
            if !wanted.iter().any(|&(profile, buildings)| buildings == Buildings::Ignored && profile.goes_like(other)) {
                wanted.push((other, Buildings::Ignored));
            }
        }

        let movement = |(profile, buildings): (&Profile, Buildings)| match earlier
            .and_then(|earlier| find(&earlier.movements, profile, buildings))
        {
            Some(earlier) if Arc::ptr_eq(&earlier.landscape, &landscape) => earlier.clone(),
            Some(earlier) => Arc::new(earlier.on(&landscape)),
            None => Arc::new(Movement::new(landscape.clone(), profile.clone(), buildings)),
        };
        let (movements, ramps): (Vec<_>, _) = rayon::join(
            || wanted.into_par_iter().map(movement).collect(),
            || entrances::ramps_of_hills(&landscape, earlier),
        );
        let analysis = Arc::new(Analysis::new(movements[0].clone()));
        let mut checked =
            Self { landscape, check_profiles, analysis, movements, ramps, findings: Vec::new(), accepted: Vec::new() };
        // Some rules are about what the others have found.
        for is_last in [false, true] {
            let rules: Vec<Rule> = rules::ALL.iter().copied().filter(|rule| rule.runs_last == is_last).collect();
            let (findings, accepted) = checked.run(&rules);
            checked.findings.extend(findings);
            checked.accepted.extend(accepted);
        }
        checked.findings.sort_by_key(|finding| finding.severity);
        checked
    }

    /// What the rules find, and apart from that what the map accepts.
    pub(super) fn run(&self, rules: &[Rule]) -> (Vec<Finding>, Vec<(Finding, Acceptance)>) {
        let found = rules.par_iter().flat_map_iter(|rule| self.located((rule.find)(self)));
        found.partition_map(|finding| {
            match self.map().accepted.iter().find(|acceptance| finding.is_named_by(acceptance)) {
                None => Either::Left(finding),
                Some(acceptance) => Either::Right((finding, acceptance.clone())),
            }
        })
    }

    pub(super) fn located(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        if findings.len() > MOST_OF_A_RULE {
            findings.sort_by_key(|finding| finding.severity);
            findings.truncate(MOST_OF_A_RULE);
            findings[MOST_OF_A_RULE - 1].message +=
                &format!(" There are more like it: only the first {MOST_OF_A_RULE} are listed.");
        }
        for finding in findings.iter_mut().filter(|finding| finding.line == 0) {
            finding.line = self.map().source.line_of(&finding.path);
        }
        findings
    }
}
