//! A `terrain` entry of type `river`: an ellipse of water at height 0.

use super::scrub::ScrubPatch;
use crate::map::fields::{DEPTH, RADIUS, TERRAIN, TERRAIN_TYPE, WIDTH, X, Z};
use crate::map::{Kind, MapLayer};
use crate::terrain::Feature;

pub const KIND: &Kind = &Kind {
    only_type: Some("river"),
    is_default: false,
    fields: &[TERRAIN_TYPE, X, Z, WIDTH, DEPTH, RADIUS],
    pick_order: 5,
    ..Kind::new("pond", TERRAIN, MapLayer::Terrain, |entry| {
        ScrubPatch::read(entry, |footprint| Feature::Pond(footprint))
    })
};
