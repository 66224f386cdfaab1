//! The way back from Tiled: the hexagram layer of a `.tmj`.

use std::io::Read;
use std::path::Path;

use base64::Engine;
use hillwright_engine::files::{FileSource, beside, read_within};
use hillwright_engine::grid::{Coordinates, LONGEST_SIDE, MapGrid, Rect, Span, Spans};
use hillwright_engine::ground::Hexagram;
use hillwright_engine::map::fields::TARGET;
use hillwright_engine::map::text::Edit;
use hillwright_engine::map::{Map, MapError, Target, text};
use hillwright_engine::shaping;
use hillwright_engine::words::listed;
use serde::Deserialize;
use serde_json::value::RawValue;

/// What the export calls them.
pub(crate) const LAYER: &str = "hexagram";
pub(crate) const TILESET: &str = "hillwright";
/// In bytes. Tiled writes the three layers of the largest map in about 200 MB.
pub const LARGEST_FILE: usize = 256 << 20;
/// The other bits say how a tile is flipped, which means nothing here.
const TILE_BITS: u32 = 0x0fff_ffff;

#[derive(Deserialize)]
struct TiledMap<'a> {
    width: u32,
    height: u32,
    #[serde(borrow)]
    layers: Vec<Layer<'a>>,
    tilesets: Vec<Tileset>,
}

#[derive(Deserialize)]
struct Tileset {
    firstgid: u32,
    name: Option<String>,
    /// In place of the rest, if it has been moved to a file of its own.
    source: Option<String>,
}

/// The tiles stay as text until it is known which layer is wanted.
#[derive(Deserialize)]
struct Layer<'a> {
    name: String,
    #[serde(default)]
    compression: String,
    #[serde(default)]
    width: u32,
    #[serde(default)]
    height: u32,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    /// In place of `data`, on an infinite map.
    chunks: Option<Vec<Chunk<'a>>>,
    /// Of a group.
    #[serde(default)]
    layers: Vec<Layer<'a>>,
}

#[derive(Clone, Copy, Deserialize)]
struct Chunk<'a> {
    x: i16,
    y: i16,
    width: u32,
    height: u32,
    #[serde(borrow)]
    data: &'a RawValue,
}

/// The hexagrams of a Tiled map.
pub struct TiledHexagrams {
    area: Rect,
    hexagrams: Spans<u8>,
}

impl TiledHexagrams {
    /// `path` is the file that holds `bytes`, from which external tilesets are found. Fails with the cause.
    pub fn read(bytes: &[u8], path: &Path, files: &dyn FileSource) -> Result<Self, String> {
        let json = strip_byte_order_mark(bytes);
        let tiled: TiledMap =
            serde_json::from_slice(json).map_err(|error| format!("this is not a Tiled map saved as JSON: {error}"))?;
        let area = sized(tiled.width, tiled.height)?;
        let mut layers = Vec::new();
        find_layers(&tiled.layers, &mut layers);
        let [layer] = layers[..] else {
            return Err(format!("it must have one tile layer called \"{LAYER}\", and has {}", layers.len()));
        };
        let first = tiled.find_first_tile(path, files)?;
        let whole = layer.data.map(|data| Chunk { x: 0, y: 0, width: layer.width, height: layer.height, data });
        let mut spans: Vec<Span<u8>> = Vec::new();
        // Chunks may reach past the map's edge.
        let mut room = 2 * (LONGEST_SIDE as usize).pow(2);
        for chunk in whole.iter().chain(layer.chunks.iter().flatten()) {
            let size = sized(chunk.width, chunk.height)?;
            room = room.checked_sub(size.area()).ok_or("its chunks hold more tiles than any map has")?;
            let cells = size.cells().map(|cell| cell.offset(chunk.x.into(), chunk.y.into()));
            for (cell, tile) in cells.zip(chunk.tiles(&layer.compression)?).filter(|(_, tile)| tile & TILE_BITS != 0) {
                let hexagram = (tile & TILE_BITS)
                    .checked_sub(first)
                    .and_then(|index| Hexagram::new(u8::try_from(index + 1).ok()?));
                let value = hexagram
                    .ok_or_else(|| {
                        format!("the tile at {cell} of the layer \"{LAYER}\" is not one of the 64 hexagrams")
                    })?
                    .king_wen();
                match spans.last_mut() {
                    _ if !area.contains(cell) => return Err(format!("the tile at {cell} is off the map")),
                    Some(last) if (last.z, last.to + 1, last.value) == (cell.z, cell.x, value) => last.to = cell.x,
                    _ => spans.push(Span::of(cell, value)),
                }
            }
        }
        Ok(Self { area, hexagrams: spans.into_iter().collect() })
    }

    /// Of its size.
    pub fn empty_map(&self) -> Result<Map, MapError> {
        let grid =
            MapGrid { width: self.area.width(), depth: self.area.depth(), tile: 1.0, coordinates: Coordinates::Cells };
        let mut keys = grid.header();
        keys[TARGET.key] = Target::Custom.name().into();
        Map::parse(text::pretty(&keys))
    }

