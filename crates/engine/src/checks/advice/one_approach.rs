use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::analysis::{Base, Choke, ChokeKind, Regions, WIDEST_CHOKE};
use crate::checks::checked::MOST_OF_A_RULE;
use crate::checks::entrances::entrance_sites;
use crate::checks::{CheckedMap, Finding, Rule, Severity};
use crate::grid::Cell;
use crate::map::kinds::building::Building;
use crate::map::kinds::hill::add_entrance;
use crate::map::text::{Edit, JsonPath};
use crate::map::{Element, Fix, Player};
use crate::terrain::{Hill, RaisedHill};

pub const RULE: Rule = Rule { remedies, ..Rule::new("one-approach", find) };

/// Each costs a search of the regions.
const MOST_PLACES: usize = 2 * MOST_OF_A_RULE;

/// A choke is told of once: for the base behind it, or else for its town or hill.
fn find(checked: &CheckedMap) -> Vec<Finding> {
    let regions = checked.analysis.regions(WIDEST_CHOKE);
    let places = bases(checked, &regions).into_iter().chain(towns(checked, &regions)).chain(hills(checked, &regions));
    let mut told = BTreeSet::new();
    let finding = |Place { name, path, way_in }: Place| {
        let choke = &regions.chokes[way_in];
        let (noun, cell, width) = (choke.kind.noun(), choke.cell(), choke.width);
        RULE.finding(
            Severity::Advice,
            cell,
            path,
            format!("The only way in to {name} is the {noun} at {cell}, {width} wide."),
        )
    };
    places.filter(|place| told.insert(place.way_in)).map(finding).collect()
}

struct Place {
    name: String,
    path: JsonPath,
    way_in: usize,
}

impl Place {
    fn of(element: &Element, way_in: usize) -> Self {
        Self { name: format!("the {}", element.title()), path: element.path.clone(), way_in }
    }
}

/// The one choke between two sides, with all the regions before it and all those beyond.
fn only_way(regions: &Regions, from: &[usize], to: &[usize]) -> Option<(usize, [Vec<usize>; 2])> {
    let cut = regions.cut(from, to, |_| 1).filter(|cut| cut.cost == 1)?;
    let way = cut.chokes[0];
    let beyond = regions.cut(to, from, |choke| u32::from(!std::ptr::eq(choke, &regions.chokes[way])))?;
    Some((way, [cut.behind, beyond.behind]))
}

fn bases(checked: &CheckedMap, regions: &Regions) -> Vec<Place> {
    let movement = checked.movement();
    let seats = Base::all(movement);
    let place = |(element, barracks): (&Element, &Building)| {
        let own = regions.holding(movement.doorstep(barracks.block(checked.map().grid).cells()))?;
        let rivals = seats.iter().filter(|seat| Some(seat.player) != element.player);
        let rivals: Vec<usize> = rivals.flat_map(|seat| seat.regions(regions)).collect();
        let ways = [&rivals[..], &[Regions::LARGEST]].map(|outside| only_way(regions, &[own], outside));
        // The larger side is not shut in by the choke.
        let (way_in, _) =
            ways.into_iter().flatten().find(|(_, [near, far])| regions.size(near) <= regions.size(far))?;
        Some(Place::of(element, way_in))
    };
    checked.map().bases().take(MOST_PLACES).filter_map(place).collect()
}

fn towns(checked: &CheckedMap, regions: &Regions) -> Vec<Place> {
    let place = |(way_in, choke): (usize, &Choke)| {
        let (ChokeKind::Gate(path), &[one, other]) = (&choke.kind, &choke.regions[..]) else { return None };
        let (_, [near, far]) = only_way(regions, &[one], &[other])?;
        let yard = [one, other][regions.enclosed([&near, &far])?];
        let owner =
            checked.map().element(path)?.player.map_or(String::new(), |Player(number)| format!(" of player {number}"));
        Some(Place {
            name: format!("the walled yard{owner} round {}", regions.regions[yard].centre),
            path: path.clone(),
            way_in,
        })
    };
    let gates = regions.chokes.iter().enumerate().filter(|(_, choke)| matches!(choke.kind, ChokeKind::Gate(_)));
    gates.take(MOST_PLACES).filter_map(place).collect()
}

fn hills(checked: &CheckedMap, regions: &Regions) -> Vec<Place> {
    let place = |(element, _, raised): (&Element, &Hill, &Arc<RaisedHill>)| {
        let crown = &raised.body.crown;
        let mut on_crown: BTreeMap<usize, usize> = BTreeMap::new();
        for id in crown.cells().filter_map(|cell| regions.at(cell)) {
            *on_crown.entry(id).or_default() += 1;
        }
        on_crown.retain(|&id, cells| 2 * *cells >= regions.size(&[id]));
        let is_way_in = |(_, choke): &(usize, &Choke)| {
            (1..choke.regions.len()).contains(&choke.regions.iter().filter(|id| on_crown.contains_key(id)).count())
        };
        let ways: Vec<(usize, &Choke)> = regions.chokes.iter().enumerate().filter(is_way_in).collect();
        let &[(way_in, _)] = &ways[..] else { return None };
        Some(Place::of(element, way_in))
    };
    // A hill whose entrances are missing or do not work has been reported as that.
    let is_sound = |element: &Element| {
        let mut own = checked.findings.iter().filter(|finding| finding.path.starts_with(&element.path));
        !own.any(|finding| ["no-entrance", "bad-entrance", "sealed-hill"].contains(&finding.rule))
    };
    checked.hills().filter(|(element, ..)| is_sound(element)).filter_map(place).collect()
}

/// A guess, since a hill may be meant to have one side that is safe.
fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let Some(((element, _, raised), cell)) = checked.hill_of(finding).zip(finding.cell) else { return Vec::new() };
    let opposite = 2.0 * raised.body.footprint.bounds().centre() - cell.centre();
    let added =
        |site: Cell| Edit::new(format!("Add entrance at {site}"), [add_entrance(element, site, checked.map().grid)]);
    entrance_sites(checked, raised, opposite).into_iter().take(3).map(added).map(Fix::guess).collect()
}
