//! Which unit profiles a map goes by.

use std::path::{Path, PathBuf};

use hillwright_engine::checks::CheckProfiles;
use hillwright_engine::files::{FileSource, beside};
use hillwright_engine::map::{Map, Player};
use hillwright_engine::{PatherError, Profile, ProfileSet};

use crate::disk::Disk;
use crate::presets;

/// The unit profiles of one `pather.set`.
#[derive(Clone, Debug, PartialEq)]
pub struct Profiles(pub(crate) ProfileSet);

impl Profiles {
    /// `light`, `heavy`, `infantry` and `vehicle`.
    pub fn built_in() -> Self {
        Self(presets::profiles(&[]))
    }

    /// Reads a file with the named mods, such as `mp`, turned on.
    pub fn open(path: impl AsRef<Path>, mods: &[String]) -> Result<Self, PatherError> {
        ProfileSet::open(path.as_ref(), mods, &Disk).map(Self)
    }

    /// The first in the file.
    pub fn first(&self) -> &Profile {
        self.0.first()
    }

    /// The profile of this name, in any case.
    pub fn get(&self, name: &str) -> Option<&Profile> {
        self.0.get(name)
    }

    /// In the file's order.
    pub fn iter(&self) -> impl Iterator<Item = &Profile> {
        self.0.iter()
    }

    /// What was read, but is probably not what was meant.
    pub fn warnings(&self) -> &[PatherError] {
        self.0.warnings()
    }
}

/// The options that decide how a map is judged: whose movement counts, and which types there are.
#[derive(clap::Args, Clone, Default)]
pub struct ProfileChoice {
    /// The unit profile to go by [default: the first that can judge land; spawns are judged by their type]
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
    /// A GEM-engine pather.set [default: the one that the map names, or the built-in profiles]
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub pather: Option<PathBuf>,
    /// Turn on a mod of the pather.set, such as mp
    #[arg(long = "mod", value_name = "NAME")]
    pub mods: Vec<String>,
    /// Shut the gates that would not open for this player [default: a gate is open if it opens for anyone]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub player: Option<u32>,
    /// A catalog file, whose entries go over the built-in ones and those of the map's own catalog
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub catalog: Option<PathBuf>,
}

impl ProfileChoice {
    /// The file that was chosen, or else the one that a map at `home` names; `None` for the built-in set.
    pub fn file(&self, map: &Map, home: Option<&Path>) -> Option<PathBuf> {
        let named = || Some(beside(home.unwrap_or(Path::new("")), map.links.pather.as_ref()?));
        self.pather.clone().or_else(named)
    }

    /// The catalog files of a map at `home`, in the order in which they apply.
    pub fn list_catalog_files(&self, map: &Map, home: Option<&Path>) -> Vec<PathBuf> {
        let named = map.links.catalog.iter().map(|name| beside(home.unwrap_or(Path::new("")), name));
        named.chain(self.catalog.clone()).collect()
    }

    pub fn read(&self, file: Option<&Path>) -> Result<ProfileSet, PatherError> {
        self.read_from(file, &Disk)
    }

    pub(crate) fn read_from(&self, file: Option<&Path>, source: &dyn FileSource) -> Result<ProfileSet, PatherError> {
        match file {
            Some(file) => ProfileSet::open(file, &self.mods, source),
            None => Ok(presets::profiles(&self.mods)),
        }
    }

    /// Fails if the set has no profile of the chosen name.
    pub fn check_profiles(&self, profiles: &ProfileSet) -> Result<CheckProfiles, String> {
        let profiles = match &self.profile {
            Some(name) => CheckProfiles::named(profiles, name)?,
            None => by_troop_type(profiles),
        };
        Ok(profiles.as_player(self.player.map(Player)))
    }
}

pub fn by_troop_type(profiles: &ProfileSet) -> CheckProfiles {
    CheckProfiles::by_troop_type(profiles, &presets::profiles(&[]))
}
