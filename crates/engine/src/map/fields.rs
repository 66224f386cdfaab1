//! What a field is, and those of the root and of several kinds of element. A kind's own are in its module.

use std::borrow::Cow;

use strum::VariantNames;

use super::catalog::NameList;
use super::text::{Json, Node};
pub use super::word_lists::Words;
use super::{Target, kinds};
use crate::grid::Symmetry;
use crate::terrain::ByteOrder;

/// No honest number in a map is larger, and refusing larger ones keeps all arithmetic far from overflow.
pub const LARGEST_NUMBER: f64 = 1e6;

/// A key of a map file. Reading, checking, moving, the inspector and the JSON Schema all work from these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    pub key: &'static str,
    pub label: &'static str,
    pub field_type: FieldType,
    pub help: &'static str,
}

/// So that a field can be a step of a path.
impl From<Field> for Cow<'static, str> {
    fn from(field: Field) -> Self {
        field.key.into()
    }
}

/// The type of a field's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldType {
    /// With its default, if an absent one stands for a fixed number.
    Number(Unit, Option<f64>),
    Switch,
    SwitchOnByDefault,
    /// With the words that are meant if it is absent.
    WordList(Words, &'static [&'static str]),
    /// A number or a word, and the number that is meant if it is absent.
    NumberOr(Words, f64),
    /// A list with one number for each of these names.
    Numbers(&'static [&'static str]),
    /// The game has forms of its own for it, which are not checked.
    Any,
    /// True or false, or an object with these fields, which is on unless its `enabled` is false.
    SwitchOr(&'static [Field]),
    Text,
    Word(Words),
    /// One of the types of the element's kind.
    Type,
    /// One of the styles of the structure's type.
    Style,
    /// `[x, z]`.
    Pair,
    Pairs,
    /// `[x, z]` in the unit of positions, as a size or an offset, so that it does not move with its element.
    Lengths,
    /// `[x, z]`, `[x, y, z]` or an object with `x` and `z`.
    Spot,
    /// `[x, z]` pairs and `[z, x_from, x_to]` spans.
    Cells,
    /// `[z, x_from, x_to, kw]` spans and `[z, x_from, "glyphs"]` runs.
    Hexagrams,
    Object(&'static [Field]),
    Objects(&'static [Field]),
    /// One of the root's lists; the fields of an entry depend on its kind.
    Elements,
}

/// What a number measures, which says how it scales and what it may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Cells or world units, by `coord_system`.
    Position,
    /// A length in the unit of positions.
    Reach,
    /// A length in world units.
    Size,
    /// A height above the ground.
    Rise,
    /// A height that may be below zero.
    Level,
    /// From east towards south.
    Degrees,
    /// Radians from east towards north, which is the other way round.
    Radians,
    /// Degrees from south towards east, which is the other way round.
    Facing,
    /// A plain number that is not negative.
    Factor,
    /// A plain number of either sign.
    Plain,
    Seconds,
    /// From 0 to 1.
    Share,
    Whole,
    /// Any whole number.
    Seed,
    /// A number of cells along the map.
    Side,
    TileSize,
}

impl Unit {
    /// The least and greatest values that are possible at all. The game clamps many possible ones further.
    pub fn possible(self) -> (f64, f64) {
        match self {
            Self::Reach | Self::Size | Self::Factor | Self::Seconds => (0.0, LARGEST_NUMBER),
            Self::Rise => (0.0, 1e4),
            Self::Level => (-1e4, 1e4),
            Self::Side => (1.0, f64::INFINITY),
            Self::TileSize => (1e-3, 1e3),
            Self::Seed => (-1e19, 2e19),
            Self::Whole => (i32::MIN.into(), i32::MAX.into()),
            Self::Position | Self::Degrees | Self::Radians | Self::Facing | Self::Share | Self::Plain => {
                (-LARGEST_NUMBER, LARGEST_NUMBER)
            }
        }
    }

    /// An angle of this unit as a heading, in degrees from east towards south; `None` if it is no angle.
    pub fn heading(self, angle: f64) -> Option<f64> {
        match self {
            Self::Degrees => Some(angle),
            Self::Radians => Some(-angle.to_degrees()),
            Self::Facing => Some(90.0 - angle),
            _ => None,
        }
    }

    /// The other way, to within half a turn of zero.
    pub fn angle(self, heading: f64) -> f64 {
        let within_half_turn = |degrees: f64| 180.0 - (180.0 - degrees).rem_euclid(360.0);
        match self {
            Self::Radians => within_half_turn(-heading).to_radians(),
            Self::Facing => within_half_turn(90.0 - heading),
            _ => within_half_turn(heading),
        }
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Self::Whole | Self::Seed | Self::Side)
    }

    pub fn allows(self, value: f64) -> bool {
        let (least, greatest) = self.possible();
        (least..=greatest).contains(&value) && !(self.is_whole() && value.fract() != 0.0)
    }
}

