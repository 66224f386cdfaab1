//! A way that clears woods.

use std::sync::Arc;

use crate::grid::{MapGrid, Point};
use crate::map::catalog::NameList;
use crate::map::fields::{END, START, WAYPOINTS, Words, fields};
use crate::map::{Element, ElementData, Entry, Handle, Kind, Map, MapLayer, Outline, Snippet, middle_of, schema};
use crate::terrain::{Feature, Road};

const STYLES: Words =
    Words::Catalog { list: NameList::RoadStyles, default: "default", fallback: "draws the default road" };

fields! {
    LIST = "roads", "Roads", Elements, "Ways through woods.";
    WIDTH = "width", "Width", Number(Size, Some(3.0)), "A road clears woods and opens nothing else.";
    STYLE = "style", "Style", Word(STYLES), "The surface of the road.";
}

pub const KIND: &Kind = &Kind {
    fields: &[START, END, WAYPOINTS, WIDTH, STYLE],
    pick_order: 4,
    validate: |validator| validator.require_course(),
    constraints: |_| schema::require_course(),
    ..Kind::new("road", LIST, MapLayer::Roads, read)
};

pub fn new(course: &[Point], grid: MapGrid) -> Snippet {
    Snippet::blank(KIND).with_number(WIDTH, WIDTH.default()).along(course, grid)
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    Some(Arc::new(Road { course: entry.course()?, width: WIDTH.number(entry.node).max(0.0) }))
}

impl ElementData for Road {
    fn outline(&self, _: &Element, map: &Map) -> Outline {
        Outline::Line { points: self.course.clone(), width: self.width / map.grid.tile }
    }

    fn middle(&self) -> Option<Point> {
        Some(middle_of(&self.course))
    }

    fn course(&self) -> Option<Vec<Point>> {
        Some(self.course.clone())
    }

    fn feature(&self) -> Option<Feature<'_>> {
        Some(Feature::Road(self))
    }

    fn handles(&self, element: &Element, map: &Map, _: f64) -> Vec<Handle> {
        Handle::along_course(element, map)
    }
}
