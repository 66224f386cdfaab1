//! Who gets where first.

use std::collections::BTreeMap;

use rayon::prelude::*;
use strum::VariantArray;

use super::race::{Finish, MOST_PLAYERS, Race};
use crate::analysis::{Measure, Regions, Standing};
use crate::grid::{Cell, CellSet, LONGEST_SIDE, OnMap, Spans};
use crate::landscape::Landscape;
use crate::map::kinds::building::Building;
use crate::map::{Element, Player};
use crate::movement::{Movement, Reach};

/// Where a player starts from.
pub struct Base {
    pub player: Player,
    /// Its first barracks, or with none its first troop.
    pub element: Element,
    /// The open cells round each of its barracks, or with none the cell of each of its troops.
    pub doorsteps: Vec<Vec<Cell>>,
}

impl Base {
    /// One for each player that has a barracks or a troop, in order.
    pub fn all(movement: &Movement) -> Vec<Self> {
        let Landscape { map, obstacles, .. } = &*movement.landscape;
        let mut homes: BTreeMap<Player, Vec<(&Element, Vec<Cell>)>> = BTreeMap::new();
        for (element, barracks) in map.all::<Building>().filter(|(_, building)| building.is_barracks()) {
            if let Some(player) = element.player {
                homes.entry(player).or_default().push((element, movement.doorstep(barracks.block(map.grid).cells())));
            }
        }
        let with_barracks: Vec<Player> = homes.keys().copied().collect();
        for ((element, _), &put_down) in map.spawns().zip(&obstacles.starts) {
            if let Some(player) = element.player.filter(|player| !with_barracks.contains(player)) {
                homes.entry(player).or_default().push((element, movement.walk_off(put_down).into_iter().collect()));
            }
        }
        let base = |(player, homes): (Player, Vec<(&Element, Vec<Cell>)>)| Self {
            player,
            element: homes[0].0.clone(),
            doorsteps: homes.into_iter().map(|(_, cells)| cells).collect(),
        };
        homes.into_iter().take(MOST_PLAYERS).map(base).collect()
    }

    pub fn cell(&self) -> Cell {
        self.element.centre.cell()
    }

    pub fn has_barracks(&self) -> bool {
        self.element.get::<Building>().is_some()
    }

    pub fn starts(&self) -> Vec<Cell> {
        self.doorsteps.concat()
    }

    /// The regions that it starts in, first that of its first barracks.
    pub fn regions(&self, regions: &Regions) -> Vec<usize> {
        // A troop may stand on a choke, which is in no region.
        let region = |cells: &Vec<Cell>| {
            regions
                .holding(cells.iter().copied())
                .or_else(|| regions.holding(cells.iter().flat_map(|cell| cell.sides())))
        };
        self.doorsteps.iter().filter_map(region).collect()
    }
}

/// Who is first to each cell, and what the ways that matter cost each player.
pub struct Territory {
    /// Each with what it costs to get to every base, in the same order; `None` where there is no way.
    pub players: Vec<(Base, Vec<Option<f64>>)>,
    /// For the cells that anyone can reach.
    pub finishes: Spans<Finish<Player>>,
    /// One for each of the measures that the map has anything of.
    pub standings: Vec<Standing>,
}

impl Territory {
    pub fn of(movement: &Movement) -> Self {
        let area = movement.landscape.area();
        let bases = Base::all(movement);
        let doorsteps: Vec<CellSet> = bases.iter().map(|base| base.starts().into_iter().collect()).collect();
        let goals: Vec<(Measure, CellSet)> =
            Measure::VARIANTS.iter().filter_map(|&measure| Some((measure, measure.places(movement)?))).collect();
        let search = |base: &Base| {
            let reach = movement.as_unit_of(base.player).reach_from(&base.starts());
            let nearest = |cells: &CellSet| cells.cells().filter_map(|cell| reach.cost(cell)).reduce(f64::min);
            let to_goals: Vec<_> = goals.iter().map(|(_, cells)| nearest(cells)).collect();
            ((doorsteps.iter().map(nearest).collect(), to_goals), reach)
        };
        let mut race = Race::over(area);
        let mut costs: Vec<(Vec<Option<f64>>, _)> = Vec::new();
        // A search of the largest map takes 200 MB.
        let at_once = ((LONGEST_SIDE as usize).pow(2) / area.area()).min(rayon::current_num_threads());
        for bases in bases.chunks(at_once) {
            let (found, reaches): (Vec<_>, Vec<Reach>) = bases.par_iter().map(search).unzip();
            race.enter(&reaches);
            costs.extend(found);
        }

        let standing = |measure: Measure, values: Vec<Option<f64>>| Standing {
            measure,
            values: bases.iter().map(|base| base.player).zip(values).collect(),
        };
        let shares = race.shares(&movement.islands.field_cells()).into_iter().map(Some).collect();
        let of_goal = |(place, (measure, _)): (usize, &(Measure, _))| {
            standing(*measure, costs.iter().map(|(_, to_goals)| to_goals[place]).collect())
        };
        let standings =
            [standing(Measure::Territory, shares)].into_iter().chain(goals.iter().enumerate().map(of_goal)).collect();
        let finishes = race.finishes().filter_map(|finish| {
            Some(if let Finish::First(runner) = finish {
                Finish::First(bases[runner].player)
            } else {
                Finish::DeadHeat
            })
        });
        Self {
            players: bases.into_iter().zip(costs.into_iter().map(|(to_bases, _)| to_bases)).collect(),
            finishes,
            standings,
        }
    }
}