impl Field {
    /// The number that `object` gives for this key.
    pub fn given(&self, object: &Node) -> Option<f64> {
        object.get(self.key)?.number()
    }

    /// Whether `object` has this key, with a value other than null.
    pub fn is_given(&self, object: &Node) -> bool {
        object.get(self.key).is_some_and(|value| !matches!(value.json, Json::Null))
    }

    /// The number, if it is there and above zero. The game takes anything else as absent.
    pub fn positive(&self, object: &Node) -> Option<f64> {
        self.given(object).filter(|&number| number > 0.0)
    }

    /// The number, or its default.
    pub fn number(&self, object: &Node) -> f64 {
        self.given(object).unwrap_or(self.default())
    }

    /// The number if it is a possible one, or else its default.
    pub fn possible(&self, object: &Node) -> Option<f64> {
        let FieldType::Number(unit, default) = self.field_type else { return None };
        self.given(object).filter(|&number| unit.allows(number)).or(default)
    }

    pub fn default(&self) -> f64 {
        if let FieldType::Number(_, Some(default)) = self.field_type { default } else { 0.0 }
    }

    /// Whether a value is of the right JSON type.
    pub(super) fn could_hold(&self, value: &Node) -> bool {
        match self.field_type {
            FieldType::Number(..) => value.number().is_some(),
            FieldType::Switch | FieldType::SwitchOnByDefault => matches!(value.json, Json::Bool(_)),
            FieldType::NumberOr(..) => value.number().is_some() || value.text().is_some(),
            FieldType::WordList(..) | FieldType::Numbers(_) => value.is_list(),
            FieldType::Any => true,
            FieldType::Text | FieldType::Word(_) | FieldType::Type | FieldType::Style => value.text().is_some(),
            FieldType::SwitchOr(_) => matches!(value.json, Json::Bool(_) | Json::Object(_)),
            FieldType::Spot => value.is_list() || value.is_object(),
            FieldType::Object(_) => value.is_object(),
            FieldType::Objects(_) | FieldType::Elements => value.items().first().is_some_and(Node::is_object),
            FieldType::Pair | FieldType::Pairs | FieldType::Lengths | FieldType::Cells | FieldType::Hexagrams => {
                value.is_list()
            }
        }
    }

    pub fn is_on(&self, object: &Node) -> bool {
        let is =
            |node: Option<&Node>, wanted| node.is_some_and(|node| matches!(node.json, Json::Bool(is) if is == wanted));
        match (self.field_type, object.get(self.key)) {
            (FieldType::SwitchOr(_), Some(node)) if node.is_object() => !is(node.get(ENABLED.key), false),
            (FieldType::SwitchOnByDefault, node) => !is(node, false),
            (_, node) => is(node, true),
        }
    }

    /// The unit of a number.
    pub fn unit(&self) -> Option<Unit> {
        if let FieldType::Number(unit, _) = self.field_type { Some(unit) } else { None }
    }

