//! Writing exports, and nothing that the user did not ask for.

use std::path::{Path, PathBuf};
use std::{fs, io};

use hillwright_engine::Movement;
use hillwright_render::export::{ExportJob, Exported, Format, HeightOptions};

const NON_MAP_SUFFIXES: [&str; 8] = ["png", "jpg", "jpeg", "glb", "tmj", "set", "r16", "raw"];

/// Why a file was not written.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{} is one of the files being read, and is never overwritten by an export", .0.display())]
    IsInput(PathBuf),
    #[error("{} would not hold what its name says: end it in .{}", .0.display(), .1)]
    WrongSuffix(PathBuf, &'static str),
    #[error("{} is not a name for a map: end it in .json", .0.display())]
    NotForAMap(PathBuf),
    #[error("the {} would replace {}, which holds something else: move that, or export under another name", .1, .0.display())]
    NotOurs(PathBuf, &'static str),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

/// A slip in the name must not turn a map into a picture.
pub fn check_suffix(path: &Path, suffix: &'static str) -> Result<(), ExportError> {
    // A link to a device, such as standard output, has no suffix to go by.
    let misnamed = names(path).find(|name| !has_suffix(name, suffix) && (name == path || name.is_file()));
    misnamed.map_or(Ok(()), |name| Err(ExportError::WrongSuffix(name, suffix)))
}

/// Nor a picture into a map.
pub fn check_map_name(path: &Path) -> Result<(), ExportError> {
    let misnamed = names(path).find(|name| NON_MAP_SUFFIXES.iter().any(|suffix| has_suffix(name, suffix)));
    misnamed.map_or(Ok(()), |name| Err(ExportError::NotForAMap(name)))
}

/// Appends `.suffix` to a name that does not end in the suffix of a known format, so `ridge.v2` becomes `ridge.v2.json`.
/// A name with another format's suffix is left for [`check_suffix`] to refuse, and an existing file keeps its name.
pub fn append_missing_suffix(path: PathBuf, suffix: &str) -> PathBuf {
    let has_known_suffix = NON_MAP_SUFFIXES.iter().chain(&["json"]).any(|known| has_suffix(&path, known));
    if has_known_suffix || path.is_file() { path } else { path.with_added_extension(suffix) }
}

/// The path, and the file that it is a link to.
fn names(path: &Path) -> impl Iterator<Item = PathBuf> {
    [path.to_owned()].into_iter().chain(path.canonicalize().ok())
}

fn has_suffix(path: &Path, suffix: &str) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(&format!(".{suffix}"))
}

/// Where an export goes, and what it must spare.
pub struct ExportTarget<'a> {
    pub path: &'a Path,
    /// The files that were read.
    pub inputs: &'a [PathBuf],
}

impl ExportTarget<'_> {
    /// Writes the export, and whatever goes with it beside that. Returns what the user should know of it.
    pub fn export(
        &self,
        format: Format,
        movement: &Movement,
        heights: HeightOptions,
        progress: &(dyn Fn(f32) -> io::Result<()> + Sync),
    ) -> Result<Option<String>, ExportError> {
        check_suffix(self.path, format.suffix)?;
        self.spare_inputs()?;
        let stem = &self.path.file_stem().unwrap_or_default().to_string_lossy();
        let encoded = (format.encode)(&ExportJob { movement, stem, heights, progress });
        let encoded = encoded.and_then(|encoded| progress(1.0).map(|()| encoded));
        let Exported { contents, mut remark, companion } = encoded.map_err(|cause| self.failure(cause))?;
        if let Some(companion) = companion {
            let path = &self.path.with_file_name(&companion.file_name);
            // The user has not named this file, so it is replaced only if it holds no work of theirs.
            if path.symlink_metadata().is_ok() && !fs::read(path).is_ok_and(|old| (companion.is_ours)(&old)) {
                return Err(ExportError::NotOurs(path.clone(), companion.noun));
            }
            ExportTarget { path, ..*self }.write(&companion.contents)?;
            remark = Some(format!("its {} is {}", companion.noun, path.display()));
        }
        self.write(&contents)?;
        Ok(remark)
    }

    pub fn write(&self, contents: &[u8]) -> Result<(), ExportError> {
        self.spare_inputs()?;
        super::write(self.path, contents).map_err(|cause| self.failure(cause))
    }

    fn spare_inputs(&self) -> Result<(), ExportError> {
        if self.inputs.iter().any(|input| super::is_same(input, self.path)) {
            return Err(ExportError::IsInput(self.path.to_owned()));
        }
        Ok(())
    }

    fn failure(&self, cause: io::Error) -> ExportError {
        ExportError::Write(self.path.to_owned(), cause)
    }
}
