use std::collections::{BTreeSet, HashSet, VecDeque};

use crate::checks::troops::{self, PlacedTroop};
use crate::checks::{CheckedMap, Finding, Fix, Rule, Severity, gates};
use crate::grid::{Cell, Direction, OnMap, Rect};
use crate::map::Element;
use crate::map::kinds::building::Building;
use crate::map::text::Edit;
use crate::movement::{Buildings, Island, Movement, Obstacle};
use crate::shaping::Images;
use crate::terrain::Class;

pub const RULE: Rule =
    Rule { remedies, aside: move_to_open_ground, hides: Some("cut-off"), ..Rule::new("bad-footing", find) };

/// In cells, on each axis.
const CLOSE_BY: i32 = 12;
/// In cells: how far the outline of a rim or a mountain may be from the game's.
const OUTLINE_TOLERANCE: i32 = 3;
/// Open ground of fewer cells is a gap between obstacles, and no place to put a troop.
const SMALLEST_GROUND: usize = 50;

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let troops = troops::all(checked).filter_map(|troop| of_troop(checked, &troop));
    troops.chain(checked.buildings().filter_map(|building| of_building(checked, building))).collect()
}

fn of_troop(checked: &CheckedMap, troop: &PlacedTroop) -> Option<Finding> {
    let PlacedTroop { element, written, put_down, start, .. } = *troop;
    let movement = checked.with_gates_shut(troop.judge);
    let is_sound = movement.can_stand(written) && (put_down == written || troop.starts_in_field());
    if is_sound || troop.is_cut_off() || troop.spawn.is_on_wall && troop.open_country.can_stand(written) {
        return None;
    }
    let outcome = match start {
        Some(start) if start == put_down => format!("so the game starts it at {start}"),
        Some(start) if put_down == written => format!("so it has to walk off to {start}"),
        Some(start) => format!("so the game puts it down at {put_down}, from where it has to walk off to {start}"),
        None => "and the game finds no open ground for it".to_owned(),
    };
    let is_lost = !troop.starts_in_field();
    let off_field = if is_lost && start.is_some() { ", which is off the field" } else { "" };
    let message =
        format!("The {} at {written} stands {}, {outcome}{off_field}.", element.title(), place(movement, written));
    Some(RULE.finding(
        if is_lost { Severity::Error } else { Severity::Warning },
        written,
        element.path.clone(),
        message,
    ))
}

fn of_building(checked: &CheckedMap, element: &Element) -> Option<Finding> {
    let cell = element.centre.cell();
    let movement = checked.open_country();
    if movement.can_stand(cell) {
        return None;
    }
    let is_out_of_reach = |barracks: &Building| {
        !checked.landscape.round_building(barracks, 1).cells().any(|cell| movement.in_field(cell))
    };
    let (severity, outcome) =
        if element.get::<Building>().is_some_and(|building| building.is_barracks() && is_out_of_reach(building)) {
            (Severity::Error, "nobody can get to it")
        } else {
            (Severity::Warning, "the game builds it there all the same")
        };
    let message = format!("The {} at {cell} stands {}, and {outcome}.", element.title(), place(movement, cell));
    Some(RULE.finding(severity, cell, element.path.clone(), message))
}

/// Such as "on water".
fn place(movement: &Movement, cell: Cell) -> String {
    match movement.obstacle(cell) {
        Some(obstacle @ (Obstacle::Building | Obstacle::Prop)) => {
            let named = gates::obstacle_at(&movement.landscape, cell, None);
            named.map_or(format!("on {obstacle}"), |named| format!("on ground that {named} blocks"))
        }
        Some(obstacle) => format!("on {obstacle}"),
        None if movement.can_stand(cell) => "on ground that the game keeps clear at the start".to_owned(),
        None if movement.landscape.area().contains(cell) => {
            format!("where it is too narrow for {} units", movement.profile().name())
        }
        None => "off the map".to_owned(),
    }
}

fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    move_to_start(checked, finding)
        .or_else(|| move_to_open_ground(checked, finding, &HashSet::new()))
        .into_iter()
        .collect()
}

/// Sets the troop's position to its start cell, if the troop can stand there. This is the only move that can be sure.
fn move_to_start(checked: &CheckedMap, finding: &Finding) -> Option<Fix> {
    let map = checked.map();
    let find_troop = |element: &Element| troops::chosen(checked, |other| std::ptr::eq(other, element)).next();
    let troop = find_troop(map.element(&finding.path)?)?;
    let PlacedTroop { element, written, put_down, start, .. } = troop;
    if put_down == written || start != Some(put_down) || !troop.starts_in_field() {
        return None;
    }
    // The game shifts a troop by whole cells.
    let position = element.centre + (put_down.centre() - written.centre());
    // The game's search for a start is not symmetric, so a twin's start may not be the image of this one.
    let twins_agree = Images::from_map(map)
        .twins_of(map, element)
        .into_iter()
        .all(|(image, twin)| find_troop(twin).is_some_and(|twin| twin.put_down == image.motion.point(position).cell()));
    let edit = Edit::new(format!("Move troop to {put_down}"), map.grid.set_position(&element.path, position));
    // The outlines of rims and mountains only approximate the game's, so a start near one may be another cell there.
    let distance = (put_down.x - written.x).abs().max((put_down.z - written.z).abs());
    let searched = Rect::of(written).grown(distance + OUTLINE_TOLERANCE).intersection(checked.landscape.area());
    let is_near_slope = searched
        .cells()
        .any(|cell| matches!(checked.landscape.terrain.cells[cell].class, Class::Rim | Class::Mountain));
    // No other troop has any effect on it, so it takes up no site.
    Some(Fix::sure(edit).doubted_if(!twins_agree || is_near_slope).at(Rect::EMPTY))
}