    pub fn text<'a>(&self, object: &'a Node) -> &'a str {
        object.get(self.key).and_then(Node::text).unwrap_or_default()
    }

    /// The text trimmed and in lower case, as the game compares most words.
    pub fn normalized_text(&self, object: &Node) -> String {
        self.text(object).trim().to_lowercase()
    }

    pub fn items<'a>(&self, object: &'a Node) -> &'a [Node] {
        object.get(self.key).map_or(&[], Node::items)
    }
}

/// One row a field: `NAME = "key", "Label", its type, "help";`
macro_rules! fields {
    ($($name:ident = $key:literal, $label:literal, $field_type:expr, $help:literal;)*) => {
        $(pub const $name: $crate::map::fields::Field = {
            #[allow(unused_imports)]
            use $crate::map::fields::{FieldType::*, Unit::*};
            $crate::map::fields::Field { key: $key, label: $label, field_type: $field_type, help: $help }
        };)*
    };
}
pub(super) use fields;

const NATIONS: Words = Words::Catalog { list: NameList::Nations, default: "", fallback: "uses the owner's" };

pub const COORDINATE_SYSTEMS: &[&str] = &["grid", "world"];
const COORDINATE_WORDS: Words = Words::Unchecked { groups: &[COORDINATE_SYSTEMS], offered: COORDINATE_SYSTEMS };

