//! A field of crops. It is scenery, and blocks nothing.

use super::marker::Marker;
use crate::map::fields::{ID, ROTATION, X, Z, fields};
use crate::map::{Kind, MapLayer};

fields! {
    LIST = "farmland", "Farmland", Elements, "Fields of crops. The game draws the first 16.";
    WIDTH = "width", "Width", Number(Reach, Some(40.0)), "From west to east, before rotation.";
    DEPTH = "depth", "Depth", Number(Reach, Some(40.0)), "From north to south, before rotation.";
}

pub const KIND: &Kind = &Kind {
    fields: &[ID, X, Z, WIDTH, DEPTH, ROTATION],
    pick_order: 3,
    ..Kind::new("farmland", LIST, MapLayer::Markers, |entry| Some(Marker::read(entry)))
};
