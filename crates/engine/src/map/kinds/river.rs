//! Running water, along a line or round a ring.

use std::sync::Arc;

use serde_json::{Value, json};

use super::ford;
use crate::grid::{MapGrid, Motion, OnMap, Point};
use crate::map::catalog::Catalog;
use crate::map::fields::{CALM, END, Field, START, WATER_LEVEL, WAYPOINTS, X, Z, fields};
use crate::map::{
    Element, ElementData, ElementValidator, Entry, Handle, HandleDrag, HandleStyle, Kind, Map, MapLayer, Outline,
    Snippet, middle_of, schema,
};
use crate::terrain::{Feature, River};

fields! {
    LIST = "rivers", "Rivers", Elements, "Running water.";
    WIDTH = "width", "Width", Number(Size, Some(2.0)), "Of the channel; the margin blocks a little more.";
    SHAPE = "shape", "Shape", Text, "\"ring\" makes a moat.";
    RADIUS = "radius", "Radius", Number(Reach, None), "Of a ring, from west to east.";
    RADIUS_Z = "radius_z", "Radius north-south", Number(Reach, None), "Of a ring; the same as its radius if absent.";
    FORD = "ford", "Wadable", SwitchOr(ford::PROFILE), "Whether all of it is a ford.";
    SEGMENTS = "segments", "Segments", Number(Whole, Some(48.0)), "Straight stretches in a ring, from 12 to 256.";
}

pub const KIND: &Kind = &Kind {
    fields: &[START, END, WAYPOINTS, SHAPE, X, Z, RADIUS, RADIUS_Z, SEGMENTS, WIDTH, WATER_LEVEL, FORD, CALM],
    pick_order: 4,
    validate,
    constraints,
    ..Kind::new("river", LIST, MapLayer::Water, read)
};

const RING: &str = "ring";

/// `width` is in cells.
pub fn new(course: &[Point], width: f64, grid: MapGrid) -> Snippet {
    Snippet::blank(KIND).with_number(WIDTH, width * grid.tile).along(course, grid)
}

/// `radius` and `width` are in cells.
pub fn new_ring(centre: Point, radius: f64, width: f64, grid: MapGrid) -> Snippet {
    let ring = Snippet::blank(KIND).with(SHAPE, RING).at(centre, grid);
    ring.with_number(RADIUS, radius / grid.position_unit()).with_number(WIDTH, width * grid.tile)
}

fn is_ring(entry: Entry) -> bool {
    SHAPE.text(entry.node).eq_ignore_ascii_case(RING)
}

/// In the unit of positions.
fn radii(entry: Entry) -> Option<Point> {
    let radius = RADIUS.positive(entry.node)?;
    Some(Point::new(radius, RADIUS_Z.given(entry.node).unwrap_or(radius))).filter(|radii| radii.y > 0.0)
}

fn ring(entry: Entry) -> Option<Vec<Point>> {
    let radii = radii(entry)?;
    let segments = SEGMENTS.possible(entry.node)?.clamp(12.0, 256.0) as u32;
    let vertex = |step: u32| {
        let way = Point::towards(360.0 * f64::from(step % segments) / f64::from(segments));
        entry.grid.in_cells(entry.written() + way * radii)
    };
    Some(entry.without_repeats((0..=segments).map(vertex).collect()))
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    Some(Arc::new(River {
        course: if is_ring(entry) { ring(entry)? } else { entry.course()? },
        width: WIDTH.number(entry.node).max(0.0),
        level: WATER_LEVEL.given(entry.node),
        is_ring: is_ring(entry),
        ford_depth: entry.node.get(FORD.key).filter(|_| FORD.is_on(entry.node)).map(ford::depth),
    }))
}

fn validate(validator: &mut ElementValidator) {
    if !is_ring(validator.entry) {
        validator.require_course();
    } else if radii(validator.entry).is_none() {
        validator.report_missing(if RADIUS.positive(validator.entry.node).is_some() { RADIUS_Z } else { RADIUS });
    }
}

fn constraints(_: &Catalog) -> Value {
    let positive = json!({"type": "number", "exclusiveMinimum": 0});
    let ring =
        json!({"required": [RADIUS.key], "properties": {RADIUS.key: positive, RADIUS_Z.key: {"exclusiveMinimum": 0}}});
    json!({"if": schema::has_word(SHAPE, [RING]), "then": ring, "else": schema::require_course()})
}

impl ElementData for River {
    fn outline(&self, _: &Element, map: &Map) -> Outline {
        Outline::Line { points: self.course.clone(), width: self.width / map.grid.tile }
    }

    fn middle(&self) -> Option<Point> {
        (!self.is_ring).then(|| middle_of(&self.course))
    }

    fn course(&self) -> Option<Vec<Point>> {
        (!self.is_ring).then(|| self.course.clone())
    }

    fn feature(&self) -> Option<Feature<'_>> {
        Some(Feature::River(self))
    }

    fn reorient(&self, snippet: &mut Snippet, motion: Motion) {
        if self.is_ring && snippet.number(RADIUS_Z).is_some() {
            snippet.swap_sides([RADIUS, RADIUS_Z], motion);
        }
    }

    fn handles(&self, element: &Element, map: &Map, _: f64) -> Vec<Handle> {
        if self.is_ring {
            vec![Handle::of_field(RADIUS, HandleStyle::Size, self.course[0])]
        } else {
            Handle::along_course(element, map)
        }
    }

    fn drag(&self, element: &Element, map: &Map, drag: &HandleDrag, snippet: &mut Snippet) {
        let growth = drag.set_radius(element.centre, snippet, map.grid);
        if let Some(radius) = snippet.number(RADIUS_Z) {
            snippet.set_hundredths(RADIUS_Z, radius * growth);
        }
    }

    fn uses(&self, field: Field) -> bool {
        match field {
            SHAPE => false,
            X | Z | RADIUS | RADIUS_Z | SEGMENTS => self.is_ring,
            WAYPOINTS => !self.is_ring,
            _ => true,
        }
    }

    fn assumed(&self, field: Field, element: &Element, map: &Map) -> Option<f64> {
        RADIUS.given(map.source.root().find(&element.path)?).filter(|_| field == RADIUS_Z)
    }
}
