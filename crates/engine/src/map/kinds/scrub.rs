//! A `terrain` entry of type `forest`, which stops nobody.

use std::sync::Arc;

use crate::grid::Motion;
use crate::map::fields::{DEPTH, RADIUS, TERRAIN, TERRAIN_TYPE, WIDTH, X, Z};
use crate::map::{Element, ElementData, Entry, Frame, Handle, HandleDrag, Kind, Map, MapLayer, Outline, Snippet};
use crate::terrain::{Feature, Footprint};

pub const KIND: &Kind = &Kind {
    only_type: Some("forest"),
    is_default: false,
    fields: &[TERRAIN_TYPE, X, Z, WIDTH, DEPTH, RADIUS],
    pick_order: 7,
    ..Kind::new("scrub", TERRAIN, MapLayer::Terrain, |entry| {
        ScrubPatch::read(entry, |footprint| Feature::Scrub(footprint))
    })
};

/// An ellipse of one cover, which the game does not turn.
#[derive(Debug)]
pub(super) struct ScrubPatch {
    footprint: Footprint,
    feature: fn(&Footprint) -> Feature,
}

impl ScrubPatch {
    pub(super) fn read(entry: Entry, feature: fn(&Footprint) -> Feature) -> Option<Arc<dyn ElementData>> {
        Some(Arc::new(Self { footprint: Footprint { rotation: 0.0, ..entry.footprint() }, feature }))
    }
}

impl ElementData for ScrubPatch {
    fn outline(&self, _: &Element, map: &Map) -> Outline {
        Outline::Ellipse(Frame::of_footprint(&self.footprint, map.grid))
    }

    fn feature(&self) -> Option<Feature<'_>> {
        Some((self.feature)(&self.footprint))
    }

    fn reorient(&self, snippet: &mut Snippet, motion: Motion) {
        snippet.swap_sides([WIDTH, DEPTH], motion);
    }

    fn handles(&self, _: &Element, map: &Map, gap: f64) -> Vec<Handle> {
        Frame::of_footprint(&self.footprint, map.grid).size_handles(gap).into()
    }

    fn drag(&self, _: &Element, map: &Map, drag: &HandleDrag, snippet: &mut Snippet) {
        Frame::of_footprint(&self.footprint, map.grid).resize(drag, snippet, map.grid);
    }
}
