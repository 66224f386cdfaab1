//! A building, a tower or a ladder.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::grid::{MapGrid, OnMap, Point, Rect};
use crate::map::catalog::{Catalog, NameList, StructureShape, StructureType};
use crate::map::fields::{
    FACING, Field, GROUP, ID, NATION, PLAYER, POPULATION, STRUCTURE_TYPE, STRUCTURES, STYLE, TEAM, X, Z,
};
use crate::map::{
    Block, BlockKind, BuildingLook, Element, ElementData, ElementValidator, Entry, Extent, Fault, Frame, Handle, Kind,
    Map, MapLayer, OldList, Outline, Player, Snippet, Symbol, post_number, schema,
};

pub const KIND: &Kind = &Kind {
    type_list: Some(NameList::Buildings),
    fields: &[STRUCTURE_TYPE, STYLE, X, Z, FACING, PLAYER, TEAM, NATION, POPULATION, ID, GROUP],
    required: &[X, Z],
    constraints,
    old_list: Some(OldList { key: "buildings", is_refused: true }),
    pick_order: 1,
    validate,
    ..Kind::new("building", STRUCTURES, MapLayer::Structures, read)
};

// The types that the game's rules and our tools refer to by name.
pub const BARRACKS: &str = "barracks";
pub const FARM: &str = "farm";
pub const TOWER: &str = "defense_tower";

#[derive(Clone, Debug, PartialEq)]
pub struct Building {
    pub of_type: Arc<StructureType>,
    pub shape: StructureShape,
    pub centre: Point,
    /// Degrees from south towards east.
    pub facing: f64,
    has_style: bool,
}

pub fn new(type_name: &str, centre: Point, player: Option<Player>, grid: MapGrid) -> Snippet {
    Snippet::blank(KIND).with(STRUCTURE_TYPE, type_name).at(centre, grid).owned_by(player)
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    let of_type = entry.catalog.find_structure(&entry.type_name())?.clone();
    let style = STYLE.text(entry.node);
    Some(Arc::new(Building {
        shape: of_type.resolve_shape(style, entry.catalog.get_model_set(&NATION.normalized_text(entry.node))),
        of_type,
        centre: entry.given_centre()?,
        facing: FACING.number(entry.node),
        has_style: !style.is_empty(),
    }))
}

fn validate(validator: &mut ElementValidator) {
    if validator.entry.catalog.find_structure(&validator.entry.type_name()).is_some() {
        validator.check_style();
    } else {
        validator.report_unknown_type(Fault::EmptyShape, "structure type", "refuses the file");
    }
}

fn constraints(catalog: &Catalog) -> Value {
    fn list_spellings(structure: &StructureType) -> impl Iterator<Item = &str> {
        [&structure.name].into_iter().chain(&structure.aliases).map(String::as_str)
    }
    let styles = catalog.structures.values().map(|structure| {
        json!({"if": schema::has_word(STRUCTURE_TYPE, list_spellings(structure)), "then": schema::restrict_style(&structure.name, catalog)})
    });
    let is_known = schema::require_type(catalog.structures.values().flat_map(|structure| list_spellings(structure)));
    json!({"allOf": styles.chain([is_known]).collect::<Value>()})
}

impl Building {
    /// An unrotated barracks of `nation`, such as the game adds by itself.
    pub fn new_barracks(centre: Point, nation: &str, catalog: &Catalog) -> Self {
        let of_type = catalog.structures[BARRACKS].clone();
        let shape = of_type.resolve_shape("", catalog.get_model_set(nation));
        Self { of_type, shape, centre, facing: 0.0, has_style: false }
    }

    pub fn is_barracks(&self) -> bool {
        self.of_type.name == BARRACKS
    }

    fn turn(&self) -> Point {
        Point::towards(-self.facing)
    }

    /// What is seen of it.
    pub fn frame(&self, grid: MapGrid) -> Frame {
        let (sides, offset) = self.shape.body.unwrap_or((self.shape.footprint, Point::ZERO));
        Frame {
            centre: self.centre + offset.rotate(self.turn()) / grid.tile,
            half_size: sides / (2.0 * grid.tile),
            turn: self.turn(),
        }
    }

    /// The game takes the upright box round whatever is turned.
    pub fn block(&self, grid: MapGrid) -> Block {
        let upright = |sides: Point, offset: Point| {
            let [cos, sin] = self.turn().abs().to_array();
            let sides = Point::new(sides.x * cos + sides.y * sin, sides.x * sin + sides.y * cos);
            Extent {
                centre: self.centre + offset.rotate(self.turn()) / grid.tile,
                half_size: sides / (2.0 * grid.tile),
            }
        };
        let is_tower = self.of_type.symbol == BuildingLook::Tower;
        Block {
            kind: if is_tower { BlockKind::Tower } else { BlockKind::Building },
            footprint: upright(self.shape.footprint, Point::ZERO),
            body: self.shape.body.map(|(sides, offset)| upright(sides, offset)),
            margin: self.shape.margin / grid.tile,
            posts: if is_tower { Rect::of(post_number(self.centre)) } else { Rect::EMPTY },
        }
    }
}

impl ElementData for Building {
    fn outline(&self, _: &Element, map: &Map) -> Outline {
        Outline::Box(self.frame(map.grid))
    }

    fn blocks(&self, grid: MapGrid) -> Vec<Block> {
        if self.of_type.blocks { vec![self.block(grid)] } else { Vec::new() }
    }

    fn plots(&self, grid: MapGrid) -> Vec<Extent> {
        vec![Extent { centre: self.centre, half_size: Point::from(self.of_type.size) / (2.0 * grid.tile) }]
    }

    fn is_fortification(&self) -> bool {
        matches!(self.of_type.symbol, BuildingLook::Tower | BuildingLook::Ladder)
    }

    fn symbols(&self, grid: MapGrid) -> Vec<Symbol> {
        let yard = self.blocks(grid).first().map_or(Rect::EMPTY, Block::cells);
        vec![Symbol::Building { frame: self.frame(grid), yard, look: self.of_type.symbol }]
    }

    fn colour(&self) -> Option<[u8; 3]> {
        self.of_type.colour
    }

    fn handles(&self, _: &Element, map: &Map, gap: f64) -> Vec<Handle> {
        vec![self.frame(map.grid).rotation_handle(gap)]
    }

    fn uses(&self, field: Field) -> bool {
        match field {
            STYLE => self.has_style || !self.of_type.styles.is_empty(),
            _ => true,
        }
    }
}
