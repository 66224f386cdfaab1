//! What the game needs to start a skirmish, and what its authors demand of their own.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::analysis::Base;
use crate::checks::checked::MOST_OF_A_RULE;
use crate::checks::{CheckedMap, Finding, Rule, Severity};
use crate::game::{Listing, Violation, my_maps};
use crate::grid::{Cell, OnMap, Point, Rect};
use crate::landscape::Landscape;
use crate::map::catalog::CommanderKind;
use crate::map::fields::{ID, STRUCTURES};
use crate::map::kinds::building::{Building, FARM};
use crate::map::kinds::road;
use crate::map::kinds::spawn::Troop;
use crate::map::kinds::undead_zone::UndeadZone;
use crate::map::settings::{PLAYER_MAP_VERSION, STARTING_RESOURCES};
use crate::map::text::{Edit, JsonPath};
use crate::map::{Element, Fix, Map, Player, Target};
use crate::movement::Island;
use crate::terrain::{Dressing, Road};
use crate::words::{counted, listed};

pub const RULE: Rule = Rule { remedies, ..Rule::new("not-playable", find) };

/// The share of the walkable cells that each seat must reach.
const LEAST_REACH: f64 = 0.4;
/// In world units from a base, and how many farms must fit there for a seat and for a neutral one.
const FARMLAND: f64 = 42.0;
const FARMS_AT_A_SEAT: usize = 3;
const FARMS_AT_A_NEUTRAL: usize = 2;

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let map = checked.map();
    if map.target == Target::Custom {
        return Vec::new();
    }
    let seats = map.seats();
    let mut findings = second_commanders(map);
    if seats.is_empty() || !checked.is_skirmish() {
        return findings;
    }
    findings.extend(match checked.landscape.assets.listing {
        Listing::MyMaps => find_my_maps_omissions(map),
        Listing::BuiltIn | Listing::Unlisted => find_start_failure(map, seats.len()).into_iter().collect(),
    });
    findings.extend(find_setup_problems(map));
    let bases: Vec<Base> = Base::all(checked.movement()).into_iter().filter(Base::has_barracks).collect();
    // The rest is asked only of a map that can be started.
    if bases.len() >= 2 && map.bases().count() >= seats.len() {
        findings.extend(routes(checked));
        findings.extend(reach(checked, &bases));
        findings.extend(farms(checked));
    }
    findings
}

fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let is_about_version = finding.path == JsonPath::of(PLAYER_MAP_VERSION);
    let fix = Fix::sure(Edit::new(format!("Write \"{}\"", PLAYER_MAP_VERSION.key), [my_maps::set_version()]));
    let has_other_version = PLAYER_MAP_VERSION.is_given(checked.map().source.root());
    is_about_version.then(|| fix.doubted_if(has_other_version)).into_iter().collect()
}

fn about(element: &Element, message: String) -> Finding {
    RULE.finding(Severity::Advice, element.centre.cell(), element.path.clone(), message)
}

fn about_the_map(path: JsonPath, message: String) -> Finding {
    Finding { cell: None, ..RULE.finding(Severity::Advice, Cell::default(), path, message) }
}

fn second_commanders(map: &Map) -> Vec<Finding> {
    let mut led = BTreeSet::new();
    let commanders = map.spawns().filter(|(_, spawn)| spawn.commander == Some(CommanderKind::Plain));
    let second = |(element, _): (&Element, _)| {
        let Player(number) = element.player.filter(|&player| !led.insert(player))?;
        Some(about(
            element,
            format!("Player {number} has a commander already, so the game ignores the {}.", element.title()),
        ))
    };
    commanders.filter_map(second).collect()
}

/// What the game cannot load is reported as an error already.
fn find_my_maps_omissions(map: &Map) -> Vec<Finding> {
    let create_finding =
        |Violation { path, cause, .. }| about_the_map(path, format!("My Maps omits this map: {cause}."));
    my_maps::find_listing_violations(map).into_iter().map(create_finding).collect()
}

/// For a map in the game's own list, to which the conditions of My Maps do not apply.
fn find_start_failure(map: &Map, player_count: usize) -> Option<Finding> {
    let base_count = map.bases().count();
    let problem = if player_count < 2 && map.all::<UndeadZone>().next().is_none() {
        "one player and no undead zone".to_owned()
    } else if (1..player_count).contains(&base_count) {
        format!("{player_count} players and {}: each player needs a barracks", counted(base_count, "base"))
    } else {
        return None;
    };
    Some(about_the_map(JsonPath::of(STRUCTURES), format!("As a skirmish the game cannot start a map with {problem}.")))
}

fn find_setup_problems(map: &Map) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut keys = HashSet::new();
    for (element, _) in map.bases() {
        let id = map.json(&element.path.key(ID));
        if id.as_str().map(str::trim).is_some_and(|id| !id.is_empty() && !keys.insert(id.to_owned())) {
            findings.push(about(
                element,
                format!("The {} has the id of an earlier base, so no seat can pick it.", element.title()),
            ));
        }
    }
    if !map.has_starting_resources() {
        let message =
            format!("Every player starts with nothing to spend: the map has no \"{}\".", STARTING_RESOURCES.key);
        findings.push(about_the_map(JsonPath::of(STARTING_RESOURCES), message));
    }
    findings
}

