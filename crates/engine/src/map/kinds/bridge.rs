//! A deck over a river.

use std::sync::Arc;

use crate::grid::{MapGrid, Point, Segment};
use crate::map::fields::{END, START, fields};
use crate::map::{Element, ElementData, Entry, Handle, Kind, Map, MapLayer, Outline, Snippet};
use crate::terrain::{Bridge, Feature};

fields! {
    LIST = "bridges", "Bridges", Elements, "Each is refitted to the river that it crosses.";
    WIDTH = "width", "Width", Number(Size, Some(8.0)), "Of the deck; the game makes it at least 8.";
    HEIGHT = "height", "Height", Number(Level, Some(0.5)), "Of the deck's arch.";
}

pub const KIND: &Kind = &Kind {
    fields: &[START, END, WIDTH, HEIGHT],
    pick_order: 2,
    required: &[START, END],
    ..Kind::new("bridge", LIST, MapLayer::Water, read)
};

pub fn new(span: Segment, grid: MapGrid) -> Snippet {
    Snippet::blank(KIND).with_number(WIDTH, WIDTH.default()).between(span, grid)
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    Some(Arc::new(Bridge { span: entry.span()?, width: WIDTH.number(entry.node).max(WIDTH.default()) }))
}

impl ElementData for Bridge {
    fn outline(&self, _: &Element, map: &Map) -> Outline {
        Outline::Line { points: vec![self.span.start, self.span.end], width: self.width / map.grid.tile }
    }

    fn middle(&self) -> Option<Point> {
        Some(self.span.at(0.5))
    }

    fn feature(&self) -> Option<Feature<'_>> {
        Some(Feature::Bridge(self))
    }

    fn handles(&self, _: &Element, _: &Map, _: f64) -> Vec<Handle> {
        Handle::at_ends(self.span).into()
    }
}
