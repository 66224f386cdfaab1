//! A tent, a tree, a ruin or the like, which stops light and heavy troops alike.

use std::sync::Arc;

use crate::grid::{Cell, MapGrid, OnMap, Point, Rect};
use crate::map::catalog::{Catalog, NameList, PropType};
use crate::map::fields::{Field, ID, X, Z, fields};
use crate::map::{
    Element, ElementData, ElementValidator, Entry, Fault, Frame, Handle, HandleDrag, HandleStyle, Kind, Map, MapLayer,
    Outline, Snippet, Symbol,
};

fields! {
    LIST = "world_props", "Props", Elements, "Tents, trees, ruins and the like. All but plants and graves block.";
    TYPE = "type", "Type", Type, "Spelt exactly; the game skips any other.";
    SCALE = "scale", "Scale", Number(Factor, Some(1.0)), "Of its size, and so of what it blocks.";
    ROTATION = "rotation", "Rotation", Number(Radians, Some(0.0)), "In radians, from east towards north.";
    INTENSITY = "intensity", "Intensity", Number(Factor, Some(1.0)), "Of a fire's light.";
    LIGHT_RADIUS = "radius", "Radius", Number(Size, Some(3.0)), "Of a fire's light, or above 3, of the blight round a mausoleum. It blocks nothing.";
    PERSISTENT = "persistent", "Persistent", SwitchOnByDefault, "Whether a fire keeps burning.";
}

pub const KIND: &Kind = &Kind {
    type_list: Some(NameList::Props),
    fields: &[TYPE, X, Z, SCALE, ROTATION, INTENSITY, LIGHT_RADIUS, PERSISTENT, ID],
    pick_order: 1,
    validate,
    ..Kind::new("prop", LIST, MapLayer::Props, read)
};

// The types that the game's rules and our tools refer to by name.
pub const FIRECAMP: &str = "firecamp";
pub const GOLD_VEIN: &str = "cursed_gold_vein";
pub const IRON_ORE: &str = "iron_ore";
pub const MAUSOLEUM: &str = "mausoleum";
pub const PLANT: &str = "plant";
pub const SHRINE: &str = "magic_shrine";

#[derive(Clone, Debug, PartialEq)]
pub struct Prop {
    pub of_type: Arc<PropType>,
    pub centre: Point,
    pub scale: f64,
    /// Radians from east towards north.
    pub rotation: f64,
}

pub fn new(type_name: &str, centre: Point, scale: f64, grid: MapGrid) -> Snippet {
    let prop = Snippet::blank(KIND).with(TYPE, type_name).at(centre, grid);
    if scale == 1.0 { prop } else { prop.with_number(SCALE, scale) }
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    let of_type = entry.catalog.props.get(TYPE.text(entry.node))?.clone();
    Some(Arc::new(Prop {
        of_type,
        centre: entry.centre(),
        scale: SCALE.number(entry.node),
        rotation: ROTATION.number(entry.node),
    }))
}

fn validate(validator: &mut ElementValidator) {
    if !validator.entry.catalog.props.contains_key(TYPE.text(validator.entry.node)) {
        validator.report_unknown_type(Fault::IgnoredKey, "prop type", "skips this prop");
    }
}

impl Prop {
    /// An unscaled, unrotated prop of a built-in type.
    pub fn from_built_in(type_name: &str, centre: Point, catalog: &Catalog) -> Self {
        Self { of_type: catalog.props[type_name].clone(), centre, scale: 1.0, rotation: 0.0 }
    }

    pub fn has_type(&self, type_name: &str) -> bool {
        self.of_type.name == type_name
    }

    pub fn is_ore(&self) -> bool {
        self.has_type(IRON_ORE) || self.has_type(GOLD_VEIN)
    }

    /// In cells.
    pub fn size(&self, grid: MapGrid) -> f64 {
        self.of_type.base_scale * self.scale / grid.tile
    }

    /// The cells of the map that it would block if there were no roads.
    pub fn cells(&self, grid: MapGrid) -> impl Iterator<Item = Cell> + use<> {
        let frame = self.frame(grid);
        let own = self.centre.cell();
        let near = if self.of_type.blocks { Rect::around(frame.corners(), 0.0) } else { Rect::EMPTY };
        let is_under = move |&cell: &Cell| frame.local(cell.centre()).abs().cmplt(frame.half_size).all() || cell == own;
        near.intersection(grid.area()).cells().filter(is_under)
    }

    /// What it blocks. It is worked out in 32 bits as in the game, since a camp's edge often lies exactly on a cell.
    pub fn frame(&self, grid: MapGrid) -> Frame {
        let size = self.of_type.base_scale as f32 * self.scale as f32 / grid.tile as f32;
        let half_size = self.of_type.size.map(|side| f64::from((side as f32 / 2.0 * size).max(0.5)));
        Frame { centre: self.centre, half_size: half_size.into(), turn: Point::from_angle(-self.rotation) }
    }
}

impl ElementData for Prop {
    fn outline(&self, _: &Element, map: &Map) -> Outline {
        Outline::Box(self.frame(map.grid))
    }

    fn symbols(&self, grid: MapGrid) -> Vec<Symbol> {
        vec![Symbol::Prop { frame: self.frame(grid), look: self.of_type.symbol }]
    }

    fn colour(&self) -> Option<[u8; 3]> {
        self.of_type.colour
    }

    fn handles(&self, element: &Element, map: &Map, gap: f64) -> Vec<Handle> {
        if element.kind != KIND {
            return Vec::new();
        }
        let frame = self.frame(map.grid);
        let beyond_side = frame.at(-1.0 - gap / frame.half_size.x, 0.0);
        vec![Handle::of_field(SCALE, HandleStyle::Size, beyond_side), frame.rotation_handle(gap)]
    }

    fn drag(&self, _: &Element, map: &Map, drag: &HandleDrag, snippet: &mut Snippet) {
        let half_width = self.frame(map.grid).half_size.x;
        let pull = drag.to.distance(self.centre) - drag.from.distance(self.centre);
        snippet.set_hundredths(SCALE, (self.scale * (1.0 + pull / half_width)).max(0.1));
    }

    fn uses(&self, field: Field) -> bool {
        match field {
            INTENSITY | PERSISTENT => self.has_type(FIRECAMP),
            LIGHT_RADIUS => self.has_type(FIRECAMP) || self.has_type(MAUSOLEUM),
            _ => true,
        }
    }
}
