//! What a map says of the match that is played on it.

use std::collections::BTreeSet;

use crate::map::fields::{PLAYER, TYPE};
use crate::map::kinds::building::Building;
use crate::map::kinds::spawn::Spawn;
use crate::map::settings::{HIDDEN, STARTING_RESOURCES};
use crate::map::text::Node;
use crate::map::{Element, Map, MapLayer, Player, Target};

impl Map {
    /// Whether it is for Standard of Iron, and not marked as a mission's map.
    pub fn is_skirmish(&self) -> bool {
        self.target == Target::StandardOfIron && !HIDDEN.is_on(self.source.root())
    }

    /// The players that have a structure, or a troop of a type that the game parses.
    pub fn seats(&self) -> BTreeSet<Player> {
        let has_known_type = |element: &Element| {
            let node = self.source.root().find(&element.path);
            node.is_some_and(|node| self.catalog.troops.contains_key(&TYPE.normalized_text(node)))
        };
        let counts = |element: &&Element| match element.kind.layer {
            MapLayer::Spawns => element.get::<Spawn>().is_some() || has_known_type(element),
            layer => layer == MapLayer::Structures,
        };
        self.elements.iter().filter(counts).filter_map(|element| element.player).collect()
    }

    /// The barracks at which a seat may start. One with a negative `player_id` is no base.
    pub fn bases(&self) -> impl Iterator<Item = (&Element, &Building)> + Clone {
        let is_negative = |element: &Element| self.json(&element.path.key(PLAYER)).as_f64().is_some_and(|id| id < 0.0);
        self.all::<Building>().filter(move |(element, building)| building.is_barracks() && !is_negative(element))
    }

    pub fn neutral_bases(&self) -> impl Iterator<Item = (&Element, &Building)> {
        self.bases().filter(|(element, _)| element.player.is_none())
    }

    pub fn has_starting_resources(&self) -> bool {
        let resources = self.source.root().get(STARTING_RESOURCES.key).map_or(&[][..], Node::members);
        resources.iter().any(|resource| resource.value.number().is_some_and(|amount| amount > 0.0))
    }
}
