//! Who sits where, so that a twin goes to the right player and looks like that player's.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::NEARLY;
use crate::grid::{Motion, Point};
use crate::map::catalog::Catalog;
use crate::map::fields::{NATION, TEAM, TYPE};
use crate::map::kinds::building::Building;
use crate::map::kinds::spawn::Spawn;
use crate::map::{Map, Player, Snippet};

/// What players 1 to 4 become under one image, if they sit clockwise from the north-west or the north.
pub(super) type UsualHeirs = [u32; 4];

/// Each player's base, and what its forces have in common.
pub(super) struct Seats {
    pub catalog: Arc<Catalog>,
    bases: BTreeMap<Player, Point>,
    colours: BTreeMap<Player, Colours>,
}

#[derive(Default)]
struct Colours {
    nation: Option<Value>,
    team: Option<Value>,
    commander: Option<Value>,
}

fn usual_heir(Player(number): Player, heirs: UsualHeirs) -> Player {
    Player((number - 1) / 4 * 4 + heirs[(number as usize - 1) % 4])
}

impl Seats {
    pub fn of(map: &Map, images: &[(Motion, UsualHeirs)]) -> Self {
        let mut seats = Self { catalog: map.catalog.clone(), bases: BTreeMap::new(), colours: BTreeMap::new() };
        for (element, player) in map.elements.iter().filter_map(|element| Some((element, element.player?))) {
            let is_base = element.get::<Building>().is_some_and(Building::is_barracks);
            if is_base {
                seats.bases.entry(player).or_insert(element.centre);
            } else if element.get::<Spawn>().is_none_or(|troop| troop.commander.is_none()) {
                continue;
            }
            let json = map.json(&element.path);
            let colours = seats.colours.entry(player).or_default();
            colours.nation = colours.nation.take().or(json.get(NATION.key).cloned());
            colours.team = colours.team.take().or(json.get(TEAM.key).cloned());
            colours.commander = colours.commander.take().or((!is_base).then(|| json[TYPE.key].clone()));
        }
        // Where two of four seats are taken, the others go to players who have none.
        for (player, base) in seats.bases.clone() {
            let has_twin =
                images.iter().any(|(motion, _)| seats.at(motion.point(base)).is_some_and(|other| other != player));
            for (motion, _) in images.iter().filter(|_| has_twin) {
                let free = (1..).map(Player).find(|free| !seats.bases.contains_key(free));
                seats.bases.extend(
                    free.filter(|_| seats.at(motion.point(base)).is_none()).map(|free| (free, motion.point(base))),
                );
            }
        }
        seats
    }

    fn is_commander(&self, snippet: &Snippet) -> bool {
        let troop = snippet.json[TYPE.key].as_str().and_then(|name| self.catalog.troops.get(name));
        troop.is_some_and(|troop| troop.commander.is_some())
    }

    fn at(&self, place: Point) -> Option<Player> {
        self.bases.iter().find(|(_, base)| base.distance(place) <= 2.0 * NEARLY).map(|(&player, _)| player)
    }

    pub fn heir(&self, player: Player, motion: Motion, usual: UsualHeirs) -> Player {
        self.bases.get(&player).and_then(|&base| self.at(motion.point(base))).unwrap_or(usual_heir(player, usual))
    }

    /// Gives something that has changed hands its new owner's nation, team and commander.
    pub fn dress(&self, twin: &mut Snippet, owner: Player) {
        let unknown = Colours::default();
        let Colours { nation, team, commander } = self.colours.get(&owner).unwrap_or(&unknown);
        match nation.clone().filter(|_| twin.json.get(NATION.key).is_some()) {
            Some(nation) => twin.set(NATION, nation),
            None => twin.remove(NATION),
        }
        if let Some(team) = team.clone().filter(|_| twin.json.get(TEAM.key).is_some()) {
            twin.set(TEAM, team);
        }
        if let Some(commander) = commander.clone().filter(|_| self.is_commander(twin)) {
            twin.set(TYPE, commander);
        }
    }
}
