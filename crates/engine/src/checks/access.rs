//! Who can get where with props and structures in the way, and only some gates open.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::CheckedMap;
use super::troops::PlacedTroop;
use crate::grid::{Cell, Rect};
use crate::map::Player;
use crate::movement::{Buildings, Island, IslandGroups, Movement, Profile};

/// The islands that lie in the field when every gate is shut, each with its bounds.
type Yards = BTreeMap<Island, Rect>;

fn yards(checked: &CheckedMap, judge: &Profile, by_raft: bool) -> Yards {
    let open = &checked.movement_of(judge, Buildings::Ignored).islands;
    let is_field = |island| if by_raft { open.is_in_field(island) } else { Some(island) == open.home() };
    let mut yards = Yards::new();
    for span in checked.with_gates_shut(judge).islands.spans(checked.landscape.area()) {
        if let Some(bounds) = yards.get_mut(&span.value) {
            *bounds = bounds.union(span.bounds());
        } else if open.of(span.bounds().first()).is_some_and(is_field) {
            yards.insert(span.value, span.bounds());
        }
    }
    yards
}

/// The open ground, in parts within which someone can get about.
pub struct Access<'a> {
    /// With every gate shut.
    pub movement: &'a Movement,
    parts: IslandGroups,
    yards: Rc<Yards>,
    /// The part of the field that spreads widest. A town is not the outside, however large or crowded it is.
    outside: Option<Island>,
}

impl<'a> Access<'a> {
    /// `opens` is asked about each gate's owner.
    pub fn new(
        checked: &'a CheckedMap,
        judge: &Profile,
        opens: impl Fn(Option<Player>) -> bool,
        by_raft: bool,
    ) -> Self {
        Self::among(yards(checked, judge, by_raft).into(), checked, judge, opens, by_raft)
    }

    fn among(
        yards: Rc<Yards>,
        checked: &'a CheckedMap,
        judge: &Profile,
        opens: impl Fn(Option<Player>) -> bool,
        by_raft: bool,
    ) -> Self {
        let landscape = &checked.landscape;
        let movement = checked.with_gates_shut(judge);
        let mut links: Vec<[Cell; 2]> = Vec::new();
        for leaf in
            landscape.obstacles.gates.iter().filter(|gate| opens(gate.owner)).flat_map(|gate| gate.leaf.pieces())
        {
            let beside: Vec<Cell> = leaf.grown().cells().filter(|&cell| movement.can_stand(cell)).collect();
            links.extend(beside.windows(2).map(|pair| [pair[0], pair[1]]));
        }
        if by_raft {
            links.extend(movement.raft_crossings());
        }
        let parts = movement.islands.joined(links.into_iter());

        let mut spreads: BTreeMap<Island, (Rect, usize)> = BTreeMap::new();
        for (&island, &own) in &*yards {
            let (bounds, cells) = spreads.entry(parts.of(island)).or_insert((Rect::EMPTY, 0));
            *bounds = bounds.union(own);
            *cells += movement.islands.size(island);
        }
        let outside =
            spreads.into_iter().max_by_key(|(_, (bounds, cells))| (bounds.area(), *cells)).map(|(part, _)| part);
        Self { movement, parts, yards, outside }
    }

    pub fn part_at(&self, cell: Cell) -> Option<Island> {
        Some(self.parts.of(self.movement.islands.of(cell)?))
    }

    pub fn is_outside(&self, cell: Cell) -> bool {
        self.part_at(cell).is_some_and(|part| Some(part) == self.outside)
    }
}

/// What decides a troop's access: its profile, its player, and whether it takes rafts.
type Traveller<'a> = (&'a Profile, Option<Player>, bool);

/// The access of each kind of troop, worked out once.
pub struct TroopAccess<'a> {
    checked: &'a CheckedMap,
    known: Vec<(Traveller<'a>, Access<'a>)>,
}

impl<'a> TroopAccess<'a> {
    pub fn new(checked: &'a CheckedMap) -> Self {
        Self { checked, known: Vec::new() }
    }

    pub fn of(&mut self, troop: &PlacedTroop<'a>, by_raft: bool) -> &Access<'a> {
        let obstacles = &self.checked.landscape.obstacles;
        let has_gate = obstacles.gates.iter().any(|gate| obstacles.opens_for(gate.owner, troop.element.player));
        let player = troop.element.player.filter(|_| has_gate);
        let traveller = (troop.judge, player, by_raft);
        let index = self.known.iter().position(|(known, _)| *known == traveller).unwrap_or_else(|| {
            let alike = self.known.iter().find(|((judge, _, rafts), _)| (*judge, *rafts) == (troop.judge, by_raft));
            let yards =
                alike.map_or_else(|| yards(self.checked, troop.judge, by_raft).into(), |(_, own)| own.yards.clone());
            let opens = |owner| obstacles.opens_for(owner, player);
            let access = Access::among(yards, self.checked, troop.judge, opens, by_raft);
            self.known.push((traveller, access));
            self.known.len() - 1
        });
        &self.known[index].1
    }
}
