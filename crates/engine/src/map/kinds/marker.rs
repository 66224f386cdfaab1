//! Anything else that has a position and does not shape movement. Markers are in many lists.

use std::sync::Arc;

use super::{hill, spawn};
use crate::grid::{Direction, MapGrid, Motion, OnMap, Point};
use crate::map::fields::{END, LARGEST_NUMBER, START, WAYPOINTS, X, Z, fields};
use crate::map::settings::{FOG_DEPTH, FOG_WIDTH, FOG_ZONES};
use crate::map::text::JsonPath;
use crate::map::{
    Element, ElementData, Entry, Handle, HandleDrag, Kind, Map, MapLayer, Outline, Snippet, Symbol, ZoneLook,
};

fields! {
    LIST = "markers", "Markers", Elements, "Where a marker goes when its own list is not known.";
    RADIUS = "radius", "Radius", Number(Reach, None), "Of a zone.";
    FACING = "facing", "Facing", Text, "Of a settlement or a landmark: north, east, south or west.";
}

pub const KIND: &Kind = &Kind {
    fields: &[X, Z],
    carried: &[RADIUS, START, END, WAYPOINTS, hill::ENTRANCES, hill::POINTS, spawn::PATROL],
    pick_order: 3,
    ..Kind::new("marker", LIST, MapLayer::Markers, |entry| Some(Marker::read(entry)))
};

#[derive(Debug)]
pub struct Marker {
    centre: Point,
    /// In cells.
    radius: Option<f64>,
    /// Rotates or mirrors the keys that only its kind has.
    pub(super) reorient_kind_fields: fn(&mut Snippet, Motion),
}

impl Marker {
    pub(in crate::map) fn read(entry: Entry) -> Arc<dyn ElementData> {
        Arc::new(Self::from_entry(entry, entry.centre()))
    }

    pub(super) fn from_entry(entry: Entry, centre: Point) -> Self {
        let radius = RADIUS.positive(entry.node).filter(|&radius| radius <= LARGEST_NUMBER);
        Self {
            centre,
            radius: radius.map(|radius| radius * entry.grid.position_unit()),
            reorient_kind_fields: |_, _| {},
        }
    }
}

impl ElementData for Marker {
    fn outline(&self, element: &Element, _: &Map) -> Outline {
        Outline::Dot(element.centre)
    }

    fn middle(&self) -> Option<Point> {
        Some(self.centre)
    }

    /// There are a great many, so they must not get in the way of picking what they stand on.
    fn is_at(&self, element: &Element, _: &Map, point: Point, reach: f64) -> bool {
        element.centre.distance(point) <= (reach / 2.0).max(0.5)
    }

    fn symbols(&self, _: MapGrid) -> Vec<Symbol> {
        let zone = self.radius.map(|radius| Symbol::Zone { centre: self.centre, radius, look: ZoneLook::Plain });
        zone.into_iter().chain([Symbol::Marker]).collect()
    }

    fn reorient(&self, snippet: &mut Snippet, motion: Motion) {
        let turned = |side: Direction| {
            let quarters = (motion.heading(side.vector().degrees()) / 90.0).round();
            Direction::SIDES[quarters.rem_euclid(4.0) as usize % 4]
        };
        let facing = snippet.json[FACING.key].as_str().unwrap_or_default();
        if let Some(side) = Direction::SIDES.into_iter().find(|side| facing.eq_ignore_ascii_case(side.name())) {
            snippet.set(FACING, turned(side).name());
        }
        if snippet.list == JsonPath::of(FOG_ZONES) {
            snippet.swap_sides([FOG_WIDTH, FOG_DEPTH], motion);
        }
        (self.reorient_kind_fields)(snippet, motion);
    }

    fn handles(&self, _: &Element, _: &Map, _: f64) -> Vec<Handle> {
        self.radius.map(|radius| Handle::of_radius(RADIUS, self.centre, radius)).into_iter().collect()
    }

    fn drag(&self, element: &Element, map: &Map, drag: &HandleDrag, snippet: &mut Snippet) {
        drag.set_radius(element.centre, snippet, map.grid);
    }
}
