//! The GEM engine's `pather.set`: parsed, then its macros expanded, then read as profiles.

mod edits;
mod expand;
mod read;
mod syntax;
mod write;

use std::path::{Path, PathBuf};

pub use edits::ProfileEdit;
pub use expand::LARGEST_EXPANSION;

use super::Profile;
use crate::files::{FileError, FileSource, NoFiles};

const BUILT_IN_NAME: &str = "built-in pather.set";

/// What is wrong in a `pather.set`, and where.
pub type PatherError = FileError;

/// The unit profiles of one `pather.set`.
#[derive(Clone, Debug, PartialEq)]
pub struct ProfileSet {
    /// Never empty.
    profiles: Vec<Profile>,
    warnings: Vec<PatherError>,
    /// The file and all that it includes; empty for the built-in set.
    files: Vec<PathBuf>,
    mods: Vec<String>,
    bytes: Vec<u8>,
}

impl ProfileSet {
    /// A set that is part of the program, and so has no file.
    pub fn built_in(bytes: &[u8], mods: &[String]) -> Result<Self, PatherError> {
        Ok(Self { files: Vec::new(), ..Self::parse(bytes.to_vec(), Path::new(BUILT_IN_NAME), mods, &NoFiles)? })
    }

    /// Reads a file with the named mods, such as `mp`, turned on.
    pub fn open(path: &Path, mods: &[String], source: &dyn FileSource) -> Result<Self, PatherError> {
        let bytes = source.read(path, LARGEST_EXPANSION).and_then(expand::within_limit);
        let bytes = bytes.map_err(|cause| PatherError::of(path, cause))?;
        Self::parse(bytes, path, mods, source)
    }

    /// `path` is where includes are looked for, and what errors name.
    pub fn parse(bytes: Vec<u8>, path: &Path, mods: &[String], source: &dyn FileSource) -> Result<Self, PatherError> {
        let expanded = expand::expand(&bytes, path, mods, source)?;
        let (profiles, warnings) = read::profiles(&expanded, mods)?;
        Ok(Self { profiles, warnings, files: expanded.files, mods: mods.to_vec(), bytes })
    }

    pub fn first(&self) -> &Profile {
        &self.profiles[0]
    }

    /// The first that can judge land. Real files begin with one that passes everywhere.
    pub fn usual(&self) -> &Profile {
        let on_land = || self.iter().find(|profile| profile.stands_on_ground());
        self.iter().find(|profile| profile.judges_land()).or_else(on_land).unwrap_or(self.first())
    }

    /// The profile of this name, in any case.
    pub fn get(&self, name: &str) -> Option<&Profile> {
        self.iter().find(|profile| profile.name.eq_ignore_ascii_case(name))
    }

    /// In the file's order.
    pub fn iter(&self) -> impl Iterator<Item = &Profile> {
        self.profiles.iter()
    }

    /// What was read, but is probably not what was meant.
    pub fn warnings(&self) -> &[PatherError] {
        &self.warnings
    }

    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}
