//! How the bases of a map stand to one another.

use std::sync::Arc;

use crate::analysis::{Base, Cut, Regions, Standing, Territory, fairness};
use crate::grid::CellSet;
use crate::map::Player;
use crate::movement::{Movement, Route};

/// All that is known of the seats.
pub struct Tactics {
    pub regions: Arc<Regions>,
    pub territory: Arc<Territory>,
    pub standings: Vec<Standing>,
    /// One for each two bases.
    pub pairs: Vec<Pair>,
}

/// The ground between two bases.
pub struct Pair {
    pub players: [Player; 2],
    /// From the first to the second; `None` if there is no way.
    pub cost: Option<f64>,
    /// `None` if the two are in one region.
    pub divide: Option<Divide>,
}

/// The chokes between two bases.
pub struct Divide {
    /// The narrowest choke on the widest way, if there is a way.
    pub width: Option<u32>,
    /// The most ways that share no choke, each as its chokes.
    pub approaches: Vec<Vec<usize>>,
    /// The chokes of least total width that close them all.
    pub front: Cut,
}

impl Tactics {
    pub(super) fn of(regions: Arc<Regions>, territory: Arc<Territory>) -> Self {
        let mut pairs = Vec::new();
        for (index, (one, to_bases)) in territory.players.iter().enumerate() {
            let later = territory.players.iter().zip(to_bases).skip(index + 1);
            pairs.extend(later.map(|((other, _), &cost)| Pair {
                players: [one.player, other.player],
                cost,
                divide: Divide::of(&regions, &one.regions(&regions), &other.regions(&regions)),
            }));
        }
        Self { standings: territory.standings.clone(), pairs, regions, territory }
    }

    pub fn bases(&self) -> impl Iterator<Item = &Base> {
        self.territory.players.iter().map(|(base, _)| base)
    }

    pub fn verdict(&self) -> String {
        fairness::verdict(&self.standings)
    }

    /// A route for each approach, the cheapest first. Each is the cheapest that keeps off the chokes of the others.
    pub fn approaches(&self, pair: &Pair, movement: &Movement) -> Vec<Route> {
        let movement = movement.with_gates_open();
        let [starts, goals] = pair
            .players
            .map(|player| self.bases().filter(|base| base.player == player).flat_map(Base::starts).collect::<Vec<_>>());
        let chokes = &self.regions.chokes;
        let mut held = pair.divide.as_ref().map_or(vec![Vec::new()], |divide| divide.approaches.clone());
        let mut routes = Vec::new();
        for own in 0..held.len() {
            let others = held.iter().enumerate().filter(|&(other, _)| other != own).flat_map(|(_, chokes)| chokes);
            let shut: CellSet = others.map(|&choke| chokes[choke].cells.clone()).collect();
            if let Some(route) = movement.route_between(&starts, &goals, &shut) {
                let cells: CellSet = route.cells.iter().copied().collect();
                held[own] = (0..chokes.len()).filter(|&choke| chokes[choke].cells.overlaps(&cells)).collect();
                routes.push(route);
            }
        }
        routes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        routes
    }
}

impl Divide {
    fn of(regions: &Regions, from: &[usize], to: &[usize]) -> Option<Self> {
        Some(Self {
            width: regions.widest_way(from, to),
            approaches: regions.cut(from, to, |_| 1)?.ways,
            front: regions.cut(from, to, |choke| choke.width)?,
        })
    }
}
