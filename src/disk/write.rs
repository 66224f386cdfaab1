//! Writing files without ever leaving half of one.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// Writes a sibling file, syncs it and renames it over `path`: a crash leaves the old contents or the new.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    write_with(path, |file| file.write_all(contents))
}

/// The same, for contents that are made as they are written.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // Renaming over a symbolic link would replace the link and not what it names.
    let target = |link: &Path| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let path = fs::canonicalize(path).ok().or_else(|| target(path)).unwrap_or_else(|| path.to_owned());
    match fs::metadata(&path) {
        // A rename needs no permission on the file itself, so it would ignore the owner's wish.
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        _ => {}
    }
    let mut file = BufWriter::new(AtomicWriteFile::open(&path)?);
    fill(&mut file)?;
    file.into_inner()?.commit()
}
