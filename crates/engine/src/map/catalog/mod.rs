//! The game's facts as data: troop, structure and prop types, nations, and the other lists of names that a map refers to.

mod entries;
mod file;

use std::sync::{Arc, LazyLock};

pub use entries::{
    BuildingLook, CommanderKind, GroundType, Nation, PropLook, PropType, StructureShape, StructureType, Style, Troop,
    TroopType,
};
use indexmap::{IndexMap, IndexSet};

/// The text of the built-in catalog.
pub const BUILT_IN_TEXT: &str = include_str!("../../../../../presets/catalog.json");

/// The built-in entries, with those of any catalog files over them. A file adds and replaces entries and never removes one,
/// so every built-in name is in every catalog.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Catalog {
    /// The game and version that the entries describe.
    pub release: String,
    pub troops: IndexMap<String, Arc<TroopType>>,
    pub structures: IndexMap<String, Arc<StructureType>>,
    pub props: IndexMap<String, Arc<PropType>>,
    pub nations: IndexMap<String, Nation>,
    pub ground_types: IndexMap<String, GroundType>,
    pub road_styles: IndexSet<String>,
    pub lighting_profiles: IndexSet<String>,
}

/// One of a catalog's lists of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameList {
    /// The troop types that the game creates from `spawns`.
    Troops,
    NamedCommanders,
    Structures,
    /// The structures that are neither wall nor gate.
    Buildings,
    Props,
    Nations,
    GroundTypes,
    RoadStyles,
    LightingProfiles,
}

impl Catalog {
    pub fn built_in() -> &'static Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
            let catalog = Catalog::default().with_text(BUILT_IN_TEXT.into(), "built-in catalog".as_ref());
            Arc::new(catalog.expect("the built-in catalog is valid"))
        });
        &BUILT_IN
    }

    /// The names of `list`, in the catalog's order.
    pub fn list_names(&self, list: NameList) -> Vec<&str> {
        fn select<T>(entries: &IndexMap<String, T>, is_included: fn(&T) -> bool) -> Vec<&str> {
            entries.iter().filter(|(_, entry)| is_included(entry)).map(|(name, _)| name.as_str()).collect()
        }
        match list {
            NameList::Troops => select(&self.troops, |troop| troop.spawns),
            NameList::NamedCommanders => select(&self.troops, |troop| troop.commander == Some(CommanderKind::Named)),
            NameList::Structures => select(&self.structures, |_| true),
            NameList::Buildings => select(&self.structures, |structure| structure.symbol != BuildingLook::Wall),
            NameList::Props => select(&self.props, |_| true),
            NameList::Nations => select(&self.nations, |_| true),
            NameList::GroundTypes => select(&self.ground_types, |_| true),
            NameList::RoadStyles => self.road_styles.iter().map(String::as_str).collect(),
            NameList::LightingProfiles => self.lighting_profiles.iter().map(String::as_str).collect(),
        }
    }

    /// Whether `list` has exactly `name`. Aliases count.
    pub fn has_name(&self, list: NameList, name: &str) -> bool {
        match list {
            NameList::Troops => self.troops.get(name).is_some_and(|troop| troop.spawns),
            NameList::NamedCommanders => {
                self.troops.get(name).is_some_and(|troop| troop.commander == Some(CommanderKind::Named))
            }
            NameList::Structures => self.find_structure(name).is_some(),
            NameList::Buildings => self.find_structure(name).is_some_and(|found| found.symbol != BuildingLook::Wall),
            NameList::Props => self.props.contains_key(name),
            NameList::Nations => self.nations.contains_key(name),
            NameList::GroundTypes => self.ground_types.contains_key(name),
            NameList::RoadStyles => self.road_styles.contains(name),
            NameList::LightingProfiles => self.lighting_profiles.contains(name),
        }
    }

    /// Looks up a structure type by its name or one of its aliases.
    pub fn find_structure(&self, name: &str) -> Option<&Arc<StructureType>> {
        let has_alias = |structure: &&Arc<StructureType>| structure.aliases.iter().any(|alias| alias == name);
        self.structures.get(name).or_else(|| self.structures.values().find(has_alias))
    }

    /// The model set of `nation`. An unknown nation has that of the first, which the game gives to an owner without one.
    pub fn get_model_set(&self, nation: &str) -> &str {
        let first = || self.nations.values().next();
        self.nations.get(nation).or_else(first).map_or("", |nation| &nation.model_set)
    }
}

/// Whether `name` has the form `mod.name`, which the game reserves for mods.
pub fn is_mod_name(name: &str) -> bool {
    name.contains('.')
}