/// The nearest open ground, which need not be the field: that may be the enemy's bank.
fn move_to_open_ground(checked: &CheckedMap, finding: &Finding, claimed: &HashSet<Cell>) -> Option<Fix> {
    let element = checked.map().element(&finding.path)?;
    let troop = troops::chosen(checked, |other| std::ptr::eq(other, element)).next();
    let judge = troop.as_ref().map_or(&checked.check_profiles.judge, |troop| troop.judge);
    let cell = element.centre.cell();
    let area = checked.landscape.area();
    let open = checked.movement_of(judge, Buildings::Ignored);
    let islands = &open.islands;
    let comrades = checked.map().spawns().map(|(other, _)| other).chain(checked.buildings());
    let comrades = comrades.filter(|other| other.player.is_some() && other.player == element.player);
    let comrades: Vec<Cell> = comrades.map(|other| other.centre.cell()).filter(|&own| open.can_stand(own)).collect();
    let own_side: BTreeSet<Island> = comrades.iter().filter_map(|&own| islands.of(own)).collect();
    let is_roomy = |island: Island| {
        islands.size(island) >= SMALLEST_GROUND || islands.is_in_field(island) || own_side.contains(&island)
    };
    let nearest = islands.nearest(cell, area, is_roomy)?;
    let site = match islands.nearest(cell, area, |island| own_side.contains(&island)) {
        Some(site) if site == nearest => other_bank(open, cell, nearest, &comrades).unwrap_or(site),
        site => site.unwrap_or(nearest),
    };

    let is_troop = troop.is_some();
    // Under a wall, the side that the game would start it on is the side to keep.
    let in_play = troop.filter(|troop| open.can_stand(cell) && troop.starts_in_field()).and_then(|troop| troop.start);
    let site = if is_troop { free_cell_near(checked, open, in_play.unwrap_or(site), claimed) } else { site };
    // Only the element itself: a patrol's waypoints were put where they are on purpose.
    let changes = checked.map().grid.set_position(&element.path, site.centre());
    let room = Rect::of(site).grown(if is_troop { 0 } else { CLOSE_BY });
    let noun = if is_troop { "troop" } else { element.kind.noun };
    let fix = Fix::guess(Edit::new(format!("Move {noun} to {site}"), changes)).at(room);
    Some(Fix { can_share_site: is_troop, ..fix })
}

/// The bank towards the nearest comrade, if `cell` is in water and a bridge far away is all that joins it to `nearest`.
fn other_bank(open: &Movement, cell: Cell, nearest: Cell, comrades: &[Cell]) -> Option<Cell> {
    /// Round a pond is less than this many times as far as across it.
    const DETOUR: f64 = 3.0;
    let distance = |other: Cell| other.centre().distance(cell.centre());
    let comrade = comrades.iter().copied().min_by(|a, b| distance(*a).total_cmp(&distance(*b)))?;
    let bank = cell.line_to(comrade).take(2 * CLOSE_BY as usize).find(|&own| open.can_stand(own))?;
    let is_in_water = open.obstacle(cell) == Some(Obstacle::Water);
    let across = bank.centre().distance(nearest.centre()) * open.landscape.map.grid.tile;
    (is_in_water && !open.route(nearest, bank).is_ok_and(|route| route.length <= DETOUR * across)).then_some(bank)
}

/// The fewest steps from `site` to a cell that no building or troop takes up; `site` if there is none close by.
fn free_cell_near(checked: &CheckedMap, open: &Movement, site: Cell, claimed: &HashSet<Cell>) -> Cell {
    let close_by = Rect::of(site).grown(CLOSE_BY);
    let troops = checked.map().spawns().map(|(spawn, _)| spawn.centre.cell());
    let taken: HashSet<Cell> = troops.filter(|&cell| close_by.contains(cell)).collect();
    let mut seen = HashSet::from([site]);
    let mut pending = VecDeque::from([site]);
    while let Some(cell) = pending.pop_front() {
        if !taken.contains(&cell) && !claimed.contains(&cell) && checked.with_gates_shut(open.profile()).can_stand(cell)
        {
            return cell;
        }
        let next = Direction::SIDES.map(|side| cell.step(side)).into_iter();
        pending.extend(next.filter(|&next| close_by.contains(next) && open.can_step(cell, next) && seen.insert(next)));
    }
    site
}
