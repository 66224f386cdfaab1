use crate::checks::{CheckedMap, Finding, Rule, Severity, gates};
use crate::grid::{Cell, CellSet, OnMap, Point, Segment};
use crate::landscape::Landscape;
use crate::map::{Element, Fix};
use crate::planning::{Hindrance, Rerouting, RoadPlanner};
use crate::terrain::Road;
use crate::words::listed;

pub const RULE: Rule = Rule { remedies, ..Rule::new("road-blocked", find) };

/// A road that goes no more cells than this into something, and ends there, only leads up to it.
const DOORSTEP: usize = 3;
/// In cells. Outlines wander, and a road that clips one by no more than this is easily walked round.
const VERGE: f64 = 2.0;

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let landscape = &checked.landscape;
    let finding = |(element, road): (&Element, &Road)| {
        let places = blocked_places(landscape, road);
        let described = places
            .iter()
            .take(3)
            .map(|&(cell, hindrance)| format!("{} at {cell}", describe(landscape, cell, hindrance)));
        let more = (places.len() > 3).then(|| format!("{} more", places.len() - 3));
        let message = format!("The {} runs through {}.", element.title(), listed(described.chain(more)));
        Some(RULE.finding(Severity::Advice, places.first()?.0, element.path.clone(), message))
    };
    landscape.map.all::<Road>().filter_map(finding).collect()
}

fn blocked_places(landscape: &Landscape, road: &Road) -> Vec<(Cell, Hindrance)> {
    let area = landscape.area();
    let points = Segment::along(&road.course).flat_map(|stretch| stretch.points_near(area));
    let middle: Vec<(Cell, Option<Hindrance>)> = points
        .map(Point::cell)
        .filter(|&cell| area.contains(cell))
        .map(|cell| (cell, Hindrance::at(landscape, cell)))
        .collect();
    let half_width = (road.width / (2.0 * landscape.map.grid.tile)).clamp(0.5, 32.0);
    let mut places: Vec<(Cell, Hindrance)> = Vec::new();
    let mut end = 0;
    for run in middle.chunk_by(|one, next| one.1.is_some() == next.1.is_some()) {
        let start = end;
        end += run.len();
        let (cell, Some(hindrance)) = run[run.len() / 2] else { continue };
        let is_blocked = if start == 0 || end == middle.len() {
            run.len() > DOORSTEP && hindrance != Hindrance::Building
        } else {
            let verge = if matches!(hindrance, Hindrance::Terrain(_) | Hindrance::Cliff) { VERGE } else { 0.0 };
            !has_way_round(landscape, &middle[start - 1..=end], half_width + verge)
        };
        let is_told =
            places.last().is_some_and(|&(last, own)| own == hindrance && last.centre().distance(cell.centre()) < 8.0);
        places.extend((is_blocked && !is_told).then_some((cell, hindrance)));
    }
    places
}

/// Whether one can get from the first cell of a stretch to its last, and keep within `reach` of it.
fn has_way_round(landscape: &Landscape, stretch: &[(Cell, Option<Hindrance>)], reach: f64) -> bool {
    let near: CellSet = stretch.iter().map(|(cell, _)| CellSet::disc(cell.centre(), reach + 0.5)).collect();
    let open: CellSet =
        near.within(landscape.area()).cells().filter(|&cell| Hindrance::at(landscape, cell).is_none()).collect();
    open.pieces().any(|piece| piece.contains(stretch[0].0) && piece.contains(stretch[stretch.len() - 1].0))
}

fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let Some(road) = checked.map().element(&finding.path) else { return Vec::new() };
    let planner = RoadPlanner::new(checked.landscape.clone());
    [Rerouting::WhereBlocked, Rerouting::Whole]
        .map(|how| Fix::guess(planner.reroute("Reroute road", &[road], how)))
        .into()
}

fn describe(landscape: &Landscape, cell: Cell, hindrance: Hindrance) -> String {
    match hindrance {
        Hindrance::Terrain(obstacle) => obstacle.to_string(),
        Hindrance::Cliff => "a cliff".into(),
        Hindrance::Wall | Hindrance::Building => {
            gates::obstacle_at(landscape, cell, None).unwrap_or("a structure".into())
        }
    }
}
