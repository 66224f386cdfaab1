//! The files that a map names. Whoever calls the engine does the reading.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Cursor;
use std::path::{Component, Path, PathBuf};

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, ImageError, Limits};

use crate::memory::make_room;

/// Where files come from.
pub trait FileSource {
    /// Fails with the cause. It need not read more than `limit` and one byte.
    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>, String>;

    /// For a file that another names.
    fn read_named(&self, path: &Path, limit: usize) -> Result<Vec<u8>, String> {
        self.read(path, limit)
    }

    /// The same for every path that leads to one file.
    fn identity(&self, path: &Path) -> PathBuf;

    /// The file that Windows would open for a path, whatever its letter case.
    fn find(&self, path: &Path) -> Option<PathBuf> {
        self.read_named(path, 0).is_ok().then(|| path.to_owned())
    }
}

/// For a text that stands alone.
pub struct NoFiles;

impl FileSource for NoFiles {
    fn read(&self, _: &Path, _: usize) -> Result<Vec<u8>, String> {
        Err("there is no such file".into())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

/// Files in memory, by their paths from the map. As on Windows, the case of letters does not matter.
pub struct GivenFiles(BTreeMap<PathBuf, Vec<u8>>);

impl GivenFiles {
    pub fn new(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        Self(files.into_iter().map(|(name, bytes)| (Self::key(&beside(Path::new(""), &name)), bytes)).collect())
    }

    fn key(path: &Path) -> PathBuf {
        let mut key = PathBuf::new();
        for part in path.components().filter(|part| *part != Component::CurDir) {
            if part == Component::ParentDir && key.file_name().is_some() {
                key.pop();
            } else {
                key.push(part.as_os_str().to_ascii_lowercase());
            }
        }
        key
    }
}

impl FileSource for GivenFiles {
    fn read(&self, path: &Path, _: usize) -> Result<Vec<u8>, String> {
        self.0.get(&Self::key(path)).cloned().ok_or_else(|| "it is not among the files given with the map".into())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Self::key(path)
    }
}

/// A path that one file gives relative to itself, perhaps with Windows' separators.
pub fn beside(file: &Path, name: &str) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).join(name.replace('\\', "/"))
}

/// Reads a file that another names, unless it has more than `limit` bytes.
pub fn read_within(source: &dyn FileSource, path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    let bytes = source.read_named(path, limit).map_err(|cause| FileError::of(path, cause))?;
    if bytes.len() > limit {
        return Err(FileError::of(path, format!("it is larger than the limit of {} MB", limit >> 20)));
    }
    Ok(bytes)
}

/// Reads a UTF-8 text file of at most `limit` bytes.
pub(crate) fn read_text(source: &dyn FileSource, path: &Path, limit: usize) -> Result<String, FileError> {
    String::from_utf8(read_within(source, path, limit)?)
        .map_err(|_| FileError::of(path, "this is not UTF-8 text; save the file as UTF-8"))
}

/// `longest_side` is in pixels.
pub(crate) fn decode_png(path: &Path, bytes: &[u8], longest_side: u32) -> Result<DynamicImage, FileError> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(longest_side);
    limits.max_image_height = Some(longest_side);
    let decoder = PngDecoder::with_limits(Cursor::new(bytes), limits);
    let decoder = decoder.inspect(|decoder| make_room(decoder.total_bytes() as usize));
    decoder.and_then(DynamicImage::from_decoder).map_err(|error| match error {
        ImageError::Limits(_) => {
            FileError::of(path, format!("it is larger than the limit of {longest_side} pixels a side"))
        }
        error => FileError::of(path, format!("it cannot be read as a PNG: {error}")),
    })
}

/// What is wrong in a file, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct FileError {
    /// The file, which may be one that another includes.
    pub file: PathBuf,
    /// Counted from 1; `None` if the fault is with the file as a whole.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl FileError {
    pub(crate) fn of(file: &Path, cause: impl Into<String>) -> Self {
        Self { file: file.to_owned(), line: None, cause: cause.into() }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", self.file.display(), self.cause)
    }
}

impl std::error::Error for FileError {}
