//! Troops as they are when a match begins.

use super::CheckedMap;
use crate::grid::{Cell, OnMap};
use crate::map::Element;
use crate::map::kinds::spawn::Spawn;
use crate::movement::{Buildings, Movement, Profile};

/// A spawn, with where the game starts it.
pub struct PlacedTroop<'a> {
    pub element: &'a Element,
    pub spawn: &'a Spawn,
    pub judge: &'a Profile,
    /// On the terrain alone.
    pub open_country: &'a Movement,
    /// Where the file puts it.
    pub written: Cell,
    /// Where the game puts it down, which may be on a prop or in a building's margin.
    pub put_down: Cell,
    /// The open cell that it walks to from there, if there is one.
    pub start: Option<Cell>,
}

pub fn all(checked: &CheckedMap) -> impl Iterator<Item = PlacedTroop<'_>> {
    chosen(checked, |_| true)
}

pub fn chosen(checked: &CheckedMap, is_chosen: impl Fn(&Element) -> bool) -> impl Iterator<Item = PlacedTroop<'_>> {
    let placed = checked.map().spawns().zip(&checked.landscape.obstacles.starts);
    placed.filter(move |((element, _), _)| is_chosen(element)).map(|((element, spawn), &put_down)| {
        let judge = checked.check_profiles.for_troop(spawn.of_type.profile);
        let start = checked.with_gates_shut(judge).walk_off(put_down);
        let open_country = checked.movement_of(judge, Buildings::Ignored);
        PlacedTroop { element, spawn, judge, open_country, written: spawn.centre.cell(), put_down, start }
    })
}

impl PlacedTroop<'_> {
    /// Ground that only a raft serves counts if this troop can board one.
    pub fn has_in_field(&self, cell: Cell) -> bool {
        let islands = &self.open_country.islands;
        let is_own = |island| {
            if self.spawn.of_type.boards_rafts { islands.is_in_field(island) } else { Some(island) == islands.home() }
        };
        islands.of(cell).is_some_and(is_own)
    }

    pub fn starts_in_field(&self) -> bool {
        self.start.is_some_and(|start| self.has_in_field(start))
    }

    /// Whether it stands on open terrain that is not the field, and the game does not move it there.
    pub fn is_cut_off(&self) -> bool {
        self.open_country.can_stand(self.written) && !self.has_in_field(self.written) && !self.starts_in_field()
    }
}
