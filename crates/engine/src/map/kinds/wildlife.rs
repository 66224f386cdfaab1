//! Where one kind of animal appears. These are in lists within `wildlife`, and not in one of the root's own.

use std::sync::Arc;

use super::marker;
use crate::grid::{MapGrid, Point};
use crate::map::fields::{X, Z, fields};
use crate::map::text::{JsonPath, Step};
use crate::map::{
    Element, ElementData, Entry, Frame, Handle, HandleDrag, Kind, Map, MapLayer, Outline, Snippet, Symbol, ZoneLook,
    settings,
};

fields! {
    RADIUS = "radius", "Radius", Number(Reach, None), "Within which the animals appear.";
}

pub const KIND: &Kind = &Kind {
    fields: &[X, Z, RADIUS],
    pick_order: 3,
    ..Kind::new("wildlife range", marker::LIST, MapLayer::Markers, read)
};
pub const ANIMALS: &[&str] = &["sheep", "wolves", "birds", "monkeys"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WildlifeRange {
    centre: Point,
    /// In cells.
    radius: f64,
}

/// `radius` is in cells.
pub fn new(animals: &str, centre: Point, radius: f64, grid: MapGrid) -> Snippet {
    let range = Snippet::blank(KIND).at(centre, grid).with_number(RADIUS, radius / grid.position_unit());
    Snippet { list: JsonPath::of(settings::WILDLIFE).key(animals.to_owned()).key(settings::RANGES), ..range }
}

pub(in crate::map) fn is_range(path: &JsonPath) -> bool {
    path.starts_with(&JsonPath::of(settings::WILDLIFE))
}

pub(in crate::map) fn name(path: &JsonPath) -> String {
    match path.steps() {
        [_, Step::Key(animals), ..] => format!("range of {animals}"),
        _ => KIND.noun.to_owned(),
    }
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    let radius = RADIUS.possible(entry.node).unwrap_or(0.0) * entry.grid.position_unit();
    Some(Arc::new(WildlifeRange { centre: entry.centre(), radius }))
}

impl ElementData for WildlifeRange {
    fn outline(&self, _: &Element, _: &Map) -> Outline {
        Outline::Ellipse(Frame::circle(self.centre, self.radius.max(1.0)))
    }

    fn is_at(&self, _: &Element, _: &Map, point: Point, reach: f64) -> bool {
        Frame::circle(self.centre, self.radius).is_at_centre_or_edge(point, reach)
    }

    fn symbols(&self, _: MapGrid) -> Vec<Symbol> {
        vec![Symbol::Zone { centre: self.centre, radius: self.radius, look: ZoneLook::Wildlife }]
    }

    fn handles(&self, _: &Element, _: &Map, _: f64) -> Vec<Handle> {
        vec![Handle::of_radius(RADIUS, self.centre, self.radius.max(1.0))]
    }

    fn drag(&self, _: &Element, map: &Map, drag: &HandleDrag, snippet: &mut Snippet) {
        drag.set_radius(self.centre, snippet, map.grid);
    }
}
