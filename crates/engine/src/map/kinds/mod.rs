//! The kinds of element, a module for each.

pub mod ambience_zone;
pub mod basin;
pub mod bridge;
pub mod building;
pub mod dressing;
pub mod farmland;
pub mod firecamp;
pub mod flat;
pub mod ford;
pub mod gate;
pub mod hill;
pub mod lake;
pub mod landmark;
pub mod marker;
pub mod mountain;
pub mod pond;
pub mod prop;
pub mod raft;
pub mod river;
pub mod road;
pub mod rockfall;
pub mod scrub;
pub mod settlement;
pub mod spawn;
pub mod undead_zone;
pub mod wall;
pub mod wildlife;
pub mod wood;

use super::Kind;
use super::catalog::Catalog;
use super::fields::Field;

/// In the order in which the game builds their lists. Whatever else has a position is a wildlife range or a marker.
pub const ALL: &[&Kind] = &[
    flat::KIND,
    hill::KIND,
    mountain::KIND,
    scrub::KIND,
    pond::KIND,
    basin::KIND,
    lake::KIND,
    river::KIND,
    ford::KIND,
    raft::KIND,
    bridge::KIND,
    road::KIND,
    wood::KIND,
    spawn::KIND,
    building::KIND,
    wall::KIND,
    gate::KIND,
    firecamp::KIND,
    prop::KIND,
    undead_zone::KIND,
    rockfall::KIND,
    farmland::KIND,
    ambience_zone::KIND,
    landmark::KIND,
    settlement::KIND,
    dressing::KIND,
];

/// The root's lists of elements.
pub fn lists() -> impl Iterator<Item = Field> {
    ALL.iter().filter(|kind| kind.is_default).map(|kind| kind.list)
}

pub fn in_list(list: Field) -> impl Iterator<Item = &'static Kind> + Clone {
    ALL.iter().copied().filter(move |kind| kind.list.key == list.key)
}

/// Every `type` that an entry of the list may have.
pub fn types_in(list: Field, catalog: &Catalog) -> impl Iterator<Item = &str> {
    in_list(list).flat_map(|kind| kind.list_types(catalog))
}

/// What an entry of `list` with this `type`, trimmed and in lower case, is.
pub fn of_entry(list: Field, type_name: &str) -> &'static Kind {
    let named = in_list(list).find(|kind| kind.only_type == Some(type_name));
    named.or_else(|| in_list(list).find(|kind| kind.is_default)).unwrap_or(marker::KIND)
}
