//! Reading the catalog, the palette and the heightmap that a map names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hillwright_engine::files::{FileError, FileSource, beside, read_within};
use hillwright_engine::game::Listing;
use hillwright_engine::ground::{Palette, PaletteFile};
use hillwright_engine::landscape::Assets;
use hillwright_engine::map::Map;
use hillwright_engine::map::catalog::Catalog;
use hillwright_engine::terrain::Heightmap;

/// Where a map's assets are.
#[derive(Clone, Default, PartialEq)]
pub struct AssetFiles {
    pub palette: Option<PathBuf>,
    /// What the palette names, once that has been read.
    pub art: Option<PathBuf>,
    pub heightmap: Option<PathBuf>,
}

impl AssetFiles {
    /// Without a `map_path`, they are relative to the current directory.
    pub fn of(map: &Map, map_path: Option<&Path>) -> Self {
        let named = |name: &String| beside(map_path.unwrap_or(Path::new("")), name);
        Self {
            palette: map.links.palette.as_ref().map(named),
            art: None,
            heightmap: map.links.heightmap.as_ref().map(|link| named(&link.file)),
        }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn iter(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.palette, &self.art, &self.heightmap].into_iter().flatten()
    }

    /// `map_path` is the map's own file, if it has one.
    pub fn read(&mut self, map: &Map, map_path: Option<&Path>, source: &dyn FileSource) -> Result<Assets, FileError> {
        let listing = read_listing(map_path, source);
        Ok(Assets { palette: self.read_palette(source)?, heightmap: self.read_heightmap(map, source)?, listing })
    }

    pub fn read_palette(&mut self, source: &dyn FileSource) -> Result<Arc<Palette>, FileError> {
        let Some(path) = &self.palette else { return Ok(crate::presets::palette().clone()) };
        let file = PaletteFile::open(path, source)?;
        self.art = file.image();
        file.palette(source).map(Arc::new)
    }

    pub fn read_heightmap(&self, map: &Map, source: &dyn FileSource) -> Result<Option<Arc<Heightmap>>, FileError> {
        self.heightmap
            .as_ref()
            .map(|path| Heightmap::open(path, map.grid, map.links.raw_layout(), source).map(Arc::new))
            .transpose()
    }
}

/// Returns the built-in catalog with the entries of `files` over it, in order.
pub fn read_catalog(files: &[PathBuf], source: &dyn FileSource) -> Result<Arc<Catalog>, FileError> {
    files.iter().try_fold(Catalog::built_in().clone(), |catalog, file| catalog.with_file(file, source).map(Arc::new))
}

/// Determines how the game would list the map at `map_path`, from the game's list of built-in skirmish maps.
pub fn read_listing(map_path: Option<&Path>, source: &dyn FileSource) -> Listing {
    const MAX_LIST_BYTES: usize = 1 << 20;
    #[derive(serde::Deserialize)]
    struct SkirmishList {
        maps: Vec<String>,
    }
    let is_listed = |map_path: &Path| {
        let file = source.identity(map_path);
        let assets_directory = file.parent().filter(|directory| directory.ends_with("assets/maps"))?.parent()?;
        let bytes = read_within(source, &assets_directory.join("data/skirmish_maps.json"), MAX_LIST_BYTES).ok()?;
        let list: SkirmishList = serde_json::from_slice(&bytes).ok()?;
        Some(list.maps.iter().any(|name| file.file_name() == Some(name.as_ref())))
    };
    match map_path.and_then(is_listed) {
        Some(true) => Listing::BuiltIn,
        Some(false) => Listing::Unlisted,
        None => Listing::MyMaps,
    }
}
