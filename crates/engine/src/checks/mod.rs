//! Loose ends: finding them, and trying fixes for them. Each kind is a file in `rules`.

mod acceptances;
mod access;
mod advice;
mod batch;
mod check_profiles;
mod checked;
mod courses;
mod entrances;
mod finding;
mod fix;
mod fix_all;
mod flags;
mod flaws;
mod gates;
mod ramps;
mod rules;
mod run;
mod troops;

use std::collections::HashSet;

pub use advice::Advice;
pub use check_profiles::CheckProfiles;
pub use checked::{CheckedMap, Inputs};
pub use finding::{Finding, Severity};
pub use fix_all::{FixOutcome, FixScope};

use crate::grid::Cell;
use crate::map::text::Edit;
pub use crate::map::{Certainty, Fix};

/// A kind of loose end.
#[derive(Clone, Copy)]
struct Rule {
    name: &'static str,
    find: fn(&CheckedMap) -> Vec<Finding>,
    /// Fixes that might mend a finding, best first. Each is tried before it is offered.
    remedies: fn(&CheckedMap, &Finding) -> Vec<Fix>,
    /// For a remedy that can share its site: the like of it that keeps off the cells which others have claimed.
    aside: fn(&CheckedMap, &Finding, &HashSet<Cell>) -> Option<Fix>,
    /// Offered as a guess when every remedy would make a new error, or nothing may be moved.
    last_resort: fn(&CheckedMap, &Finding) -> Option<Edit>,
    /// A rule that is not asked of an element while it has a finding of this one.
    hides: Option<&'static str>,
    /// Whether it is about how the file is written, and not about the map that it describes.
    is_about_text: bool,
    /// Whether it reads what the other rules have found.
    runs_last: bool,
}

impl Rule {
    const fn new(name: &'static str, find: fn(&CheckedMap) -> Vec<Finding>) -> Self {
        Self {
            name,
            find,
            remedies: |_, _| Vec::new(),
            aside: |_, _, _| None,
            last_resort: |_, _| None,
            hides: None,
            is_about_text: false,
            runs_last: false,
        }
    }

    /// For flaws that reading the map has found, with their fixes.
    const fn about_text(name: &'static str, find: fn(&CheckedMap) -> Vec<Finding>) -> Self {
        Self { remedies: flaws::remedies, is_about_text: true, ..Self::new(name, find) }
    }
}
