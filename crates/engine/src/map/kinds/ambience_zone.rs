//! A circle or a polygon in which the game plays a background sound.

use std::sync::Arc;

use super::marker::Marker;
use crate::grid::Point;
use crate::map::fields::{ID, X, Z, fields};
use crate::map::{ElementData, Entry, Kind, MapLayer};

fields! {
    LIST = "ambience_zones", "Ambience zones", Elements, "Areas with a background sound of their own.";
    BED = "bed", "Sound", Text, "The id of the sound. The game skips a zone without one.";
    NIGHT_BED = "night_bed", "Night sound", Text, "Replaces it at night.";
    RADIUS = "radius", "Radius", Number(Reach, Some(25.0)), "Of a zone that has no polygon.";
    FADE = "fade", "Fade", Number(Reach, Some(10.0)), "The distance over which the sound fades out.";
    POLYGON = "polygon", "Polygon", Pairs, "Three or more corners, in place of a circle.";
}

pub const KIND: &Kind = &Kind {
    fields: &[ID, BED, NIGHT_BED, X, Z, RADIUS, FADE, POLYGON],
    pick_order: 3,
    ..Kind::new("ambience zone", LIST, MapLayer::Markers, read)
};

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    let corners: Vec<Point> = POLYGON.items(entry.node).iter().filter_map(|node| entry.pair(node)).collect();
    let centre = if corners.len() >= 3 { corners.iter().sum::<Point>() / corners.len() as f64 } else { entry.centre() };
    Some(Arc::new(Marker::from_entry(entry, centre)))
}
