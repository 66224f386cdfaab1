//! The plan from which the game's scripts lay out a town. The game itself does not read it.

use std::sync::Arc;

use serde_json::{Value, json};

use super::marker::Marker;
use crate::grid::{Motion, Point};
use crate::map::fields::{X, Z, fields};
use crate::map::text::number;
use crate::map::{Kind, MapLayer, Snippet};

fields! {
    LIST = "settlements", "Settlements", Elements, "Plans of towns, for the game's scripts.";
    PLAN_OPTIONS = "plan_options", "Plan", Object(&[BARRACKS, MARKET, TEMPLE, GATES, PATH, SIZE, INNER, CAMP, OFFSET]), "The layout of the town.";
    BARRACKS = "barracks", "Barracks", Pair, "Where it stands.";
    MARKET = "market", "Market", Pair, "Where it stands.";
    TEMPLE = "temple", "Temple", Pair, "Where it stands.";
    GATES = "gates", "Gates", Pairs, "Where they stand.";
    PATH = "path", "Path", Pairs, "The line of a curtain wall.";
    SIZE = "size", "Size", Lengths, "Half the sides of the outer wall.";
    INNER = "inner", "Inner size", Lengths, "Half the sides of the inner wall.";
    CAMP = "camp", "Camp size", Lengths, "Half the sides of the camp.";
    OFFSET = "offset", "Offset", Lengths, "Between the two halves of a twin town.";
}

pub const KIND: &Kind = &Kind {
    fields: &[X, Z],
    carried: &[PLAN_OPTIONS],
    pick_order: 3,
    ..Kind::new("settlement", LIST, MapLayer::Markers, |entry| {
        let mut marker = Marker::from_entry(entry, entry.centre());
        marker.reorient_kind_fields = reorient_plan;
        Some(Arc::new(marker))
    })
};

/// The scripts lay walls along the axes, so a size can follow only quarter turns.
fn reorient_plan(snippet: &mut Snippet, motion: Motion) {
    let Some(plan) = snippet.json.get_mut(PLAN_OPTIONS.key) else { return };
    for field in [SIZE, INNER, CAMP].into_iter().filter(|_| motion.swaps_axes()) {
        if let Some(Value::Array(sides)) = plan.get_mut(field.key)
            && sides.len() >= 2
        {
            sides.swap(0, 1);
        }
    }
    if let Some(offset) = plan.get_mut(OFFSET.key)
        && let Some((x, z)) = offset[0].as_f64().zip(offset[1].as_f64())
    {
        let rotated = motion.point(Point::new(x, z)) - motion.point(Point::ZERO);
        *offset = json!([number(rotated.x), number(rotated.y)]);
    }
}
