//! A `terrain` entry of type `lake`. It is a lake whose level always follows the ground.

use std::sync::Arc;

use super::lake;
use crate::map::fields::{DEPTH, RADIUS, ROTATION, TERRAIN, TERRAIN_TYPE, WIDTH, X, Z};
use crate::map::{Kind, MapLayer};

pub const KIND: &Kind = &Kind {
    only_type: Some("lake"),
    is_default: false,
    fields: &[TERRAIN_TYPE, X, Z, WIDTH, DEPTH, RADIUS, ROTATION],
    pick_order: 5,
    ..Kind::new("lake", TERRAIN, MapLayer::Terrain, |entry| Some(Arc::new(lake::filling(entry.footprint(), None))))
};
