use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hillwright_engine::checks::CheckProfiles;
use hillwright_engine::map::{Map, Player};
use hillwright_engine::movement::{PatherError, ProfileEdit, ProfileSet};

use crate::disk::Disk;
use crate::profiles::ProfileChoice;

const MULTIPLAYER: &str = "mp";

#[derive(Clone)]
pub enum SlopeChange {
    Set(Vec<ProfileEdit>),
    /// Goes back to what the file says.
    Revert,
}

/// The profiles in use, and the one that is chosen.
pub struct UnitProfiles {
    /// As the command line gave them, and as the toolbar has changed them since.
    pub choice: ProfileChoice,
    /// With the unsaved slope edits in them.
    pub profiles: ProfileSet,
    /// As the file has them.
    unedited: ProfileSet,
    pub check_profiles: Arc<CheckProfiles>,
    /// The file that should be in use, whether or not it could be read.
    pub file: Option<PathBuf>,
    /// Why the file is not in use.
    pub problem: Option<String>,
    /// By the file that they were made to, where they stay when another is used. `None` is the built-in set.
    slope_edits: BTreeMap<Option<PathBuf>, Vec<ProfileEdit>>,
    /// What a bar that is being dragged would do. Only `check_profiles` has it.
    previewed: Vec<ProfileEdit>,
}

impl UnitProfiles {
    pub fn new(choice: ProfileChoice) -> Self {
        let profiles = crate::presets::profiles(&choice.mods);
        Self {
            check_profiles: Arc::new(crate::profiles::by_troop_type(&profiles)),
            choice,
            unedited: profiles.clone(),
            profiles,
            file: None,
            problem: None,
            slope_edits: BTreeMap::new(),
            previewed: Vec::new(),
        }
    }

    /// Reads another file if the map has come to name one. Returns whether it did.
    pub fn follow(&mut self, map: &Map, map_file: Option<&Path>) -> bool {
        let file = self.choice.file(map, map_file);
        let is_other = file != self.file;
        if is_other {
            self.file = file;
            self.unedited = crate::presets::profiles(&self.choice.mods);
            self.reload();
        }
        is_other
    }

    /// A file that cannot be read leaves the profiles as they were.
    pub fn reload(&mut self) {
        self.problem = None;
        match self.read(&self.file) {
            Ok(profiles) => self.unedited = profiles,
            Err(error) => self.problem = Some(format!("The unit profiles cannot be read: {error}")),
        }
        self.profiles = self.unedited.with_edits(self.slope_edits(&self.file), &Disk).unwrap_or_else(|error| {
            self.problem.get_or_insert(format!("The edited slopes no longer fit their file: {error}"));
            self.unedited.clone()
        });
        self.update_check_profiles();
    }

    fn read(&self, file: &Option<PathBuf>) -> Result<ProfileSet, PatherError> {
        self.choice.read(file.as_deref())
    }

    /// Fails if there is no profile of the chosen name, and judges by troop type instead.
    pub fn update_check_profiles(&mut self) -> Option<String> {
        let profiles = self.profiles.previewing(&self.previewed);
        let chosen = self.choice.check_profiles(&profiles);
        let refusal = chosen.as_ref().err().cloned();
        self.choice.profile.take_if(|_| refusal.is_some());
        let check_profiles = chosen
            .unwrap_or_else(|_| crate::profiles::by_troop_type(&profiles).as_player(self.choice.player.map(Player)));
        if check_profiles != *self.check_profiles {
            self.check_profiles = Arc::new(check_profiles);
        }
        refusal
    }

    pub fn is_multiplayer(&self) -> bool {
        self.choice.mods.iter().any(|name| name.eq_ignore_ascii_case(MULTIPLAYER))
    }

    pub fn toggle_multiplayer(&mut self) {
        let was_on = self.is_multiplayer();
        self.choice.mods.retain(|name| !name.eq_ignore_ascii_case(MULTIPLAYER));
        if !was_on {
            self.choice.mods.push(MULTIPLAYER.to_owned());
        }
        self.reload();
    }

    pub fn preview(&mut self, edits: &[ProfileEdit]) {
        if self.previewed != edits {
            self.previewed = edits.to_vec();
            self.update_check_profiles();
        }
    }

    /// What takes `edits` back, and what makes them. Both name every choice of mods that they reach, because saving may
    /// give each its own copy of a number that they had shared.
    pub fn both_ways(&self, edits: &[ProfileEdit]) -> Result<[SlopeChange; 2], PatherError> {
        let after = self.unedited.with_edits(&[self.slope_edits(&self.file), edits].concat(), &Disk)?;
        let back = after.edits_to(&self.profiles, &Disk);
        let forth = self.profiles.edits_to(&after, &Disk);
        Ok([back, forth].map(SlopeChange::Set))
    }

    /// Changes nothing if the edits could not be saved.
    pub fn change_slopes(&mut self, file: Option<PathBuf>, change: SlopeChange) -> Result<(), PatherError> {
        let edits = match change {
            SlopeChange::Set(new) => {
                let unedited = self.read(&file)?;
                let edited = unedited.with_edits(&[self.slope_edits(&file), &new].concat(), &Disk)?;
                // Only what differs is kept: an edit that says what the file says would hide a later change to it.
                unedited.edits_to(&edited, &Disk)
            }
            SlopeChange::Revert => Vec::new(),
        };
        self.put_slope_edits(&file, edits);
        Ok(())
    }

    /// Takes them on trust, as when they are recovered.
    pub fn put_slope_edits(&mut self, file: &Option<PathBuf>, edits: Vec<ProfileEdit>) {
        self.slope_edits.insert(identity(file), edits);
        self.slope_edits.retain(|_, edits| !edits.is_empty());
        self.reload();
    }

    pub fn slope_edits(&self, file: &Option<PathBuf>) -> &[ProfileEdit] {
        if self.slope_edits.is_empty() {
            return &[];
        }
        self.slope_edits.get(&identity(file)).map_or(&[], Vec::as_slice)
    }

    pub fn has_edited_slopes(&self) -> bool {
        !self.slope_edits(&self.file).is_empty()
    }

    /// Each file that has unsaved slope edits, with those.
    pub fn edited_files(&self) -> impl Iterator<Item = (&Option<PathBuf>, &Vec<ProfileEdit>)> {
        self.slope_edits.iter()
    }

    /// A file as it is now, whatever else has changed in it, with its slope edits.
    pub fn edited(&self, file: &Option<PathBuf>) -> Result<ProfileSet, PatherError> {
        self.read(file)?.with_edits(self.slope_edits(file), &Disk)
    }

    /// The files whose change on disk means a reload.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.file.iter().chain(self.profiles.files())
    }
}

/// The same for every path that leads to one file.
fn identity(file: &Option<PathBuf>) -> Option<PathBuf> {
    file.as_ref().map(|file| file.canonicalize().unwrap_or_else(|_| file.clone()))
}
