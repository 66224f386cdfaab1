//! Standing water.

use std::sync::Arc;

use crate::grid::{MapGrid, Point};
use crate::map::fields::{CALM, DEPTH, ROTATION, WATER_LEVEL, WIDTH, Words, X, Z, fields};
use crate::map::{
    Element, ElementData, ElementValidator, Entry, Frame, Handle, HandleDrag, Kind, Map, MapLayer, Outline, Snippet,
};
use crate::terrain::{Feature, Footprint, Lake, LakeShape, Shore};

const SHAPE_NAMES: &[&str] = &["natural", "round", "basin"];
const SHAPES: Words = Words::Unchecked { groups: &[SHAPE_NAMES], offered: SHAPE_NAMES };

fields! {
    SHAPE = "shape", "Shape", Word(SHAPES), "A wandering shore, an exact ellipse, or a rectangle.";
    LIST = "lakes", "Lakes", Elements, "Standing water.";
    RADIUS = "radius", "Radius", Number(Size, Some(4.0)), "Stands in for a width or depth that is not given.";
}

pub const KIND: &Kind = &Kind {
    fields: &[SHAPE, X, Z, WIDTH, DEPTH, RADIUS, ROTATION, WATER_LEVEL, CALM],
    validate,
    pick_order: 5,
    ..Kind::new("lake", LIST, MapLayer::Water, read)
};

/// `size` is in cells.
pub fn new(centre: Point, size: Point, shape: LakeShape, grid: MapGrid) -> Snippet {
    let lake = Snippet::blank(KIND).at(centre, grid).sized(size, grid);
    if shape == LakeShape::Natural { lake } else { lake.with(SHAPE, <&str>::from(shape)) }
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    let radius = RADIUS.positive(entry.node).unwrap_or(RADIUS.default());
    let shape = SHAPE.text(entry.node).parse().unwrap_or(LakeShape::Natural);
    Some(Arc::new(Lake { shape, ..filling(Footprint { radius, ..entry.footprint() }, WATER_LEVEL.given(entry.node)) }))
}

fn validate(validator: &mut ElementValidator) {
    let name = SHAPE.text(validator.entry.node);
    if !name.is_empty() && name.parse::<LakeShape>().is_err() {
        validator.report_ignored_name(
            SHAPE,
            "builds a natural lake",
            crate::map::names::nearest(name, SHAPE_NAMES.iter().copied()),
        );
    }
}

pub(super) fn filling(footprint: Footprint, level: Option<f64>) -> Lake {
    let size = footprint.size().map(|side| side.max(1e-3));
    Lake { centre: footprint.centre, size, rotation: footprint.rotation, level, shape: LakeShape::Natural }
}

fn frame(lake: &Lake, grid: MapGrid) -> Frame {
    let shore = Shore::of(lake, grid);
    Frame { centre: shore.centre, half_size: shore.half_axes, turn: shore.turn }
}

impl ElementData for Lake {
    fn outline(&self, _: &Element, map: &Map) -> Outline {
        let frame = frame(self, map.grid);
        if self.shape == LakeShape::Basin { Outline::Box(frame) } else { Outline::Ellipse(frame) }
    }

    fn feature(&self) -> Option<Feature<'_>> {
        Some(Feature::Lake(self))
    }

    fn handles(&self, _: &Element, map: &Map, gap: f64) -> Vec<Handle> {
        frame(self, map.grid).size_and_rotation_handles(gap)
    }

    fn drag(&self, _: &Element, map: &Map, drag: &HandleDrag, snippet: &mut Snippet) {
        frame(self, map.grid).resize(drag, snippet, map.grid);
    }
}
