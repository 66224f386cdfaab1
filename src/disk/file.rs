//! Reading files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use hillwright_engine::files::FileSource;
use hillwright_engine::map::{LARGEST_FILE, Map, MapError};

/// Reads one byte past `limit` at most, which is enough to tell that the file is too large.
fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_map(path: &Path) -> io::Result<Vec<u8>> {
    read(path, LARGEST_FILE)
}

pub fn open_map(path: &Path) -> Result<Map, MapError> {
    Map::from_bytes(read_map(path)?)
}

/// Whether a file holds just this version of a map.
pub fn holds(path: &Path, map: &Map) -> bool {
    read(path, map.text().len()).is_ok_and(|bytes| bytes == map.text().as_bytes())
}

/// The file system, from which the files that a map names are read.
pub struct Disk;

impl FileSource for Disk {
    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>, String> {
        read(path, limit).map_err(|error| error.to_string())
    }

    fn read_named(&self, path: &Path, limit: usize) -> Result<Vec<u8>, String> {
        // A device or a pipe could keep us waiting for ever. Only the user may name one.
        if path.exists() && !path.is_file() { Err("it is not a file".into()) } else { self.read(path, limit) }
    }

    fn find(&self, path: &Path) -> Option<PathBuf> {
        if path.as_os_str().is_empty() || path.exists() {
            return Some(path.to_owned());
        }
        let folder = self.find(path.parent()?)?;
        let wanted = path.file_name()?.to_str()?.to_lowercase();
        let names = fs::read_dir(folder.join(".")).ok()?.flatten().map(|entry| entry.file_name());
        Some(folder.join(names.filter(|name| name.to_str().is_some_and(|name| name.to_lowercase() == wanted)).min()?))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }
}

/// Whether two paths lead to one file that exists.
pub fn is_same(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}
