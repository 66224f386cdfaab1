use std::borrow::Cow;
use std::sync::Arc;

use super::{CheckProfiles, Finding};
use crate::analysis::Analysis;
use crate::game::Listing;
use crate::landscape::{Assets, Landscape};
use crate::map::kinds::building::Building;
use crate::map::kinds::gate::WallGate;
use crate::map::{Acceptance, Element, Map};
use crate::movement::{Buildings, Movement, Profile};
use crate::terrain::{Hill, RaisedHill};

/// The most that one rule reports. A flood fill with a ramp should not bury the list, or the machine.
pub(super) const MOST_OF_A_RULE: usize = 1000;

/// All that a result of the engine depends on.
#[derive(Clone)]
pub struct Inputs {
    pub map: Arc<Map>,
    pub assets: Assets,
    pub check_profiles: Arc<CheckProfiles>,
}

/// One version of a map, built and judged.
#[derive(Clone)]
pub struct CheckedMap {
    pub landscape: Arc<Landscape>,
    pub check_profiles: Arc<CheckProfiles>,
    /// Of the main profile, with buildings in the way.
    pub analysis: Arc<Analysis>,
    pub(super) movements: Vec<Arc<Movement>>,
    /// For each hill, with whether each of its ramps works.
    pub(super) ramps: Vec<(Arc<RaisedHill>, Arc<[bool]>)>,
    /// Errors first. Those that the map accepts are not among them.
    pub findings: Vec<Finding>,
    pub accepted: Vec<(Finding, Acceptance)>,
}

impl CheckedMap {
    pub fn inputs(&self) -> Inputs {
        Inputs {
            map: self.map().clone(),
            assets: self.landscape.assets.clone(),
            check_profiles: self.check_profiles.clone(),
        }
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.landscape.map
    }

    /// Whether the skirmish advice applies.
    pub(super) fn is_skirmish(&self) -> bool {
        self.map().is_skirmish() && self.landscape.assets.listing != Listing::Unlisted
    }

    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_error())
    }

    /// Whether a rule has found more than are listed.
    pub(super) fn is_cut_short(&self, rule: &str) -> bool {
        let found = self.findings.iter().chain(self.accepted.iter().map(|(finding, _)| finding));
        found.filter(|finding| finding.rule == rule).count() >= MOST_OF_A_RULE
    }

    /// The main profile, with buildings in the way: what overlays and routes show.
    pub fn movement(&self) -> &Arc<Movement> {
        self.analysis.movement()
    }

    /// For one of the profiles that it is checked by.
    pub(super) fn movement_of(&self, profile: &Profile, buildings: Buildings) -> &Movement {
        find(&self.movements, profile, buildings).expect("every check profile has its movement")
    }

    /// The other profiles that are kept from something on the terrain alone, by name.
    pub(super) fn others_kept_out(&self, is_kept_out: impl Fn(&Movement) -> bool) -> Vec<&str> {
        let stopped: Vec<&Arc<Movement>> = self
            .movements
            .iter()
            .filter(|movement| movement.buildings == Buildings::Ignored && is_kept_out(movement))
            .collect();
        let others = self.check_profiles.others.iter();
        others
            .filter(|other| stopped.iter().any(|movement| movement.profile().goes_like(other)))
            .map(Profile::name)
            .collect()
    }

    /// For a profile that judges troops, with everything in its way.
    pub(super) fn with_gates_shut(&self, profile: &Profile) -> &Movement {
        self.movement_of(profile, gates_shut(&self.landscape, &self.check_profiles))
    }

    /// For any profile, with every gate open that opens for anyone.
    pub(super) fn with_buildings(&self, profile: &Profile) -> Cow<'_, Movement> {
        let built_up = [Buildings::Block, Buildings::BlockAll]
            .into_iter()
            .find_map(|buildings| find(&self.movements, profile, buildings));
        let afresh = || Cow::Owned(Movement::new(self.landscape.clone(), profile.clone(), Buildings::Block));
        built_up.map_or_else(afresh, |movement| movement.with_gates_open())
    }

    /// The judging profile, on the terrain alone: what most rules ask.
    pub(super) fn open_country(&self) -> &Movement {
        self.movement_of(&self.check_profiles.judge, Buildings::Ignored)
    }

    pub fn hills(&self) -> impl Iterator<Item = (&Element, &Hill, &Arc<RaisedHill>)> {
        self.map().hills().zip(self.landscape.terrain.hills()).map(|((element, hill), raised)| (element, hill, raised))
    }

    /// The hill that a finding is about.
    pub(super) fn hill_of(&self, finding: &Finding) -> Option<(&Element, &Hill, &Arc<RaisedHill>)> {
        self.hills().find(|(element, ..)| finding.path.starts_with(&element.path))
    }

    /// Buildings, towers and gates.
    pub(super) fn buildings(&self) -> impl Iterator<Item = &Element> {
        self.map()
            .elements
            .iter()
            .filter(|element| element.get::<Building>().is_some() || element.get::<WallGate>().is_some())
    }
}

/// With no gates, the movement that overlays use will do.
pub(super) fn gates_shut(landscape: &Landscape, profiles: &CheckProfiles) -> Buildings {
    if landscape.obstacles.leaves.is_empty() { profiles.buildings() } else { Buildings::BlockAll }
}

pub(super) fn find<'a>(
    movements: &'a [Arc<Movement>],
    profile: &Profile,
    buildings: Buildings,
) -> Option<&'a Arc<Movement>> {
    movements.iter().find(|movement| movement.is_for(profile, buildings))
}
