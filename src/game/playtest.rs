//! Starts the game on a temporary copy of a map.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::program;

/// In the data directory. Each playtest has a directory of its own in there.
const PLAYTESTS_DIRECTORY: &str = "playtests";
const LOG_FILE: &str = "output.log";
/// A playtest's directory is left behind if Hillwright ends before the game does.
const MAX_DIRECTORY_AGE: Duration = Duration::from_hours(24);
/// How much of the game's output an error shows.
const MAX_OUTPUT_BYTES: u64 = 4096;
const MAX_OUTPUT_LINES: usize = 20;

#[derive(Debug, thiserror::Error)]
pub enum PlaytestError {
    #[error("cannot start the game {}: {cause}", program.display())]
    CannotStart { program: PathBuf, cause: String },
    #[error("cannot write the playtest's files in {}: {cause}", directory.display())]
    CannotWrite { directory: PathBuf, cause: io::Error },
    #[error("cannot wait for the game: {0}")]
    CannotWait(io::Error),
    /// `output` is the last lines of its standard output and error.
    #[error("the game {} failed ({status}){}", program.display(), if output.is_empty() { ", with no output" } else { ". Its output ends:" })]
    Failed { program: PathBuf, status: ExitStatus, output: Vec<String> },
}

impl PlaytestError {
    /// The lines that go after the message.
    pub fn output_lines(&self) -> &[String] {
        if let Self::Failed { output, .. } = self { output } else { &[] }
    }
}

/// A running game. Its copy of the map is deleted when this is dropped.
pub struct Playtest {
    pub executable: PathBuf,
    process: Child,
    directory: TempDir,
}

impl Playtest {
    /// Starts a skirmish on `map_text`. The arguments go to the program as a list, and never through a shell.
    pub fn start(program: &Path, map_text: &str, data_directory: &Path) -> Result<Self, PlaytestError> {
        let cannot_start = |cause: String| PlaytestError::CannotStart { program: program.to_owned(), cause };
        let executable = program::find_executable(program).map_err(|cause| cannot_start(cause.into()))?;
        let parent = data_directory.join(PLAYTESTS_DIRECTORY);
        remove_stale_directories(&parent);
        // The output goes to a file and not a pipe, so that the game outlives the editor.
        let write_files = || -> io::Result<_> {
            fs::create_dir_all(&parent)?;
            let directory = tempfile::Builder::new().prefix("playtest-").tempdir_in(std::path::absolute(&parent)?)?;
            let map_path = directory.path().join("map.json");
            fs::write(&map_path, map_text)?;
            let log = File::create(directory.path().join(LOG_FILE))?;
            Ok((directory, map_path, log.try_clone()?, log))
        };
        let (directory, map_path, stdout, stderr) =
            write_files().map_err(|cause| PlaytestError::CannotWrite { directory: parent.clone(), cause })?;
        let process = Command::new(&executable)
            .arg("--play-skirmish")
            .arg(map_path)
            .current_dir(program::find_working_directory(&executable))
            .stdin(Stdio::null())
            .stdout(stdout)
            .stderr(stderr)
            .spawn()
            .map_err(|error| cannot_start(error.to_string()))?;
        Ok(Self { executable, process, directory })
    }

    /// Blocks until the game ends.
    pub fn wait(mut self) -> Result<(), PlaytestError> {
        let status = self.process.wait().map_err(PlaytestError::CannotWait)?;
        if status.success() {
            return Ok(());
        }
        let output = read_last_lines(&self.directory.path().join(LOG_FILE)).unwrap_or_default();
        Err(PlaytestError::Failed { program: self.executable, status, output })
    }
}

fn read_last_lines(path: &Path) -> io::Result<Vec<String>> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(MAX_OUTPUT_BYTES)))?;
    let mut bytes = Vec::new();
    file.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    let mut lines: Vec<String> = String::from_utf8_lossy(&bytes).trim().lines().map(str::to_owned).collect();
    Ok(lines.split_off(lines.len().saturating_sub(MAX_OUTPUT_LINES)))
}

fn remove_stale_directories(parent: &Path) {
    let get_age = |entry: &fs::DirEntry| entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    for stale in entries.filter(|entry| get_age(entry).is_some_and(|age| age > MAX_DIRECTORY_AGE)) {
        // One that cannot be removed now is tried again at the next playtest.
        _ = fs::remove_dir_all(stale.path());
    }
}
