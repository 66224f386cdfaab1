//! Ground brought to one height. It is also what the game makes of a `terrain` entry whose type it does not know.

use std::sync::Arc;

use serde_json::{Value, json};

use super::hill;
use crate::grid::{MapGrid, Point};
use crate::map::catalog::Catalog;
use crate::map::fields::{DEPTH, Field, RADIUS, ROTATION, TERRAIN, TERRAIN_TYPE, WIDTH, X, Z, fields};
use crate::map::names::nearest;
use crate::map::{
    Certainty, Element, ElementData, ElementValidator, Entry, Frame, Handle, HandleDrag, HandleStyle, Kind, Map,
    MapLayer, Outline, Snippet, schema,
};
use crate::terrain::{Feature, Flat};

fields! {
    HEIGHT = "height", "Height", Number(Level, Some(0.0)), "The height that the ground is brought to.";
    TAPER = "taper", "Taper", Number(Share, Some(0.2)), "The share of the radius over which it blends in.";
    RAISE = "raise", "Only raise", Switch, "Leaves higher ground as it is.";
    FARMLAND = "fields", "Farmland", Switch, "Keeps woods off it.";
}

pub const KIND: &Kind = &Kind {
    only_type: Some("flat"),
    fields: &[TERRAIN_TYPE, X, Z, WIDTH, DEPTH, RADIUS, ROTATION, HEIGHT, TAPER, RAISE, FARMLAND],
    constraints,
    pick_order: 7,
    validate,
    ..Kind::new("flat", TERRAIN, MapLayer::Terrain, read)
};

const OLD_TYPES: [&str; 3] = ["plain", "plains", "village"];

/// With one of these and no type, it was not meant to be a flat.
const SIGNS_OF_A_HILL: [Field; 2] = [hill::ENTRANCES, hill::SHAPE];

/// `size` is in cells.
pub fn new(centre: Point, size: Point, height: f64, taper: f64, grid: MapGrid) -> Snippet {
    Snippet::blank(KIND).at(centre, grid).sized(size, grid).with_number(HEIGHT, height).with_number(TAPER, taper)
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    Some(Arc::new(Flat {
        footprint: entry.footprint(),
        height: HEIGHT.number(entry.node),
        taper: TAPER.positive(entry.node).unwrap_or(TAPER.default()).clamp(0.01, 1.0),
        raise: RAISE.is_on(entry.node),
        fields: FARMLAND.is_on(entry.node),
    }))
}

fn validate(validator: &mut ElementValidator) {
    let name = validator.entry.type_name();
    let looks_like_hill = SIGNS_OF_A_HILL.iter().any(|field| validator.entry.node.get(field.key).is_some());
    if KIND.only_type == Some(&name) || name.is_empty() && !looks_like_hill {
        return;
    }
    let meant = if OLD_TYPES.contains(&&*name) {
        KIND.only_type.map(|flat| (flat, Certainty::Sure))
    } else {
        let hill = hill::KIND.only_type.filter(|_| looks_like_hill);
        nearest(&name, super::types_in(TERRAIN, validator.entry.catalog)).or(hill.map(|hill| (hill, Certainty::Guess)))
    };
    validator.report_unbuildable_name(TERRAIN_TYPE, "builds a flat", meant);
}

fn constraints(_: &Catalog) -> Value {
    json!({
        "properties": {TERRAIN_TYPE.key: {"pattern": schema::any_case(["flat", ""], "\\s*")}},
        "if": {"anyOf": SIGNS_OF_A_HILL.map(|field| json!({"required": [field.key]}))},
        "then": schema::has_word(TERRAIN_TYPE, ["flat"]),
    })
}

impl ElementData for Flat {
    fn outline(&self, _: &Element, map: &Map) -> Outline {
        Outline::Ellipse(Frame::of_footprint(&self.footprint, map.grid))
    }

    fn feature(&self) -> Option<Feature<'_>> {
        Some(Feature::Flat(self))
    }

    fn handles(&self, _: &Element, map: &Map, gap: f64) -> Vec<Handle> {
        let frame = Frame::of_footprint(&self.footprint, map.grid);
        let mut handles = frame.size_and_rotation_handles(gap);
        handles.push(Handle::of_field(TAPER, HandleStyle::Shape, frame.at(1.0 - self.taper, 0.0)));
        handles
    }

    fn drag(&self, _: &Element, map: &Map, drag: &HandleDrag, snippet: &mut Snippet) {
        let frame = Frame::of_footprint(&self.footprint, map.grid);
        if drag.field == TAPER {
            snippet.set_hundredths(TAPER, (1.0 - frame.local(drag.to).x / frame.half_size.x).clamp(0.01, 1.0));
        } else {
            frame.resize(drag, snippet, map.grid);
        }
    }
}