/// For light and for heavy troops, the seats that have no route to the first.
fn routes(checked: &CheckedMap) -> Vec<Finding> {
    let mut judges = [Troop::Light, Troop::Heavy].map(|troop| checked.check_profiles.for_troop(troop)).to_vec();
    judges.dedup();
    let mut stranded: BTreeMap<Player, (Element, Player, Vec<&str>)> = BTreeMap::new();
    for judge in judges {
        let movement = checked.with_buildings(judge);
        let bases: Vec<Base> = Base::all(&movement).into_iter().filter(Base::has_barracks).collect();
        let islands = |base: &Base| {
            base.starts().into_iter().filter_map(|cell| movement.islands.of(cell)).collect::<BTreeSet<_>>()
        };
        let company = |base: &&Base| bases.iter().filter(|other| !islands(base).is_disjoint(&islands(other))).count();
        let Some(best_placed) = bases.iter().rev().max_by_key(company) else { continue };
        for base in bases
            .iter()
            .filter(|base| base.player != best_placed.player && islands(base).is_disjoint(&islands(best_placed)))
        {
            stranded
                .entry(base.player)
                .or_insert((base.element.clone(), best_placed.player, Vec::new()))
                .2
                .push(judge.name());
        }
    }
    let finding = |(Player(own), (element, Player(other), units)): (Player, (Element, Player, Vec<&str>))| {
        about(
            &element,
            format!(
                "No route for {} units joins the barracks of player {own} to that of player {other}.",
                listed(units)
            ),
        )
    };
    stranded.into_iter().map(finding).collect()
}

fn reach(checked: &CheckedMap, bases: &[Base]) -> Vec<Finding> {
    let islands = &checked.movement().islands;
    let terrain = &checked.landscape.terrain.cells;
    let walkable: usize = islands.all().map(|island| islands.size(island)).sum();
    let mut with_road = BTreeSet::new();
    for span in islands.spans(terrain.area()) {
        if !with_road.contains(&span.value)
            && span.bounds().cells().any(|cell| terrain[cell].dressing == Dressing::Road)
        {
            with_road.insert(span.value);
        }
    }
    if checked.map().all::<Road>().next().is_none() {
        return vec![about_the_map(
            JsonPath::of(road::LIST),
            "Each seat of a skirmish should reach a road, and the map has none.".into(),
        )];
    }
    let finding = |base: &Base| {
        let own: BTreeSet<Island> = base.starts().into_iter().filter_map(|cell| islands.of(cell)).collect();
        let share = own.iter().map(|&island| islands.size(island)).sum::<usize>() as f64 / walkable.max(1) as f64;
        let problem = if share <= LEAST_REACH {
            format!(
                "only {:.0}% of the walkable ground, and should reach more than {:.0}%",
                100.0 * share,
                100.0 * LEAST_REACH
            )
        } else {
            own.is_disjoint(&with_road).then(|| "no road".to_owned())?
        };
        Some(about(&base.element, format!("Player {} can reach {problem}.", base.player.0)))
    };
    bases.iter().filter_map(finding).collect()
}

fn farms(checked: &CheckedMap) -> Vec<Finding> {
    let finding = |(element, barracks): (&Element, &Building)| {
        let wanted = if element.player.is_some() { FARMS_AT_A_SEAT } else { FARMS_AT_A_NEUTRAL };
        let room = room_for_farms(&checked.landscape, barracks.centre, wanted);
        let message = format!(
            "There is room for {} within {FARMLAND} units of the {}, which should have {wanted}.",
            counted(room, "farm"),
            element.title()
        );
        (room < wanted).then(|| about(element, message))
    };
    checked.map().bases().take(MOST_OF_A_RULE).filter_map(finding).collect()
}

/// Counts the farms that are there, and then lays more from the north-west, up to `wanted`.
fn room_for_farms(landscape: &Landscape, base: Point, wanted: usize) -> usize {
    let grid = landscape.map.grid;
    let reach = FARMLAND / grid.tile;
    let is_farm =
        |(_, building): &(_, &Building)| building.of_type.name == FARM && building.centre.distance(base) <= reach;
    let mut count = landscape.map.all::<Building>().filter(is_farm).count();
    let side = (landscape.map.catalog.structures[FARM].size[0] / grid.tile).ceil() as i32;
    let area = Rect::around([base], reach + f64::from(side) / 2.0).intersection(grid.area());
    // For each column, how many clear cells there are from the row in hand northwards.
    let mut clear = vec![0; area.width() as usize];
    for z in area.rows() {
        let mut run = 0;
        for (index, x) in area.columns().enumerate() {
            let cell = Cell::new(x, z);
            clear[index] =
                if landscape.is_clear(cell) && landscape.terrain.is_firm(cell) { clear[index] + 1 } else { 0 };
            run = if clear[index] >= side { run + 1 } else { 0 };
            if count < wanted && run >= side && (cell.centre() - f64::from(side - 1) / 2.0).distance(base) <= reach {
                clear[index + 1 - side as usize..=index].fill(0);
                run = 0;
                count += 1;
            }
        }
    }
    count
}
