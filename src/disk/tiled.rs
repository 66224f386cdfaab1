use std::path::Path;

use hillwright_engine::files::read_within;
use hillwright_render::tiled_import::{LARGEST_FILE, TiledHexagrams};

/// Fails with the cause.
pub fn open_tiled(path: &Path) -> Result<TiledHexagrams, String> {
    let bytes = read_within(&super::Disk, path, LARGEST_FILE).map_err(|error| error.cause)?;
    TiledHexagrams::read(&bytes, path, &super::Disk)
}