fields! {
    ID = "id", "Id", Text, "What missions call it.";
    GROUP = "group", "Group", Text, "A name that missions give to several at once.";
    TYPE = "type", "Type", Type, "Decides the kind, in a list that has several.";
    X = "x", "X", Number(Position, Some(0.0)), "Grows to the east.";
    Z = "z", "Z", Number(Position, Some(0.0)), "Grows to the south.";
    ROTATION = "rotation", "Rotation", Number(Degrees, Some(0.0)), "From east towards south.";
    FACING = "rotation", "Rotation", Number(Facing, Some(0.0)), "Its front faces south at 0° and east at 90°.";
    POSITION = "position", "Position", Spot, "Where it is.";
    ENABLED = "enabled", "Enabled", Switch, "False switches it off.";
    START = "start", "Start", Pair, "Where it begins.";
    END = "end", "End", Pair, "Where it ends.";
    WAYPOINTS = "waypoints", "Waypoints", Pairs, "The whole line, with or without its ends.";
    WATER_LEVEL = "height", "Water level", Number(Level, None), "Follows the ground if absent.";
    CALM = "calm", "Calm", Switch, "Still water, with no waves.";
    PLAYER = "player_id", "Player", Number(Whole, None), "From 1; neutral if absent or lower.";
    TEAM = "team_id", "Team", Number(Whole, None), "Players of one team are allies.";

    NATION = "nation", "Nation", Word(NATIONS), "Its owner's, if it is absent or unknown.";
    POPULATION = "max_population", "Population", Number(Whole, Some(60.0)), "The most that it can raise.";
    TERRAIN = "terrain", "Terrain", Elements, "Hills, mountains and flats, built in this order.";
    TERRAIN_TYPE = "type", "Type", Type, "What the entry builds.";
    RADIUS = "radius", "Radius", Number(Size, Some(5.0)), "Stands in for a width or depth that is not given.";
    WIDTH = "width", "Width", Number(Size, None), "From west to east, before rotation.";
    DEPTH = "depth", "Depth", Number(Size, None), "From north to south, before rotation.";
    PEAK = "height", "Height", Number(Rise, Some(2.0)), "The game scales it up on maps of 128 cells or more.";

    STRUCTURES = "structures", "Structures", Elements, "Buildings, walls and gates.";
    STYLE = "style", "Style", Style, "The look, and for some styles the size. The game refuses one that the type does not have.";
    STRUCTURE_TYPE = "type", "Type", Type, "Decides the footprint.";

    NAME = "name", "Name", Text, "What the game calls the map.";
    COORDINATES = "coord_system", "Coordinates", Word(COORDINATE_WORDS), "What positions count: cells, or world units from the middle.";
    GRID = "grid", "Grid", Object(&[GRID_WIDTH, GRID_DEPTH, TILE_SIZE]), "The size of the map.";
    GRID_WIDTH = "width", "Width", Number(Side, Some(50.0)), "Cells from west to east.";
    GRID_DEPTH = "height", "Depth", Number(Side, Some(50.0)), "Cells from north to south.";
    TILE_SIZE = "tile_size", "Tile size", Number(TileSize, Some(1.0)), "World units to a cell.";
    HEXAGRAMS = "hexagrams", "Hexagrams", Hexagrams, "Levels, ramps and ground types, in cells. The game ignores it.";
    LEVEL_HEIGHT = "level_height", "Level height", Number(Rise, None), "World units to a hexagram level; the tile size if absent.";
    NO_PASS = "no_pass", "No pass", Cells, "Cells closed to units, in cells. The game ignores it.";
    NO_PASS_HUMAN = "no_pass_human", "No pass for humans", Cells, "Cells closed to those on foot, in cells. The game ignores it.";
    PALETTE = "palette", "Palette file", Text, "What the hexagrams mean, relative to the map. The game ignores it.";
    HEIGHTMAP = "heightmap", "Heightmap", Object(&[HEIGHT_FILE, HEIGHT_RANGE, HEIGHT_SIZE, BYTE_ORDER]), "The ground under everything else. Standard of Iron ignores it.";
    HEIGHT_FILE = "file", "Heightmap file", Text, "A grey PNG, or 16-bit .r16 or .raw, relative to the map.";
    HEIGHT_SIZE = "size", "File's size", Numbers(&["width", "depth"]), "Of a file of bare numbers that is neither square nor of the grid's size.";
    HEIGHT_RANGE = "range", "Height range", Numbers(&["black", "white"]), "In world units.";
    BYTE_ORDER = "byte_order", "Byte order", Word(Words::Own(ByteOrder::VARIANTS)), "Of a .r16 or .raw file.";
    TARGET = "target", "Made for", Word(Words::Own(Target::VARIANTS)), "A custom map is for your own game, and gets no advice about Standard of Iron's lists and limits.";
    CATALOG = "catalog", "Catalog file", Text, "More types of troop, structure and prop, relative to the map. The game ignores it.";
    SYMMETRY = "symmetry", "Symmetry", Word(Words::Own(<Symmetry as VariantNames>::VARIANTS)), "Edits and fixes are repeated on the twins. The game ignores it.";
    ACCEPTED = "accepted", "Accepted", Objects(&[ACCEPTED_RULE, ACCEPTED_CELL, ACCEPTED_WHY]), "Loose ends that are meant. The game ignores it.";
    ACCEPTED_RULE = "rule", "Rule", Text, "Such as cut-off.";
    ACCEPTED_CELL = "cell", "Cell", Pair, "Where the loose end is, in cells.";
    ACCEPTED_WHY = "why", "Why", Text, "For whoever reads the map next.";
    PATHER = "pather", "Profiles file", Text, "A pather.set, relative to the map. The game ignores it.";
}

/// The fields of the map itself, beside its settings.
pub fn root() -> Vec<Field> {
    [NAME, COORDINATES, GRID, TARGET, CATALOG, SYMMETRY, LEVEL_HEIGHT, PATHER, PALETTE, HEIGHTMAP]
        .into_iter()
        .chain([HEXAGRAMS, NO_PASS, NO_PASS_HUMAN, ACCEPTED])
        .chain(kinds::lists())
        .collect()
}

/// Whether a key, wherever it stands, holds painted cells.
pub(super) fn holds_cells(key: &str) -> bool {
    let mut all = kinds::ALL.iter().flat_map(|kind| kind.fields).chain(&super::Painting::FIELDS);
    all.any(|field| matches!(field.field_type, FieldType::Cells | FieldType::Hexagrams) && field.key == key)
}
