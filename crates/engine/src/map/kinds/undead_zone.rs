//! Ground that the undead guard. The game finds each zone a site, and builds a shrine and a barracks there.

use std::sync::Arc;

use crate::grid::{MapGrid, Point};
use crate::map::catalog::{NameList, is_mod_name};
use crate::map::fields::{Field, ID, TEAM, Words, X, Z, fields};
use crate::map::names::nearest;
use crate::map::text::{Change, Edit, JsonPath, Member, Node};
use crate::map::{
    Element, ElementData, ElementValidator, Entry, Fix, Frame, Handle, HandleDrag, Kind, Map, MapLayer, Outline,
    Snippet, Symbol, ZoneLook, settings,
};

const ANCHORS: Words = Words::Catalog { list: NameList::Props, default: "ruins", fallback: "takes it as ruins" };
const AWAKEN_TRIGGERS: Words = Words::Game {
    groups: &[&["unit_enters_radius", "player_enters_radius"], &["mission_start", "initial"]],
    fallback: "ignores it",
};
const WAVE_TRIGGERS: Words = Words::Game {
    groups: &[
        &["initial", "awaken", "mission_start"],
        &["after_clear", "on_clear"],
        &["next_wave", "after_timeout", "timed"],
    ],
    fallback: "does not send the wave as written",
};

fields! {
    LIST = "undead_zones", "Undead zones", Elements, "Each gets a shrine, which blocks like a barracks.";
    RADIUS = "radius", "Radius", Number(Size, Some(8.0)), "Within which troops wake it.";
    LEASH = "leash_radius", "Leash", Number(Size, None), "How far its guards go; 14, or the radius if that is larger.";
    OWNER = "owner_id", "Owner", Number(Whole, Some(99.0)), "The player that its guards belong to.";
    FOG = "fog_density", "Fog", Number(Share, Some(0.16)), "How thick the fog in it is.";
    REWARD = "clear_reward", "Reward", Object(settings::RESOURCES), "For clearing it.";
    WAVES = "waves", "Waves", Objects(&[TRIGGER, UNITS]), "Its guards, as they come.";
    TRIGGER = "trigger", "Trigger", Word(WAVE_TRIGGERS), "When the wave comes.";
    NAME = "name", "Name", Text, "Shown to the player.";
    ANCHOR = "anchor_type", "Anchor", Word(ANCHORS), "The prop that marks it.";
    AWAKEN_ON = "awaken_on", "Wakes on", WordList(AWAKEN_TRIGGERS, &["unit_enters_radius"]), "Any one of these wakes it.";
    WAVE_TIMEOUT = "wave_timeout", "Wave timeout", Number(Seconds, Some(45.0)), "Until a timed wave comes.";
    WAVE_DELAY = "wave_delay", "Wave delay", Number(Seconds, Some(1.5)), "Between two waves.";
    SOURCE_ZONE = "source_zone", "Source zone", Text, "Another zone, whose purification cancels these troops.";
    UNITS = "units", "Units", Any, "How many of each type of troop.";
}

pub const KIND: &Kind = &Kind {
    fields: &[
        ID,
        NAME,
        X,
        Z,
        RADIUS,
        LEASH,
        ANCHOR,
        OWNER,
        TEAM,
        FOG,
        AWAKEN_ON,
        WAVE_TIMEOUT,
        WAVE_DELAY,
        WAVES,
        REWARD,
    ],
    validate,
    pick_order: 3,
    ..Kind::new("undead zone", LIST, MapLayer::Markers, read)
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UndeadZone {
    pub centre: Point,
    /// In cells.
    pub radius: f64,
}

/// `radius` is in cells.
pub fn new(centre: Point, radius: f64, grid: MapGrid) -> Snippet {
    Snippet::blank(KIND).with(ID, "undead").at(centre, grid).with_number(RADIUS, radius * grid.tile)
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    Some(Arc::new(UndeadZone { centre: entry.centre(), radius: RADIUS.number(entry.node).max(0.0) / entry.grid.tile }))
}

/// The members that give a zone's troops by type, each with its path: those of each wave's `units`, or of the wave itself.
pub fn list_wave_units<'a>(zone: &'a Node, path: &JsonPath) -> Vec<(JsonPath, &'a Member)> {
    let mut units = Vec::new();
    for (index, wave) in WAVES.items(zone).iter().enumerate() {
        let wave_path = path.key(WAVES).index(index);
        let (holder, holder_path) =
            wave.get(UNITS.key).map_or((wave, wave_path.clone()), |own| (own, wave_path.key(UNITS)));
        let is_count = |member: &&Member| member.value.number().is_some() || member.value.is_object();
        units.extend(
            holder.members().iter().filter(is_count).map(|member| (holder_path.key(member.key.to_string()), member)),
        );
    }
    units
}

fn validate(validator: &mut ElementValidator) {
    let Entry { node, catalog, .. } = validator.entry;
    for (path, Member { key, .. }) in list_wave_units(node, validator.path) {
        if catalog.has_name(NameList::Troops, &key.trim().to_lowercase()) || is_mod_name(key) {
            continue;
        }
        let message =
            format!("{} has no troop type \"{}\", and leaves it out of the wave.", catalog.release, key.escape_debug());
        let fix = nearest(key, catalog.list_names(NameList::Troops)).map(|(name, _)| {
            Fix::guess(Edit::new(format!("Rename to \"{name}\""), [Change::Rename(path.clone(), name.to_owned())]))
        });
        validator.report_ignored(path, message, fix);
    }
}

impl ElementData for UndeadZone {
    fn outline(&self, _: &Element, _: &Map) -> Outline {
        Outline::Ellipse(Frame::circle(self.centre, self.radius))
    }

    fn is_at(&self, _: &Element, _: &Map, point: Point, reach: f64) -> bool {
        Frame::circle(self.centre, self.radius).is_at_centre_or_edge(point, reach)
    }

    fn symbols(&self, _: MapGrid) -> Vec<Symbol> {
        vec![Symbol::Zone { centre: self.centre, radius: self.radius, look: ZoneLook::Undead }]
    }

    fn handles(&self, _: &Element, _: &Map, _: f64) -> Vec<Handle> {
        vec![Handle::of_radius(RADIUS, self.centre, self.radius)]
    }

    fn drag(&self, _: &Element, map: &Map, drag: &HandleDrag, snippet: &mut Snippet) {
        drag.set_radius(self.centre, snippet, map.grid);
    }

    fn assumed(&self, field: Field, _: &Element, map: &Map) -> Option<f64> {
        (field == LEASH).then_some((self.radius * map.grid.tile).max(14.0))
    }
}
