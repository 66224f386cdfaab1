//! A stretch of a river that can be waded.

use std::sync::Arc;

use crate::grid::{MapGrid, Point};
use crate::map::fields::{ENABLED, END, Field, ID, POSITION, START, X, Z, fields};
use crate::map::text::{Json, Node};
use crate::map::{
    Element, ElementData, Entry, Frame, Handle, HandleDrag, HandleStyle, Kind, Map, MapLayer, Outline, Snippet, Symbol,
};
use crate::terrain::{Feature, Ford, Water};

fields! {
    LIST = "fords", "Fords", Elements, "Stretches of rivers that can be waded.";
    LENGTH = "length", "Length", Number(Size, None), "Along the river, from 4 to 80.";
    WIDTH = "width", "Width", Number(Size, Some(14.0)), "The length along the river, if no length is given.";
    DEPTH = "depth", "Depth", Number(Rise, Some(0.45)), "Of the water, from 0.15 to 0.8.";
    SPEED = "speed", "Speed", Number(Share, Some(0.55)), "The share of walking speed, from 0.2 to 1.";
    COLD = "cold", "Cold", Number(Share, Some(0.0)), "Counts only in combat.";
    EXPOSURE = "exposure", "Exposure", Number(Factor, Some(1.25)), "From 1 to 2. Counts only in combat.";
}

/// What a ford and a wadable river both have.
pub const PROFILE: &[Field] = &[DEPTH, SPEED, COLD, EXPOSURE, ENABLED];

pub const KIND: &Kind = &Kind {
    fields: &[POSITION, START, END, X, Z, LENGTH, WIDTH, DEPTH, SPEED, COLD, EXPOSURE, ENABLED, ID],
    pick_order: 2,
    ..Kind::new("ford", LIST, MapLayer::Water, read)
};

/// `length` is in cells.
pub fn new(centre: Point, length: f64, grid: MapGrid) -> Snippet {
    Snippet::blank(KIND).with(POSITION, grid.pair(centre)).with_number(LENGTH, length * grid.tile)
}

/// Of a ford's own object, or of what a river has under `ford`. One that is not enabled has the default.
pub(super) fn depth(profile: &Node) -> f64 {
    let is_disabled = profile.get(ENABLED.key).is_some_and(|node| matches!(node.json, Json::Bool(false)));
    if is_disabled { DEPTH.default() } else { DEPTH.number(profile).clamp(0.15, 0.8) }
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    let centre = entry.span().map(|span| span.at(0.5)).or(entry.spot(POSITION)).or(entry.given_centre())?;
    let length = LENGTH.given(entry.node).unwrap_or(WIDTH.number(entry.node)).clamp(4.0, 80.0);
    Some(Arc::new(Ford { centre, length, depth: depth(entry.node) }))
}

/// The box that it opens, if it is on a river.
fn frame(ford: &Ford, map: &Map) -> Option<Frame> {
    let shallows = Water::in_plan(&map.features(), map.grid).shallows(ford)?;
    Some(Frame { centre: ford.centre, half_size: shallows.half_size, turn: shallows.host.line.direction() })
}

impl ElementData for Ford {
    fn outline(&self, _: &Element, map: &Map) -> Outline {
        frame(self, map).map_or(Outline::Dot(self.centre), Outline::Box)
    }

    /// It is asked of every element at every move of the pointer, so it does without finding the river.
    fn is_at(&self, _: &Element, map: &Map, point: Point, reach: f64) -> bool {
        self.centre.distance(point) <= reach.max(self.length.min(8.0) / (2.0 * map.grid.tile))
    }

    fn middle(&self) -> Option<Point> {
        Some(self.centre)
    }

    fn feature(&self) -> Option<Feature<'_>> {
        Some(Feature::Ford(self))
    }

    fn symbols(&self, _: MapGrid) -> Vec<Symbol> {
        vec![Symbol::Ford]
    }

    fn handles(&self, _: &Element, map: &Map, _: f64) -> Vec<Handle> {
        let handle = |frame: Frame| Handle::of_field(LENGTH, HandleStyle::Size, frame.at(1.0, 0.0));
        frame(self, map).map(handle).into_iter().collect()
    }

    fn drag(&self, _: &Element, map: &Map, drag: &HandleDrag, snippet: &mut Snippet) {
        snippet.set_number(LENGTH, (2.0 * drag.to.distance(self.centre) * map.grid.tile).round().clamp(4.0, 80.0));
    }

    /// It is moved on the map, since its position may be written in three ways.
    fn uses(&self, field: Field) -> bool {
        !matches!(field, X | Z | WIDTH | ENABLED)
    }

    fn assumed(&self, field: Field, _: &Element, _: &Map) -> Option<f64> {
        (field == LENGTH).then_some(self.length)
    }
}
