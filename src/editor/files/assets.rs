//! Giving a map a palette or a heightmap.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hillwright_engine::FileError;
use hillwright_engine::ground::{Hexagram, PaletteFile, TileEntry};
use hillwright_engine::map::Map;
use hillwright_engine::map::fields::PALETTE;
use hillwright_engine::map::text::{Change, Edit, JsonPath};
use hillwright_engine::terrain::{ByteOrder, Heightmap, RawLayout};

use super::FileHandler;
use crate::disk::export::ExportTarget;
use crate::disk::{Disk, links};
use crate::editor::state::{Action, HeightmapImport, Prompt};

/// Reads a heightmap that `map` does not name yet. Returns it with the layout that the map must then state.
fn open_for_import(file: &Path, map: &Map) -> Result<(Heightmap, RawLayout), FileError> {
    let size = map.links.raw_layout().size;
    let open = |byte_order| Heightmap::open(file, map.grid, RawLayout { size, byte_order: Some(byte_order) }, &Disk);
    let mut heightmap = open(ByteOrder::Little)?;
    let mut layout = RawLayout::default();
    if Heightmap::is_raw(file) {
        layout.size = size.filter(|&size| size == <[u32; 2]>::from(heightmap.0.dimensions()));
        if heightmap.is_byte_swapped() {
            (heightmap, layout.byte_order) = (open(ByteOrder::Big)?, Some(ByteOrder::Big));
        }
    }
    Ok((heightmap, layout))
}

impl FileHandler<'_> {
    pub(super) fn import_heightmap(&mut self, file: PathBuf) {
        let map = self.state.map().clone();
        // Gentle enough for most of it to be driven over.
        let usual = [0.0, (f64::from(map.grid.width.min(map.grid.depth)) * map.grid.tile / 8.0).ceil()];
        let range = map.links.heightmap.as_ref().map_or(usual, |link| link.range);
        self.start_job(Some("Importing"), move |_| {
            Some(match open_for_import(&file, &map) {
                Ok((heightmap, layout)) => {
                    let heightmap = Arc::new(heightmap);
                    Prompt::Heightmap(HeightmapImport { file, heightmap, range, layout, draft: None, thumbnail: None })
                        .into()
                }
                Err(error) => Action::Complain(format!("The heightmap cannot be read: {error}.")),
            })
        });
    }

    pub(super) fn use_palette(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        PaletteFile::open(path, &Disk)?.palette(&Disk)?;
        let name = links::name_for(path, self.state.open_map.home.as_deref())?;
        self.state.apply(&Edit::new(format!("Use {name}"), [Change::Set(JsonPath::of(PALETTE), name.into())]));
        self.state.open_map.follow_assets(&self.state.context);
        Ok(())
    }

    /// Writes the built-in palette for the map to name, and then makes a change in it.
    pub(super) fn save_palette(
        &mut self,
        path: &Path,
        change: Option<(Hexagram, TileEntry)>,
    ) -> Result<(), Box<dyn Error>> {
        let open_map = &self.state.open_map;
        crate::disk::export::check_suffix(path, "json")?;
        let inputs: Vec<PathBuf> = open_map.own_files().cloned().collect();
        ExportTarget { path, inputs: &inputs }.write(crate::presets::PALETTE.as_bytes())?;
        self.use_palette(path)?;
        self.state.actions.extend(change.map(|(hexagram, entry)| Action::SetTile(hexagram, entry)));
        Ok(())
    }
}
