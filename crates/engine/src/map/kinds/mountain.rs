//! High ground that nobody crosses.

use std::sync::Arc;

use crate::grid::{MapGrid, Point};
use crate::map::fields::{DEPTH, PEAK, RADIUS, ROTATION, TERRAIN, TERRAIN_TYPE, WIDTH, X, Z};
use crate::map::{Element, ElementData, Entry, Frame, Handle, HandleDrag, Kind, Map, MapLayer, Outline, Snippet};
use crate::terrain::{Feature, Massif, Mountain, Peaks, Scale};

pub const KIND: &Kind = &Kind {
    only_type: Some("mountain"),
    is_default: false,
    fields: &[TERRAIN_TYPE, X, Z, WIDTH, DEPTH, RADIUS, ROTATION, PEAK],
    pick_order: 6,
    ..Kind::new("mountain", TERRAIN, MapLayer::Terrain, read)
};

/// `size` is in cells.
pub fn new(centre: Point, size: Point, height: f64, grid: MapGrid) -> Snippet {
    Snippet::blank(KIND).at(centre, grid).sized(size, grid).with_number(PEAK, height)
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    Some(Arc::new(Mountain { footprint: entry.footprint(), height: PEAK.number(entry.node) }))
}

fn frame(mountain: &Mountain, map: &Map) -> Frame {
    let peaks = map.peaks.get_or_init(|| Peaks::at(map.all::<Mountain>().map(|(_, own)| own.footprint.centre)));
    let massif = Massif::of(mountain, peaks, map.grid);
    Frame { centre: massif.centre, half_size: massif.half_axes, turn: massif.turn }
}

impl ElementData for Mountain {
    fn outline(&self, _: &Element, map: &Map) -> Outline {
        Outline::Ellipse(frame(self, map))
    }

    fn feature(&self) -> Option<Feature<'_>> {
        Some(Feature::Mountain(self))
    }

    fn handles(&self, _: &Element, map: &Map, gap: f64) -> Vec<Handle> {
        frame(self, map).size_and_rotation_handles(gap)
    }

    fn drag(&self, _: &Element, map: &Map, drag: &HandleDrag, snippet: &mut Snippet) {
        frame(self, map).resize(drag, snippet, map.grid);
    }

    fn built_height(&self, grid: MapGrid) -> Option<f64> {
        Some(self.height * Scale::of(grid).mountain_height)
    }
}
