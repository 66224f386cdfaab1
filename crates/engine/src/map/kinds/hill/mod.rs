//! A raised crown inside a blocked rim, which its entrances open.

mod handles;

use std::sync::Arc;

use serde_json::{Value, json};
use strum::VariantArray;

use crate::grid::{Cell, MapGrid, OnMap, Point, Rect};
use crate::map::catalog::Catalog;
use crate::map::fields::{DEPTH, Field, PEAK, RADIUS, ROTATION, TERRAIN, TERRAIN_TYPE, WIDTH, Words, X, Z, fields};
use crate::map::names::nearest;
use crate::map::text::Change;
use crate::map::{
    CellList, CellSet, Element, ElementData, ElementValidator, Entry, Frame, Handle, HandleDrag, JsonPath, Kind, Map,
    MapLayer, Outline, Snippet, schema,
};
use crate::terrain::hill::{Proportions, Spine};
use crate::terrain::{Body, Entrance, Feature, Hill, Scale, Shape};

const BLOB: &[&str] = &["blob", "ellipse", "round", "mound"];
const CORRIDOR: &[&str] = &["corridor", "ridge", "wall", "capsule"];
const ARC: &[&str] = &["arc", "boomerang", "crescent", "banana", "horseshoe"];
const ELBOW: &[&str] = &["elbow", "corner", "l", "chevron"];
const RING: &[&str] = &["ring", "crater", "atoll"];
const PATH: &[&str] = &["path", "polyline", "spline", "custom"];
const MASK: &[&str] = &["mask", "cells", "painted", "freeform"];

/// A path or a mask needs points or cells, which its own tool gives it.
const SHAPES: Words = Words::Unchecked {
    groups: &[BLOB, CORRIDOR, ARC, ELBOW, RING, PATH, MASK],
    offered: &[BLOB[0], CORRIDOR[0], ARC[0], ELBOW[0], RING[0]],
};

fields! {
    SHAPE = "shape", "Shape", Word(SHAPES), "The outline of the hill.";
    EXACT_HEIGHT = "exact_height", "Exact height", Switch, "Stops a large map from making a wide hill taller.";
    CROWN = "crown", "Crown", Number(Share, None), "The share of the hill that is its flat top, up to 0.9.";
    THICKNESS = "thickness", "Thickness", Number(Size, None), "From foot to foot across the band.";
    SWEEP = "arc", "Sweep", Number(Degrees, None), "The angle that an arc or ring covers, or that an elbow opens.";
    SWEEP_START = "arc_start", "Sweep start", Number(Degrees, None), "Where the sweep begins; centred on east if absent.";
    TAPER = "taper", "Taper", Number(Share, Some(0.0)), "How much thinner the ends of the band are.";
    POINTS = "points", "Points", Objects(&[X, Z]), "The spine of a path hill.";
    CELLS = "cells", "Cells", Cells, "The body of a mask hill.";
    ENTRANCES = "entrances", "Entrances", Objects(&[X, Z, ENTRANCE_RADIUS, ENTRANCE_WIDTH]), "Where ramps lead up.";
    ENTRANCE_RADIUS = "radius", "Radius", Number(Reach, None), "A wide entrance gives several ramps.";
    ENTRANCE_WIDTH = "width", "Width", Number(Reach, None), "Twice the radius, if no radius is given.";
}

#[rustfmt::skip]
pub const KIND: &Kind = &Kind {
    only_type: Some("hill"),
    is_default: false,
    fields: &[
        TERRAIN_TYPE, SHAPE, X, Z, WIDTH, DEPTH, RADIUS, ROTATION, PEAK, EXACT_HEIGHT, CROWN, THICKNESS, SWEEP,
        SWEEP_START, TAPER, POINTS, CELLS, ENTRANCES,
    ],
    pick_order: 6,
    validate,
    constraints,
    ..Kind::new("hill", TERRAIN, MapLayer::Terrain, read)
};

/// In cells. The game makes a ramp for every few cells of an entrance, so the work grows with its area.
const WIDEST_ENTRANCE: f64 = 100.0;

fn spellings(shape: Shape) -> &'static [&'static str] {
    match shape {
        Shape::Blob => BLOB,
        Shape::Corridor => CORRIDOR,
        Shape::Arc => ARC,
        Shape::Elbow => ELBOW,
        Shape::Ring => RING,
        Shape::Path => PATH,
        Shape::Mask => MASK,
    }
}

