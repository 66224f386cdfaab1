use crate::checks::{CheckedMap, Finding, Fix, Rule, Severity, gates};
use crate::grid::{Cell, CellSet, Motion, OnMap, Point};
use crate::landscape::Landscape;
use crate::map::kinds::{ford, raft};
use crate::map::text::{Change, Edit};
use crate::map::{Element, Snippet};
use crate::terrain::{Ford, Shallows};

pub const RULE: Rule = Rule { remedies, ..Rule::new("bad-crossing", find) };

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let landscape = &checked.landscape;
    let of_kind = |kind| landscape.map.elements.iter().filter(move |element| element.kind == kind);
    let mut problems: Vec<(&Element, String)> = Vec::new();
    let mut built = landscape.terrain.water.fords.iter();
    for element in of_kind(ford::KIND) {
        let problem = match element.get::<Ford>().and_then(|_| built.next()) {
            None => Some("is skipped by the game: it has no position".to_owned()),
            Some(None) => Some("is skipped by the game: it is not on a river".to_owned()),
            Some(Some(ford)) => why_not_across(landscape, ford).map(|cause| format!("does not get across: {cause}")),
        };
        problems.extend(problem.map(|problem| (element, problem)));
    }
    for (element, ferry) in of_kind(raft::KIND).zip(&landscape.ferries) {
        problems.extend(ferry.err().map(|cause| (element, format!("is skipped by the game: {cause}"))));
    }
    let finding = |(element, problem): (&Element, String)| {
        let cell = element.centre.cell();
        RULE.finding(
            Severity::Error,
            cell,
            element.path.clone(),
            format!("The {} at {cell} {problem}.", element.title()),
        )
    };
    problems.into_iter().map(finding).collect()
}

fn why_not_across(landscape: &Landscape, ford: &Shallows) -> Option<String> {
    if joins_banks(landscape, ford, |cell| landscape.is_clear(cell)) {
        return None;
    }
    let cells = || ford.bounds().intersection(landscape.area()).cells().filter(|&cell| ford.spans(cell));
    if joins_banks(landscape, ford, |cell| landscape.is_open(cell)) {
        let plug = cells().find_map(|cell| gates::obstacle_at(landscape, cell, None));
        return Some(format!("{} is in the way", plug.unwrap_or("something on its bank".into())));
    }
    let is_channel = |&cell: &Cell| ford.host.is_in_channel(cell.centre()) && !landscape.is_open(cell);
    Some(match cells().find(is_channel) {
        Some(cell) => format!("the water swings aside here, and leaves a strip of the channel shut at {cell}"),
        None => "one bank has no open ground".to_owned(),
    })
}

/// Whether cells that are `is_open` lead through the ford from dry ground on one side to dry ground on the other.
fn joins_banks(landscape: &Landscape, ford: &Shallows, is_open: impl Fn(Cell) -> bool) -> bool {
    let near: CellSet = ford.bounds().intersection(landscape.area()).cells().filter(|&cell| ford.spans(cell)).collect();
    let open: CellSet = near.grown().cells().filter(|&cell| is_open(cell)).collect();
    let river = ford.host;
    let rivers = &landscape.terrain.water.rivers;
    let has_bank = |piece: &CellSet, side: f64| {
        let is_on_side = |at: Point| (at - river.line.start).dot(river.line.direction().perp()) * side > 0.0;
        let is_wet = |at: Point| rivers.iter().any(|river| river.is_in_margin(at) || river.is_in_channel(at));
        let is_bank = |at: Point| is_on_side(at) && !is_wet(at);
        piece.cells().any(|cell| is_bank(cell.centre()))
    };
    open.pieces().any(|piece| has_bank(&piece, 1.0) && has_bank(&piece, -1.0))
}

/// The nearest place on the river where it works.
fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let map = checked.map();
    let placed = map.element(&finding.path).filter(|element| element.data.middle().is_some());
    let Some(element) = placed else { return Vec::new() };
    let water = &checked.landscape.terrain.water;
    let Some((middle, river)) = water.nearest_river(element.centre) else { return Vec::new() };
    let moved = |along: f64| {
        let to = water.nearest_river(middle + river.line.direction() * along)?.0.round();
        let moved = Snippet::of(map, element).moved(Motion::Shift(to - element.centre), map.grid);
        Some(Fix::guess(Edit::new(
            format!("Move {} to {}", element.kind.noun, to.cell()),
            [Change::Set(element.path.clone(), moved.json)],
        )))
    };
    [0.0, 4.0, -4.0, 8.0, -8.0, 14.0, -14.0, 22.0, -22.0].into_iter().filter_map(moved).collect()
}
