//! Standard of Iron as it is installed on this machine: its My Maps directory and its program.

pub mod install;
pub mod playtest;
pub mod program;

use std::path::PathBuf;

/// The directory of Hillwright's own settings, presets and recovery files.
pub fn get_data_directory() -> PathBuf {
    let directories = directories::ProjectDirs::from("", "", "hillwright");
    directories.map_or(std::env::temp_dir().join("hillwright"), |directories| directories.data_local_dir().to_owned())
}

/// The directory that the game lists as My Maps. `None` if the user has no home directory.
pub fn get_my_maps_directory() -> Option<PathBuf> {
    Some(directories::BaseDirs::new()?.data_local_dir().join("standard_of_iron").join("maps"))
}
