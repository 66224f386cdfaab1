//! Copies a map into the game's My Maps.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{fs, io};

use hillwright_engine::game::my_maps;
use hillwright_engine::map::Map;

use crate::disk::{self, links};

/// A copy of a map that is ready to be written into My Maps.
pub struct Installation {
    pub path: PathBuf,
    text: String,
    /// Each reason for which the game would omit the copy, as a clause.
    pub violations: Vec<String>,
}

impl Installation {
    /// `map_path` is the file to which the paths in `map` are relative, and `directory` is My Maps.
    pub fn prepare(
        map: &Map,
        map_path: Option<&Path>,
        name: &str,
        directory: Option<&Path>,
    ) -> Result<Self, Box<dyn Error>> {
        let directory =
            directory.ok_or("the directory of My Maps is unknown, because this user has no home directory")?;
        let path = directory.join(my_maps::format_file_name(name));
        let copy = map.edited_keeping_target(&my_maps::prepare_copy(map, name))?;
        let copy = copy.edited(&links::relink(&copy, map_path, &path)?)?;

        let links = [directory, &path].into_iter().filter(|path| path.is_symlink());
        let mut violations: Vec<String> = links.map(|link| format!("{} is a symbolic link", link.display())).collect();
        violations.extend(my_maps::find_violations(&copy).into_iter().map(|violation| violation.cause));
        Ok(Self { path, text: copy.text().to_owned(), violations })
    }

    /// Writes the copy, and replaces any file at its path.
    pub fn write(&self) -> Result<(), String> {
        let write = || -> io::Result<()> {
            self.path.parent().map(fs::create_dir_all).transpose()?;
            disk::write(&self.path, self.text.as_bytes())
        };
        write().map_err(|cause| format!("cannot write {}: {cause}", self.path.display()))
    }
}