pub fn shape_name(shape: Shape) -> &'static str {
    spellings(shape)[0]
}

/// Any case will do, but the game does not trim a shape's name.
fn shape_named(name: &str) -> Option<Shape> {
    let is_spelt_so = |&shape: &Shape| spellings(shape).iter().any(|known| known.eq_ignore_ascii_case(name));
    Shape::VARIANTS.iter().copied().find(is_spelt_so)
}

impl Map {
    pub fn hills(&self) -> impl Iterator<Item = (&Element, &Hill)> + Clone {
        self.all()
    }
}

/// A band along `spine`, with no entrance yet. `thickness` is in cells.
pub fn new_path(spine: &[Point], thickness: f64, height: f64, grid: MapGrid) -> Snippet {
    let centre = Rect::around(spine.iter().copied(), 0.0).centre().map(f64::round);
    Snippet::blank(KIND)
        .with(SHAPE, shape_name(Shape::Path))
        .at(centre, grid)
        .with_number(THICKNESS, thickness * grid.tile)
        .with_number(PEAK, height)
        .with(POINTS, spine.iter().map(|&point| grid.position(point)).collect::<Value>())
}

/// A hill of exactly these cells, with no entrance yet.
pub fn new_mask(cells: &CellSet, height: f64, grid: MapGrid) -> Snippet {
    /// More than the game's own share, which would leave a painted hill with little top.
    const CROWN_SHARE: f64 = 0.75;
    let bounds = cells.bounds();
    Snippet::blank(KIND)
        .with(SHAPE, shape_name(Shape::Mask))
        .at(bounds.centre(), grid)
        .sized(Point::new(bounds.width().into(), bounds.depth().into()), grid)
        .with_number(PEAK, height)
        .with(EXACT_HEIGHT, true)
        .with_number(CROWN, CROWN_SHARE)
        .with(CELLS, CellList::of_mask(grid).write(cells))
}

pub fn entrance_path(hill: &Element, entrance: &Entrance) -> JsonPath {
    hill.path.key(ENTRANCES).index(entrance.index)
}

pub fn add_entrance(hill: &Element, cell: Cell, grid: MapGrid) -> Change {
    Change::Append(hill.path.key(ENTRANCES), grid.position(cell.centre()))
}

fn entrances(entry: Entry) -> impl Iterator<Item = Entrance> {
    entry.objects(ENTRANCES).map(|(index, entry)| Entrance {
        index,
        centre: entry.centre(),
        written: entry.written(),
        written_radius: ENTRANCE_RADIUS.given(entry.node).unwrap_or(ENTRANCE_WIDTH.number(entry.node) / 2.0),
    })
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    let node = entry.node;
    let body = Body {
        footprint: entry.footprint(),
        shape: shape_named(SHAPE.text(node)).unwrap_or(Shape::Blob),
        height: PEAK.number(node),
        exact_height: EXACT_HEIGHT.is_on(node),
        crown: CROWN.positive(node),
        thickness: THICKNESS.positive(node),
        arc: SWEEP.given(node),
        arc_start: SWEEP_START.given(node),
        taper: TAPER.number(node).clamp(0.0, 1.0),
        points: entry.objects(POINTS).map(|(_, point)| point.centre()).collect(),
        cells: CellList::of_mask(entry.grid).read(CELLS.items(node)),
    };
    Some(Arc::new(Hill { body, entrances: entrances(entry).collect() }))
}

fn validate(validator: &mut ElementValidator) {
    let entry = validator.entry;
    let name = SHAPE.text(entry.node);
    // An object in a list's place has been reported as that.
    let lacks = |field: Field, least: usize| {
        entry.node.get(field.key).is_none_or(|list| !list.is_object() && list.items().len() < least)
    };
    match shape_named(name) {
        None if !name.is_empty() => {
            validator.report_unbuildable_name(SHAPE, "builds a mound", nearest(name, SHAPES.list_all(entry.catalog)))
        }
        Some(Shape::Mask) if lacks(CELLS, 1) => {
            validator.report_empty("is a mask with no cells, so the game builds a mound")
        }
        Some(Shape::Path) if lacks(POINTS, 2) => {
            validator.report_empty("is a path with fewer than two points, so the game builds a mound");
        }
        _ => {}
    }
    let is_too_wide = |entrance: &Entrance| entrance.written_radius * entry.grid.position_unit() > WIDEST_ENTRANCE;
    if let Some(entrance) = entrances(entry).find(is_too_wide) {
        let problem = format!("has a radius beyond the limit of {WIDEST_ENTRANCE} cells, so its hill is left out");
        validator.leave_out(validator.path.key(ENTRANCES).index(entrance.index), &problem);
    }
}

