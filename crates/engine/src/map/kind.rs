use std::sync::Arc;

use serde_json::Value;

use super::catalog::{Catalog, NameList};
use super::fields::Field;
use super::text::JsonPath;
use super::{ElementData, ElementValidator, Entry};
use crate::map::Map;

/// A kind of element: where it stands in the file, its fields, and how it is read.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    pub noun: &'static str,
    /// The root's list that holds such elements.
    pub list: Field,
    pub layer: MapLayer,
    /// The value of `type` that means this kind, if there is just one.
    pub only_type: Option<&'static str>,
    /// The catalog's list of the values of `type`, if there are several.
    pub type_list: Option<NameList>,
    /// Whether an entry of its list is of this kind when its type is of no other.
    pub is_default: bool,
    /// What is read and checked, and what the inspector and the schema list.
    pub fields: &'static [Field],
    /// Without these the game cannot build it.
    pub required: &'static [Field],
    /// Positions and lengths that are not read or checked, and must be converted with it.
    pub carried: &'static [Field],
    /// Keys that only the game reads. Their spelling is checked.
    pub other_keys: &'static [&'static str],
    pub old_list: Option<OldList>,
    /// Of the elements under the pointer the lowest is picked, so small things come first.
    pub pick_order: u8,
    /// `None` for an entry that the game would skip.
    pub read: fn(Entry) -> Option<Arc<dyn ElementData>>,
    /// Reports values that are well typed and still make no sense to the game.
    pub validate: fn(&mut ElementValidator),
    /// What `validate` calls an error, as a JSON Schema.
    pub constraints: fn(&Catalog) -> Value,
}

/// The root key under which older maps had a kind.
#[derive(Clone, Copy, Debug)]
pub struct OldList {
    pub key: &'static str,
    /// Whether the game now refuses the file for it, or only skips it.
    pub is_refused: bool,
}

impl Kind {
    /// The only kind of its list, with no fields.
    pub const fn new(
        noun: &'static str,
        list: Field,
        layer: MapLayer,
        read: fn(Entry) -> Option<Arc<dyn ElementData>>,
    ) -> Self {
        Self {
            noun,
            list,
            layer,
            only_type: None,
            type_list: None,
            is_default: true,
            fields: &[],
            required: &[],
            carried: &[],
            other_keys: &[],
            old_list: None,
            pick_order: u8::MAX,
            read,
            validate: |_| {},
            constraints: |_| Value::Bool(true),
        }
    }

    /// `type_name` is trimmed and in lower case.
    pub fn has_type(&self, type_name: &str, catalog: &Catalog) -> bool {
        self.only_type == Some(type_name) || self.type_list.is_some_and(|list| catalog.has_name(list, type_name))
    }

    /// The values of `type` that mean this kind.
    pub fn list_types<'a>(&self, catalog: &'a Catalog) -> Vec<&'a str> {
        self.type_list.map_or_else(|| Vec::from_iter(self.only_type), |list| catalog.list_names(list))
    }

    /// The field that says how it is turned, in whichever unit.
    pub fn rotation(&self) -> Option<Field> {
        self.fields.iter().copied().find(|field| field.key == super::fields::ROTATION.key)
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.noun == other.noun && self.list.key == other.list.key
    }
}

/// Things that are hidden and locked together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray)]
pub enum MapLayer {
    Terrain,
    Water,
    Roads,
    Woods,
    #[strum(serialize = "Hexagram ground")]
    Ground,
    Spawns,
    Structures,
    Props,
    #[strum(serialize = "Zones and markers")]
    Markers,
}

impl MapLayer {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether its elements are features of the terrain. None of those has blocks.
    pub fn shapes_terrain(self) -> bool {
        matches!(self, Self::Terrain | Self::Water | Self::Roads | Self::Woods)
    }

    /// The root keys that make its part of the shaded relief. The other layers are drawn over that.
    pub fn relief_keys(self) -> Vec<&'static str> {
        match self {
            Self::Ground => super::Painting::FIELDS.map(|field| field.key).into(),
            _ if self.shapes_terrain() => {
                super::kinds::ALL.iter().filter(|kind| kind.layer == self).map(|kind| kind.list.key).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether two versions of a map differ in this layer.
    pub fn differs(self, before: &Map, after: &Map) -> bool {
        if self == Self::Ground {
            return before.painting != after.painting;
        }
        self.spellings(before).ne(self.spellings(after))
    }

    fn spellings(self, map: &Map) -> impl Iterator<Item = (&JsonPath, &str)> {
        let elements = map.elements.iter().filter(move |element| element.kind.layer == self);
        elements.filter_map(|element| Some((&element.path, map.spelling(element)?)))
    }
}
