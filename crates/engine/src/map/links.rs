//! The files that a map names, relative to itself.

use serde_json::json;

use super::fields::{BYTE_ORDER, CATALOG, Field, HEIGHT_FILE, HEIGHT_RANGE, HEIGHTMAP, PALETTE, PATHER};
use super::text::{Change, JsonPath, Node, number};
use crate::map::fields::HEIGHT_SIZE;
use crate::terrain::RawLayout;

/// The files of ours that a map names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Links {
    pub pather: Option<String>,
    pub palette: Option<String>,
    pub catalog: Option<String>,
    pub heightmap: Option<HeightmapLink>,
}

/// The map's `heightmap`.
#[derive(Clone, Debug, PartialEq)]
pub struct HeightmapLink {
    pub file: String,
    /// In world units: the heights of black and of white.
    pub range: [f64; 2],
    pub layout: RawLayout,
}

impl Links {
    /// Where in a map each is named.
    pub fn paths() -> [JsonPath; 4] {
        [JsonPath::of(PATHER), JsonPath::of(PALETTE), JsonPath::of(CATALOG), JsonPath::of(HEIGHTMAP).key(HEIGHT_FILE)]
    }

    pub fn raw_layout(&self) -> RawLayout {
        self.heightmap.as_ref().map(|link| link.layout).unwrap_or_default()
    }

    pub(super) fn read(root: &Node) -> Self {
        let name = |field: Field, object: &Node| Some(field.text(object).to_owned()).filter(|name| !name.is_empty());
        let heightmap = || {
            let object = root.get(HEIGHTMAP.key)?;
            let range = HeightmapLink::range_in(object).unwrap_or_default();
            let side = |index: usize| Some(HEIGHT_SIZE.items(object).get(index)?.number()? as u32);
            let size = side(0).zip(side(1)).map(Into::into);
            let layout = RawLayout { size, byte_order: BYTE_ORDER.text(object).parse().ok() };
            Some(HeightmapLink { file: name(HEIGHT_FILE, object)?, range, layout })
        };
        Self {
            pather: name(PATHER, root),
            palette: name(PALETTE, root),
            catalog: name(CATALOG, root),
            heightmap: heightmap(),
        }
    }
}

impl HeightmapLink {
    /// In world units, up or down.
    pub const TALLEST: f64 = 1e4;

    pub(super) fn range_in(object: &Node) -> Option<[f64; 2]> {
        object.get(HEIGHT_RANGE.key)?.numbers().filter(|ends| ends.iter().all(|end| end.abs() <= Self::TALLEST))
    }

    pub fn written(&self) -> Change {
        let mut keys = json!({HEIGHT_FILE.key: self.file, HEIGHT_RANGE.key: self.range.map(number)});
        if let Some(size) = self.layout.size {
            keys[HEIGHT_SIZE.key] = json!(size);
        }
        if let Some(byte_order) = self.layout.byte_order {
            keys[BYTE_ORDER.key] = <&str>::from(byte_order).into();
        }
        Change::Set(JsonPath::of(HEIGHTMAP), keys)
    }
}
