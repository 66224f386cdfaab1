//! Editing profiles. A `pather.set` says something else under each choice of mods, and an edit must be right for all.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::expand::{Expanded, expand};
use super::write::{self, Case, NumberOrigin, ProfileText, Revision};
use super::{BUILT_IN_NAME, FileSource, PatherError, ProfileSet, read};
use crate::movement::{Profile, Setting};

/// Every choice of mods is read, so the work doubles with each.
const MOST_MODS: usize = 8;

/// A new number for one profile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProfileEdit {
    pub profile: String,
    pub setting: Setting,
    pub value: f64,
    /// The mods that were on. Under others the edit counts only where they read the very same number of the file.
    pub mods: Vec<String>,
}

/// The file as it reads under one choice of mods.
struct ModReading {
    mods: Vec<String>,
    file: Expanded,
    profiles: Vec<Profile>,
}

impl ModReading {
    fn new(bytes: &[u8], path: &Path, mods: &[String], source: &dyn FileSource) -> Result<Self, PatherError> {
        let file = expand(bytes, path, mods, source)?;
        let (profiles, _) = read::profiles(&file, mods)?;
        Ok(Self { mods: mods.to_vec(), file, profiles })
    }

    /// Under every choice of the mods that the file asks about. A choice under which it cannot be read is left out.
    fn all(bytes: &[u8], path: &Path, source: &dyn FileSource) -> Option<Vec<Self>> {
        let mut names = BTreeSet::<String>::new();
        while names.len() <= MOST_MODS {
            let chosen = |bits: u32| -> Vec<String> {
                names.iter().zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1).map(|(name, _)| name.clone()).collect()
            };
            let readings: Vec<Self> =
                (0..1 << names.len()).filter_map(|bits| Self::new(bytes, path, &chosen(bits), source).ok()).collect();
            // A mod inside another is asked about only when the outer one is on.
            let known = names.len();
            names.extend(readings.iter().flat_map(|reading| reading.file.mods_asked.iter().cloned()));
            if names.len() == known {
                return Some(readings);
            }
        }
        None
    }
}

impl ProfileSet {
    /// The profiles of this file with the edits written into its text.
    pub fn with_edits(&self, edits: &[ProfileEdit], source: &dyn FileSource) -> Result<Self, PatherError> {
        if edits.is_empty() {
            return Ok(self.clone());
        }
        let bytes = edited(&self.bytes, self.path(), edits, source)?;
        Ok(Self { files: self.files.clone(), ..Self::parse(bytes, self.path(), &self.mods, source)? })
    }

    /// The edits that give this file the numbers of another version of it, under every choice of mods.
    pub fn edits_to(&self, other: &Self, source: &dyn FileSource) -> Vec<ProfileEdit> {
        let mut edits = Vec::new();
        for own in ModReading::all(&self.bytes, self.path(), source).unwrap_or_default() {
            let Ok(theirs) = ModReading::new(&other.bytes, other.path(), &own.mods, source) else { continue };
            for wanted in &theirs.profiles {
                let Some(present) = own.profiles.iter().find(|profile| profile.name == wanted.name) else { continue };
                for setting in wanted.settings().filter(|_| present != wanted) {
                    if let Some(value) = wanted.get(&setting).filter(|&value| present.get(&setting) != Some(value)) {
                        edits.push(ProfileEdit {
                            profile: wanted.name.clone(),
                            setting,
                            value,
                            mods: own.mods.clone(),
                        });
                    }
                }
            }
        }
        edits
    }

    fn path(&self) -> &Path {
        self.files.first().map_or(Path::new(BUILT_IN_NAME), |path| path)
    }

    /// With the edits in its profiles alone, which is quick.
    pub fn previewing(&self, edits: &[ProfileEdit]) -> Self {
        let mut previewed = self.clone();
        for edit in edits {
            for profile in previewed.profiles.iter_mut().filter(|profile| edit.is_of(profile)) {
                profile.set(&edit.setting, edit.value);
            }
        }
        previewed
    }
}

impl ProfileEdit {
    fn is_of(&self, profile: &Profile) -> bool {
        profile.name.eq_ignore_ascii_case(&self.profile)
    }
}

/// Each edit with the number of the file that it was made to, which is `None` if the file had none there.
type Placed<'a> = (&'a ProfileEdit, Option<NumberOrigin>);

/// Fails if no edit of some profile can be placed. A choice of mods that has since been broken must not cost the edits
/// under the others.
fn placed<'a>(
    bytes: &[u8],
    path: &Path,
    edits: &'a [ProfileEdit],
    source: &dyn FileSource,
) -> Result<Vec<Placed<'a>>, PatherError> {
    let mut readings = BTreeMap::new();
    let mut placed: Vec<Placed> = Vec::new();
    let mut faults = Vec::new();
    for edit in edits {
        match readings.entry(&edit.mods).or_insert_with(|| ModReading::new(bytes, path, &edit.mods, source)) {
            Ok(reading) if reading.profiles.iter().any(|profile| edit.is_of(profile)) => {
                placed.push((edit, ProfileText::find(&reading.file, &edit.profile).origin(&edit.setting)));
            }
            Ok(_) => faults.push((edit, PatherError::of(path, format!("it has no profile \"{}\"", edit.profile)))),
            Err(error) => faults.push((edit, error.clone())),
        }
    }
    let is_lost = |(lost, _): &(&ProfileEdit, _)| placed.iter().all(|(edit, _)| edit.profile != lost.profile);
    faults.into_iter().find(is_lost).map_or(Ok(placed), |(_, fault)| Err(fault))
}

/// What one reading of the file has, and should have, for each profile that is edited.
fn revisions<'a>(reading: &'a ModReading, edits: &[Placed]) -> Vec<Revision<'a>> {
    let revision = |old: &'a Profile| {
        let mut own = edits.iter().filter(|(edit, _)| edit.is_of(old)).peekable();
        own.peek()?;
        let text = ProfileText::find(&reading.file, &old.name);
        let mut new = old.clone();
        for (edit, _) in own.filter(|(edit, origin)| text.origin(&edit.setting) == *origin) {
            new.set(&edit.setting, edit.value);
        }
        Some(Revision { text, old, new })
    };
    reading.profiles.iter().filter_map(revision).collect()
}

fn edited(bytes: &[u8], path: &Path, edits: &[ProfileEdit], source: &dyn FileSource) -> Result<Vec<u8>, PatherError> {
    let edits = placed(bytes, path, edits, source)?;
    let readings = ModReading::all(bytes, path, source).ok_or_else(|| {
        PatherError::of(path, format!("it has more than {MOST_MODS} mods, too many to check an edit under all"))
    })?;
    let cases: Vec<Case> =
        readings.iter().map(|reading| Case { mods: &reading.mods, revisions: revisions(reading, &edits) }).collect();
    // Macros can be tangled beyond what the writer foresees, and a wrong file is worse than none.
    let is_right = |written: &Vec<u8>| {
        readings.iter().zip(&cases).all(|(reading, case)| {
            let expected = reading.profiles.iter().map(|old| {
                let revised = case.revisions.iter().find(|revision| revision.old.name == old.name);
                revised.map_or(old, |revision| &revision.new).with_both_tables()
            });
            ModReading::new(written, path, &reading.mods, source)
                .is_ok_and(|read| read.profiles.iter().map(Profile::with_both_tables).eq(expected))
        })
    };
    let written = write::candidates(bytes, &cases).find(is_right);
    written.ok_or_else(|| PatherError::of(path, "the numbers cannot be put into it without changing what else it says"))
}
