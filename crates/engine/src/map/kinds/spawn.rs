//! A troop at the start.

use std::sync::Arc;

use crate::grid::{MapGrid, Point, Segment};
pub use crate::map::catalog::Troop;
use crate::map::catalog::{CommanderKind, NameList, TroopType, is_mod_name};
use crate::map::fields::{FACING, Field, GROUP, ID, NATION, PLAYER, POPULATION, STRUCTURES, TEAM, Words, X, Z, fields};
use crate::map::text::Change;
use crate::map::{
    Element, ElementData, ElementValidator, Entry, Fault, Grip, Handle, HandleStyle, Kind, Map, MapLayer, Outline,
    Player, Snippet, Symbol, schema,
};

fields! {
    LIST = "spawns", "Spawns", Elements, "Troops at the start.";
    TYPE = "type", "Type", Type, "Swordsmen, spearmen, horse, elephants and engines are heavy.";
    BEHAVIOUR = "behavior", "Behaviour", Word(BEHAVIOURS), "What it does until it is given an order.";
    GUARD_RADIUS = "guard_radius", "Guard radius", Number(Size, Some(10.0)), "How far a guard goes, from 2 to 60.";
    ON_WALL = "on_wall", "On a wall", Switch, "Puts it up on the wall that it stands at.";
    COMMANDER = "commander_id", "Commander", Word(COMMANDERS), "Makes a commander one of the named ones.";
    PATROL = "patrol_waypoints", "Patrol", Objects(&[X, Z]), "Where a patrolling troop goes.";
}

#[rustfmt::skip]
pub const KIND: &Kind = &Kind {
    type_list: Some(NameList::Troops),
    fields: &[
        TYPE, X, Z, FACING, PLAYER, TEAM, NATION, POPULATION, COMMANDER, BEHAVIOUR, GUARD_RADIUS, PATROL, ON_WALL, ID,
        GROUP,
    ],
    constraints: |catalog| schema::require_type(catalog.list_names(NameList::Troops)),
    pick_order: 0,
    validate,
    ..Kind::new("spawn", LIST, MapLayer::Spawns, read)
};

const PATROLLING: &str = "patrol";
const GUARDING: &[&str] = &["guard", "defend", "defensive"];
const BEHAVIOURS: Words = Words::Game {
    groups: &[&["free"], GUARDING, &["hold", "hold_position"], &[PATROLLING]],
    fallback: "leaves the troop to its owner",
};
const COMMANDERS: Words = Words::Catalog { list: NameList::NamedCommanders, default: "", fallback: "ignores it" };

#[derive(Clone, Debug, PartialEq)]
pub struct Spawn {
    pub of_type: Arc<TroopType>,
    pub centre: Point,
    /// Degrees from south towards east.
    pub facing: f64,
    pub is_on_wall: bool,
    /// `Named` also for a plain commander with a valid `commander_id`.
    pub commander: Option<CommanderKind>,
    /// Each with its place in `patrol_waypoints`. There are none unless it patrols.
    pub waypoints: Vec<(usize, Point)>,
    is_guard: bool,
}

impl Map {
    pub fn spawns(&self) -> impl Iterator<Item = (&Element, &Spawn)> + Clone {
        self.all()
    }
}

pub fn new(type_name: &str, centre: Point, player: Option<Player>, grid: MapGrid) -> Snippet {
    Snippet::blank(KIND).with(TYPE, type_name).at(centre, grid).owned_by(player)
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    let written = entry.type_name();
    let for_mod = || is_mod_name(&written).then(|| Arc::new(TroopType::for_mod(&written)));
    let of_type = entry.catalog.troops.get(&written).cloned().or_else(for_mod).filter(|troop| troop.spawns)?;
    let is_named = || entry.catalog.has_name(NameList::NamedCommanders, &COMMANDER.normalized_text(entry.node));
    let behaviour = BEHAVIOUR.normalized_text(entry.node);
    let waypoints = entry.objects(PATROL).filter(|_| behaviour == PATROLLING);
    Some(Arc::new(Spawn {
        commander: of_type.commander.map(|kind| if is_named() { CommanderKind::Named } else { kind }),
        of_type,
        centre: entry.centre(),
        facing: FACING.number(entry.node),
        is_on_wall: ON_WALL.is_on(entry.node),
        waypoints: waypoints.map(|(index, waypoint)| (index, waypoint.centre())).collect(),
        is_guard: GUARDING.contains(&&*behaviour),
    }))
}

/// Makes a troop patrol by these points.
pub fn set_patrol(troop: &Element, waypoints: &[Point], grid: MapGrid) -> [Change; 2] {
    let waypoints = waypoints.iter().map(|&point| grid.position(point)).collect();
    [Change::Set(troop.path.key(BEHAVIOUR), PATROLLING.into()), Change::Set(troop.path.key(PATROL), waypoints)]
}

fn validate(validator: &mut ElementValidator) {
    let name = validator.entry.type_name();
    let catalog = validator.entry.catalog;
    match catalog.troops.get(&name) {
        Some(troop) if troop.spawns || !validator.is_for_game() => {}
        Some(_) => validator.report_empty(&format!("is a {name}, which {} never creates from a map", catalog.release)),
        None if catalog.find_structure(&name).is_some() => validator.belongs_in(STRUCTURES),
        None => validator.report_unknown_type(Fault::EmptyShape, "troop type", "skips this spawn"),
    }
}

impl ElementData for Spawn {
    fn outline(&self, element: &Element, _: &Map) -> Outline {
        Outline::Dot(element.centre)
    }

    fn symbols(&self, _: MapGrid) -> Vec<Symbol> {
        let route: Vec<Point> = [self.centre].into_iter().chain(self.waypoints.iter().map(|&(_, at)| at)).collect();
        Segment::along(&route)
            .map(Symbol::Patrol)
            .chain([Symbol::Troop { is_heavy: self.of_type.profile == Troop::Heavy }])
            .collect()
    }

    fn colour(&self) -> Option<[u8; 3]> {
        self.of_type.colour
    }

    fn handles(&self, _: &Element, _: &Map, _: f64) -> Vec<Handle> {
        let mut handles = Vec::new();
        let mut before = self.centre;
        for &(index, at) in &self.waypoints {
            handles.push(Handle { at, grip: Grip::Item(PATROL, index), style: HandleStyle::Point });
            handles.push(Handle {
                at: before.midpoint(at),
                grip: Grip::NewItem(PATROL, index),
                style: HandleStyle::NewPoint,
            });
            before = at;
        }
        handles
    }

    fn uses(&self, field: Field) -> bool {
        match field {
            COMMANDER => self.commander.is_some(),
            GUARD_RADIUS => self.is_guard,
            PATROL => !self.waypoints.is_empty(),
            _ => true,
        }
    }
}