fn constraints(catalog: &Catalog) -> Value {
    let needs = |spellings: &[&'static str], field: Field, least: usize| {
        let enough = json!({"required": [field.key], "properties": {field.key: {"type": "array", "minItems": least}}});
        json!({"if": schema::has_word(SHAPE, spellings.iter().copied()), "then": enough})
    };
    let is_known = json!({"properties": {SHAPE.key: {"pattern": schema::any_case(SHAPES.list_all(catalog).into_iter().chain([""]), "")}}});
    json!({"allOf": [is_known, needs(MASK, CELLS, 1), needs(PATH, POINTS, 2)]})
}

fn frame(hill: &Hill, grid: MapGrid) -> Frame {
    let size = Proportions::of(&hill.body, grid);
    Frame { centre: size.centre, half_size: size.half_extents, turn: size.turn }
}

fn spine(hill: &Hill, grid: MapGrid) -> Spine {
    Spine::of(&hill.body, &Proportions::of(&hill.body, grid), grid)
}

impl ElementData for Hill {
    fn outline(&self, _: &Element, map: &Map) -> Outline {
        Outline::Raised(frame(self, map.grid))
    }

    fn name(&self) -> Option<String> {
        (self.body.shape != Shape::Blob).then(|| format!("{} hill", shape_name(self.body.shape)))
    }

    fn feature(&self) -> Option<Feature<'_>> {
        Some(Feature::Hill(self))
    }

    fn handles(&self, _: &Element, map: &Map, gap: f64) -> Vec<Handle> {
        handles::of(self, map.grid, gap)
    }

    fn drag(&self, _: &Element, map: &Map, drag: &HandleDrag, snippet: &mut Snippet) {
        handles::drag(self, drag, snippet, map.grid);
    }

    fn cells(&self) -> Option<(Field, &CellSet)> {
        (!self.body.cells.is_empty()).then_some((CELLS, &self.body.cells))
    }

    /// The game turns neither a path's points nor a mask's cells.
    fn turns_by_rotation(&self) -> bool {
        !matches!(self.body.shape, Shape::Path | Shape::Mask)
    }

    fn flip(&self, snippet: &mut Snippet, grid: MapGrid) {
        let body = &self.body;
        match body.shape {
            Shape::Arc | Shape::Ring if body.arc_start.is_some() => {
                let spine = spine(self, grid);
                snippet.set_number(SWEEP_START, -(spine.sweep_start + spine.sweep));
            }
            // The mirror image of an elbow is an elbow with its arms swapped, about the same corner.
            Shape::Elbow => {
                let Spine { inner, sweep, .. } = spine(self, grid);
                let heading = body.footprint.rotation + sweep;
                let corner = Proportions::of(body, grid).on_map(inner * -1.0);
                let written = grid.written(corner - inner.perp().rotate(Point::towards(heading)));
                let sides = body.footprint.size();
                for (field, value) in
                    [(X, written.x), (Z, written.y), (WIDTH, sides.y), (DEPTH, sides.x), (ROTATION, heading)]
                {
                    snippet.set_number(field, value);
                }
            }
            _ => {}
        }
    }

    fn uses(&self, field: Field) -> bool {
        let shape = self.body.shape;
        match field {
            ROTATION => self.turns_by_rotation(),
            THICKNESS | TAPER => !matches!(shape, Shape::Blob | Shape::Mask),
            SWEEP => matches!(shape, Shape::Arc | Shape::Ring | Shape::Elbow),
            SWEEP_START => matches!(shape, Shape::Arc | Shape::Ring),
            POINTS => shape == Shape::Path,
            _ => true,
        }
    }

    fn assumed(&self, field: Field, _: &Element, map: &Map) -> Option<f64> {
        match field {
            CROWN => Some(Scale::of(map.grid).crown_share),
            THICKNESS => Some(2.0 * spine(self, map.grid).half_thickness * map.grid.tile),
            SWEEP => Some(spine(self, map.grid).sweep),
            SWEEP_START => Some(spine(self, map.grid).sweep_start),
            _ => None,
        }
    }

    fn built_height(&self, grid: MapGrid) -> Option<f64> {
        Some(Proportions::of(&self.body, grid).height)
    }
}
