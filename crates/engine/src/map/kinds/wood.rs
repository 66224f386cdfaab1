//! Trees that stop heavy troops.

use std::sync::Arc;

use crate::grid::{MapGrid, Point};
use crate::map::fields::{ID, X, Z, fields};
use crate::map::{
    Element, ElementData, Entry, Frame, Handle, HandleDrag, Kind, Map, MapLayer, OldList, Outline, Snippet,
};
use crate::terrain::{Feature, Wood, WoodOutline};

fields! {
    LIST = "forests", "Woods", Elements, "Woods, open to light troops only.";
    RADIUS = "radius", "Radius", Number(Reach, Some(8.0)), "Heavy troops cannot enter a wood.";
}

pub const KIND: &Kind = &Kind {
    fields: &[X, Z, RADIUS, ID],
    old_list: Some(OldList { key: "groves", is_refused: false }),
    pick_order: 5,
    ..Kind::new("wood", LIST, MapLayer::Woods, read)
};

/// `radius` is in cells.
pub fn new(centre: Point, radius: f64, grid: MapGrid) -> Snippet {
    Snippet::blank(KIND).at(centre, grid).with_number(RADIUS, radius / grid.position_unit())
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    let radius = Some(RADIUS.number(entry.node)).filter(|&radius| radius > 0.0)? * entry.grid.position_unit();
    Some(Arc::new(Wood { centre: entry.centre(), radius, written: entry.written() }))
}

impl ElementData for Wood {
    fn outline(&self, _: &Element, _: &Map) -> Outline {
        Outline::Ellipse(Frame::circle(self.centre, self.radius))
    }

    fn is_at(&self, _: &Element, _: &Map, point: Point, _: f64) -> bool {
        WoodOutline::of(self).contains(point)
    }

    fn feature(&self) -> Option<Feature<'_>> {
        Some(Feature::Wood(self))
    }

    fn handles(&self, _: &Element, _: &Map, _: f64) -> Vec<Handle> {
        vec![Handle::of_radius(RADIUS, self.centre, self.radius)]
    }

    fn drag(&self, _: &Element, map: &Map, drag: &HandleDrag, snippet: &mut Snippet) {
        drag.set_radius(self.centre, snippet, map.grid);
    }
}
