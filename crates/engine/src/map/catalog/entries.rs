//! The entries of a catalog. Lengths are in world units, as `[x, z]` before rotation.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::grid::Point;

fn default_true() -> bool {
    true
}

fn default_one() -> f64 {
    1.0
}

/// The game's two classes of unit: forests stop the heavy one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Troop {
    Light,
    Heavy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CommanderKind {
    /// The game creates only the first of these for each owner.
    Plain,
    Named,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"profile\"")]
pub struct TroopType {
    #[serde(skip)]
    pub name: String,
    pub profile: Troop,
    pub commander: Option<CommanderKind>,
    #[serde(default = "default_true")]
    pub boards_rafts: bool,
    /// False for a type that the game parses and never creates from a map.
    #[serde(default = "default_true")]
    pub spawns: bool,
    /// The heading and the caption in the toolbox.
    pub group: Option<String>,
    pub label: Option<String>,
    /// The name of a built-in 3D model; the type's own name if absent.
    pub model: Option<String>,
    #[serde(alias = "color")]
    pub colour: Option<[u8; 3]>,
    /// Data for the user's own game.
    #[serde(default)]
    pub properties: Map<String, Value>,
}

impl TroopType {
    /// Stands in for a mod's troop that the catalog does not list.
    pub(crate) fn for_mod(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            profile: Troop::Light,
            commander: None,
            boards_rafts: true,
            spawns: true,
            group: None,
            label: None,
            model: None,
            colour: None,
            properties: Map::new(),
        }
    }
}

/// How a structure is drawn from above, and the role that the checks give it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BuildingLook {
    #[default]
    House,
    /// Where a player starts.
    Base,
    Tower,
    Field,
    Ladder,
    /// A wall or a gate, each of which is an element kind of its own.
    Wall,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"size\"")]
pub struct StructureType {
    #[serde(skip)]
    pub name: String,
    /// The sides of the footprint.
    pub size: [f64; 2],
    /// The sides of the visible body, if they differ from `size`.
    pub body: Option<[f64; 2]>,
    #[serde(default)]
    pub body_offset: [f64; 2],
    /// The blocked border round the footprint.
    #[serde(default = "default_one")]
    pub margin: f64,
    #[serde(default = "default_true")]
    pub blocks: bool,
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub styles: IndexMap<String, Style>,
    /// Replaces `body` for the nations of these model sets.
    #[serde(default)]
    pub model_set_bodies: IndexMap<String, [f64; 2]>,
    #[serde(default)]
    pub symbol: BuildingLook,
    pub model: Option<String>,
    #[serde(alias = "color")]
    pub colour: Option<[u8; 3]>,
    #[serde(default)]
    pub properties: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Style {
    /// The only model set in which the style takes effect; all if absent.
    pub model_set: Option<String>,
    /// Replaces both the footprint and the body.
    pub size: Option<[f64; 2]>,
    pub margin: Option<f64>,
}

/// The dimensions of one structure, once its style and model set are known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StructureShape {
    pub footprint: Point,
    /// Its sides, and its offset from the centre of the footprint.
    pub body: Option<(Point, Point)>,
    pub margin: f64,
}

impl StructureType {
    pub fn resolve_shape(&self, style: &str, model_set: &str) -> StructureShape {
        let style = self.styles.get(style).filter(|style| style.model_set.as_ref().is_none_or(|own| own == model_set));
        let margin = style.and_then(|style| style.margin).unwrap_or(self.margin);
        if let Some(size) = style.and_then(|style| style.size) {
            return StructureShape { footprint: size.into(), body: None, margin };
        }
        let body = match self.model_set_bodies.get(model_set) {
            Some(&sides) => Some((sides.into(), Point::ZERO)),
            None => self.body.map(|sides| (sides.into(), self.body_offset.into())),
        };
        StructureShape { footprint: self.size.into(), body, margin }
    }
}

/// How a prop is drawn from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PropLook {
    Tree,
    Plant,
    #[default]
    Stone,
    Timber,
    Cloth,
    Fire,
    Shrine,
    Gold,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"size\"")]
pub struct PropType {
    #[serde(skip)]
    pub name: String,
    /// The sides of what it blocks, before they are multiplied by `base_scale` and the prop's own `scale`.
    pub size: [f64; 2],
    #[serde(default = "default_one")]
    pub base_scale: f64,
    /// For a living tree, scaled like `size`.
    pub trunk_radius: Option<f64>,
    #[serde(default = "default_true")]
    pub blocks: bool,
    #[serde(default)]
    pub symbol: PropLook,
    pub model: Option<String>,
    #[serde(alias = "color")]
    pub colour: Option<[u8; 3]>,
    #[serde(default)]
    pub properties: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Nation {
    /// Selects the models, and with them the sizes, of the nation's structures.
    #[serde(default)]
    pub model_set: String,
}

/// How the 3D view colours a `ground_type`. These are approximations of the game's look, and not its own figures.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"grass\"")]
pub struct GroundType {
    pub grass: [[u8; 3]; 2],
    /// The share of the grass that is dry, from 0 to 1.
    #[serde(default)]
    pub drought: f32,
    pub snow_line: Option<f32>,
}
