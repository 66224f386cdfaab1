//! A scene from which the game's scripts place props, at a point or along a line. The game itself does not read it.

use std::sync::Arc;

use super::marker::{Marker, RADIUS};
use crate::grid::Motion;
use crate::map::fields::{Field, X, Z, fields};
use crate::map::{ElementData, Entry, Kind, MapLayer, Snippet};

fields! {
    LIST = "dressing", "Dressing", Elements, "Scenes of props, for the game's scripts.";
    FROM = "from", "From", Pair, "Where a line begins.";
    TO = "to", "To", Pair, "Where it ends.";
    SIDES = "sides", "Sides", Text, "Of a line: left, right or both.";
    SPACING = "spacing", "Spacing", Number(Reach, None), "Between two props.";
    WIDTH = "width", "Width", Number(Reach, None), "Of the scene.";
    DEPTH = "depth", "Depth", Number(Reach, None), "Of the scene.";
}

pub const KIND: &Kind = &Kind {
    fields: &[X, Z],
    carried: &[FROM, TO, RADIUS, SPACING, WIDTH, DEPTH],
    pick_order: 3,
    ..Kind::new("dressing", LIST, MapLayer::Markers, read)
};

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    let read_end = |field: Field| entry.pair(entry.node.get(field.key)?);
    let line_middle = || Some(read_end(FROM)?.midpoint(read_end(TO)?));
    let mut marker = Marker::from_entry(entry, entry.given_centre().or_else(line_middle)?);
    marker.reorient_kind_fields = mirror_sides;
    Some(Arc::new(marker))
}

fn mirror_sides(snippet: &mut Snippet, motion: Motion) {
    match snippet.json[SIDES.key].as_str().filter(|_| motion.flips()) {
        Some("left") => snippet.set(SIDES, "right"),
        Some("right") => snippet.set(SIDES, "left"),
        _ => {}
    }
}
