//! The files that a map names, relative to itself.

use std::io;
use std::path::{Path, PathBuf};

use hillwright_engine::files::beside;
use hillwright_engine::map::text::{self, Change, Edit};
use hillwright_engine::map::{Links, Map};

/// The edit after which a map that has been at `from` names the same files from `to`. A map that has been nowhere names
/// them from the current directory.
pub fn relink(map: &Map, from: Option<&Path>, to: &Path) -> io::Result<Edit> {
    let is_first_home = from.is_none();
    let from = from.unwrap_or(Path::new(""));
    let mut changes = Vec::new();
    for place in Links::paths().into_iter().chain(["$schema", "thumbnail"].map(text::JsonPath::of)) {
        let name = map.source.root().find(&place).and_then(text::Node::text).unwrap_or_default();
        let named = beside(from, name);
        let is_ours = Links::paths().contains(&place);
        // Until a map has a folder, it can only name its files in full.
        let is_absolute = beside(Path::new(""), name).is_absolute();
        let stays = if is_absolute {
            !(is_ours && is_first_home)
        } else {
            real_folder(from)? == real_folder(to)? || super::is_same(from, to)
        };
        // The other two may be addresses or the game's resources.
        if !name.is_empty() && !stays && (is_ours || named.is_file()) {
            changes.push(Change::Set(place, name_for(&named, Some(to))?.into()));
        }
    }
    Ok(Edit::new("Name files from the new folder", changes))
}

/// What a map at `home` calls a file.
pub fn name_for(file: &Path, home: Option<&Path>) -> io::Result<String> {
    let target = real_folder(file)?.join(file.file_name().unwrap_or_default());
    let path =
        home.map(real_folder).transpose()?.and_then(|folder| pathdiff::diff_paths(&target, folder)).unwrap_or(target);
    let name = path.to_str().ok_or_else(|| io::Error::other(format!("{} is not text", path.display())))?;
    Ok(name.replace('\\', "/"))
}

/// The folder that holds `file`, with links resolved: `..` leads up from where a link goes, not from where it is.
fn real_folder(file: &Path) -> io::Result<PathBuf> {
    let folder = std::path::absolute(beside(file, "."))?;
    Ok(dunce::canonicalize(&folder).unwrap_or(folder))
}
