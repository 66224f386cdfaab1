//! The hills and stamps that the user has saved to place again.

use hillwright_engine::shaping::{HillPreset, Stamp};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::editor::files::PathBuf;
pub trait Named: Serialize + DeserializeOwned {
    fn name(&self) -> &str;
}

impl Named for HillPreset {
    fn name(&self) -> &str {
        &self.name
    }
}

impl Named for Stamp {
    fn name(&self) -> &str {
        &self.name
    }
}

/// A list that is kept in a file.
pub struct SavedList<T> {
    path: PathBuf,
    entries: Vec<T>,
}

impl<T: Named> SavedList<T> {
    /// A file that cannot be read shows no entries, and is explained when one is to be saved into it.
    pub fn read(path: PathBuf) -> Self {
        let mut own = Self { path, entries: Vec::new() };
        own.entries = own.on_disk().unwrap_or_default();
        own
    }

    fn on_disk(&self) -> Result<Vec<T>, Box<dyn std::error::Error>> {
        match std::fs::read(&self.path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(Vec::new()),
            bytes => Ok(serde_json::from_slice(&bytes?)?),
        }
    }

    pub fn list(&self) -> &[T] {
        &self.entries
    }

    /// Replaces or removes the entry of this name. It reads the file again first: another editor may have added to it.
    pub fn change(&mut self, name: &str, entry: Option<T>) -> Result<(), String> {
        let write = || -> Result<Vec<T>, Box<dyn std::error::Error>> {
            let entries: Vec<T> =
                self.on_disk()?.into_iter().filter(|other| other.name() != name).chain(entry).collect();
            self.path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            crate::disk::write(&self.path, &serde_json::to_vec_pretty(&entries)?)?;
            Ok(entries)
        };
        self.entries =
            write().map_err(|error| format!("Your presets in {} cannot be changed: {error}.", self.path.display()))?;
        Ok(())
    }
}
