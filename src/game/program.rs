//! Finds the game's program, and stores its path for the editor and the command line.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

pub const PROGRAM_NAME: &str = "standard_of_iron";
/// In the data directory.
const SETTINGS_FILE: &str = "game.json";

#[derive(Serialize, Deserialize)]
struct GameSettings {
    program: PathBuf,
}

/// The stored path of the program. A missing or unreadable settings file counts as none, so the user is asked again.
pub fn load_path(data_directory: &Path) -> Option<PathBuf> {
    let settings: GameSettings = serde_json::from_slice(&fs::read(data_directory.join(SETTINGS_FILE)).ok()?).ok()?;
    Some(settings.program)
}

pub fn store_path(data_directory: &Path, program: &Path) -> io::Result<()> {
    let json = serde_json::to_vec_pretty(&GameSettings { program: program.to_owned() })?;
    fs::create_dir_all(data_directory)?;
    crate::disk::write(&data_directory.join(SETTINGS_FILE), &json)
}

/// Returns the absolute path of the executable that `path` stands for: itself, the game in that directory or macOS bundle,
/// or a program of that name on `PATH`. Fails with the cause.
pub fn find_executable(path: &Path) -> Result<PathBuf, &'static str> {
    let absolute = std::path::absolute(path).map_err(|_| "the path is empty")?;
    let bundled = Path::new("Contents/MacOS").join(PROGRAM_NAME);
    let candidates = [absolute.clone(), absolute.join(PROGRAM_NAME), absolute.join(bundled), path.to_owned()];
    candidates.into_iter().find_map(|candidate| which::which(candidate).ok()).ok_or(match fs::metadata(path) {
        Err(_) => "there is no such file",
        Ok(metadata) if metadata.is_dir() => "it is a directory without the program standard_of_iron",
        Ok(_) => "the file is not executable",
    })
}

/// The game finds its assets from the root of its source checkout if it was built in one, and otherwise from its own directory.
pub fn find_working_directory(executable: &Path) -> &Path {
    let is_checkout =
        |directory: &&Path| directory.join("CMakeLists.txt").is_file() && directory.join("assets").is_dir();
    executable.ancestors().skip(1).find(is_checkout).or(executable.parent()).unwrap_or(executable)
}