    /// The edit that gives a map these hexagrams, and how many cells it changes.
    pub fn onto(&self, map: &Map) -> Result<(Edit, usize), String> {
        let [own, other] = [self.area, map.grid.area()].map(|area| format!("{} × {}", area.width(), area.depth()));
        if own != other {
            return Err(format!("it has {own} tiles and the map {other} cells; resize one of them"));
        }
        let old = &map.painting.hexagrams;
        let changed = self.area.cells().filter(|&cell| old.get(cell) != self.hexagrams.get(cell)).count();
        Ok((Edit::new("Import from Tiled", shaping::ground::replace_hexagrams(map, &self.hexagrams)), changed))
    }
}

fn sized(width: u32, height: u32) -> Result<Rect, String> {
    if [width, height].iter().all(|side| (1..=LONGEST_SIDE as u32).contains(side)) {
        Ok(Rect::sized(width as i32, height as i32))
    } else {
        Err(format!("it has {width} × {height} tiles, and a side must be from 1 to {LONGEST_SIDE}"))
    }
}

fn find_layers<'a>(layers: &'a [Layer<'a>], found: &mut Vec<&'a Layer<'a>>) {
    for layer in layers {
        if layer.name.trim().eq_ignore_ascii_case(LAYER) && (layer.data.is_some() || layer.chunks.is_some()) {
            found.push(layer);
        }
        find_layers(&layer.layers, found);
    }
}

fn strip_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

impl Tileset {
    /// The name that is embedded in the map, or else the one in the tileset's own JSON or XML file.
    fn read_name(&self, map_path: &Path, files: &dyn FileSource) -> Result<String, String> {
        const MAX_FILE_BYTES: usize = 16 << 20;
        let Some(source) = &self.source else { return Ok(self.name.clone().unwrap_or_default()) };
        let path = beside(map_path, source);
        let bytes = read_within(files, &path, MAX_FILE_BYTES).map_err(|error| error.to_string())?;
        let text = String::from_utf8_lossy(strip_byte_order_mark(&bytes));
        let name = if text.trim_start().starts_with('<') {
            let document = roxmltree::Document::parse(&text).map_err(|error| error.to_string());
            document.map(|document| document.root_element().attribute("name").map(str::to_owned))
        } else {
            let json = serde_json::from_str::<serde_json::Value>(&text).map_err(|error| error.to_string());
            json.map(|json| json["name"].as_str().map(str::to_owned))
        };
        name.map(Option::unwrap_or_default).map_err(|cause| format!("{}: {cause}", path.display()))
    }
}

impl TiledMap<'_> {
    /// The number that hexagram 1 has in the layers. Any other tileset numbers its tiles in its own way.
    fn find_first_tile(&self, path: &Path, files: &dyn FileSource) -> Result<u32, String> {
        let is_ours = |name: &str| name.trim().eq_ignore_ascii_case(TILESET);
        let has_our_stem =
            |source: &str| Path::new(source).file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(TILESET));
        let mut found = Vec::new();
        for tileset in &self.tilesets {
            match tileset.read_name(path, files) {
                Ok(name) if is_ours(&name) => return Ok(tileset.firstgid),
                Ok(name) => found.push(format!("\"{name}\"")),
                Err(_) if tileset.source.as_deref().is_some_and(has_our_stem) => return Ok(tileset.firstgid),
                Err(cause) => found.push(format!("one that cannot be read ({cause})")),
            }
        }
        let found = if found.is_empty() { "none".to_owned() } else { listed(found) };
        Err(format!(
            "none of its tilesets is called \"{TILESET}\", so its tiles are not hexagrams: it has {found}. If you have renamed the exported tileset, give it that name again"
        ))
    }
}

impl Chunk<'_> {
    fn tiles(&self, compression: &str) -> Result<Vec<u32>, String> {
        let count = self.width as usize * self.height as usize;
        let fault =
            |cause: &dyn std::fmt::Display| format!("the tiles of the layer \"{LAYER}\" cannot be read: {cause}");
        let tiles: Vec<u32> = match serde_json::from_str::<String>(self.data.get()) {
            Err(_) => serde_json::from_str(self.data.get()).map_err(|error| fault(&error))?,
            Ok(text) => {
                let packed = base64::prelude::BASE64_STANDARD.decode(text.trim()).map_err(|error| fault(&error))?;
                let reader: Box<dyn Read> = match compression {
                    "" => Box::new(&packed[..]),
                    "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                    "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                    other => {
                        return Err(fault(&format!(
                            "they are packed with {other}. In Tiled's map properties, choose CSV or zlib"
                        )));
                    }
                };
                let mut bytes = Vec::new();
                reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|error| fault(&error))?;
                bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
            }
        };
        if tiles.len() == count { Ok(tiles) } else { Err(fault(&format!("there must be {count} of them"))) }
    }
}
