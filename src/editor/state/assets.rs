use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use egui::Context;
use hillwright_engine::grid::Rect;
use hillwright_engine::ground::{Palette, PaletteFile, TileEntry};
use hillwright_engine::landscape::Assets;
use hillwright_engine::map::Map;
use hillwright_engine::map::catalog::Catalog;
use hillwright_engine::terrain::{Heightmap, RawLayout};

use crate::assets::{AssetFiles, read_catalog, read_listing};
use crate::disk::Disk;
use crate::editor::support::Job;

/// The catalog, palette and heightmap of the open map, kept in step with what it names and with the disk.
pub struct OpenAssets {
    pub current: Assets,
    pub files: AssetFiles,
    pub catalog: Arc<Catalog>,
    pub catalog_files: Vec<PathBuf>,
    /// The map's file when its listing was read.
    listing_home: Option<PathBuf>,
    catalog_problem: Option<String>,
    palette_problem: Option<String>,
    heightmap_problem: Option<String>,
    /// With the file's time of change when the heightmap was read, which is slow.
    heightmap_basis: Option<(Sizes, Option<SystemTime>)>,
    reading_heightmap: Option<Job<Result<Option<Arc<Heightmap>>, String>>>,
}

/// A map's cells, and the layout that it says its heightmap has.
type Sizes = (Rect, RawLayout);

fn sizes(map: &Map) -> Sizes {
    (map.grid.area(), map.links.raw_layout())
}

impl Default for OpenAssets {
    fn default() -> Self {
        let current = crate::presets::palette().clone().into();
        Self {
            current,
            files: AssetFiles::default(),
            catalog: Catalog::built_in().clone(),
            catalog_files: Vec::new(),
            listing_home: None,
            catalog_problem: None,
            palette_problem: None,
            heightmap_problem: None,
            heightmap_basis: None,
            reading_heightmap: None,
        }
    }
}

impl OpenAssets {
    /// Reads other files if the map has come to name them. Returns whether it did.
    pub fn follow(&mut self, map: &Arc<Map>, home: Option<&Path>, context: &Context) -> bool {
        if self.listing_home.as_deref() != home {
            self.listing_home = home.map(Path::to_owned);
            self.current.listing = read_listing(home, &Disk);
        }
        let named = AssetFiles::of(map, home);
        let has_other_palette = named.palette != self.files.palette;
        if has_other_palette {
            self.files = AssetFiles { heightmap: self.files.heightmap.take(), ..named.clone() };
            // By the built-in meanings, its ramps would be reported and "fixed".
            self.current.palette = Arc::new(Palette::blank());
            self.reload_palette();
        }
        let has_other_heightmap =
            named.heightmap != self.files.heightmap || self.heightmap_basis.is_some_and(|(old, _)| old != sizes(map));
        if has_other_heightmap {
            self.files.heightmap = named.heightmap;
            self.current.heightmap = None;
            self.heightmap_basis = None;
            self.reload_heightmap(map, context);
        }
        has_other_palette || has_other_heightmap
    }

    /// Reads `files` if they are not the current catalog files.
    pub fn follow_catalog(&mut self, files: Vec<PathBuf>) {
        if files != self.catalog_files {
            self.catalog_files = files;
            self.catalog = Catalog::built_in().clone();
            self.reload_catalog();
        }
    }

    fn reload_catalog(&mut self) {
        let read = read_catalog(&self.catalog_files, &Disk);
        self.catalog_problem = read.as_ref().err().map(|error| format!("The catalog cannot be read: {error}"));
        // Equal catalogs may differ in order, which the toolbox shows, but that is not worth reading the map again.
        if let Some(catalog) = read.ok().filter(|catalog| *catalog != self.catalog) {
            self.catalog = catalog;
        }
    }

    /// A file that can no longer be read leaves things as they were.
    pub fn reload(&mut self, map: &Arc<Map>, context: &Context) {
        self.reload_catalog();
        self.reload_palette();
        self.reload_heightmap(map, context);
    }

    fn reload_palette(&mut self) {
        let read = self.files.read_palette(&Disk);
        self.palette_problem = read.as_ref().err().map(|error| format!("The palette cannot be read: {error}"));
        if let Some(palette) = read.ok().filter(|palette| *palette != self.current.palette) {
            self.current.palette = palette;
        }
    }

    fn reload_heightmap(&mut self, map: &Arc<Map>, context: &Context) {
        let changed_at = |file: &PathBuf| file.metadata().and_then(|about| about.modified()).ok();
        let basis = self.files.heightmap.as_ref().map(|file| (sizes(map), changed_at(file)));
        if basis.is_some() && basis == self.heightmap_basis && self.heightmap_problem.is_none() {
            return;
        }
        self.heightmap_basis = basis;
        let (files, map) = (self.files.clone(), map.clone());
        let read = move |_: &_| files.read_heightmap(&map, &Disk).map_err(|error| error.to_string());
        self.reading_heightmap = basis.map(|_| Job::start(context, read));
        self.heightmap_problem.take_if(|_| basis.is_none());
    }

    /// Nothing should be built or judged meanwhile.
    pub fn is_loading(&self) -> bool {
        self.reading_heightmap.is_some()
    }

    /// If it has been read.
    pub fn take_heightmap(&mut self) {
        let Some(read) = Job::finished(&mut self.reading_heightmap).map(Result::flatten) else { return };
        self.heightmap_problem = read.as_ref().err().map(|error| format!("The heightmap cannot be read: {error}"));
        if let Ok(heightmap) = read {
            self.current.heightmap = heightmap;
        }
    }

    pub fn problem(&self) -> Option<&str> {
        self.catalog_problem.as_deref().or(self.palette_problem.as_deref()).or(self.heightmap_problem.as_deref())
    }

    /// The file as it is now, or the built-in one.
    pub fn palette_file(&self) -> Result<PaletteFile, String> {
        let open = |path: &PathBuf| PaletteFile::open(path, &Disk).map_err(|error| error.to_string());
        self.files.palette.as_ref().map_or_else(|| Ok(crate::presets::palette_file()), open)
    }

    /// Changes one hexagram in a palette file, unless that would leave the file faulty.
    pub fn write_tile(&mut self, path: &Path, entry: &TileEntry) -> Result<(), Box<dyn std::error::Error>> {
        let text = PaletteFile::open(path, &Disk)?.with_entry(entry)?;
        PaletteFile::parse(text.clone(), path)?.palette(&Disk)?;
        crate::disk::write(path, text.as_bytes())?;
        self.reload_palette();
        Ok(())
    }
}
