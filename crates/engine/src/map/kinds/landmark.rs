//! A destination for roads. The game's scripts build a scene there; the game reads only its id and position.

use super::marker::Marker;
use crate::map::fields::{ID, X, Z, fields};
use crate::map::{Kind, MapLayer};

fields! {
    LIST = "landmarks", "Landmarks", Elements, "Destinations for roads.";
}

pub const KIND: &Kind = &Kind {
    fields: &[ID, X, Z],
    pick_order: 3,
    ..Kind::new("landmark", LIST, MapLayer::Markers, |entry| Some(Marker::read(entry)))
};
