//! What the rules about roads and rivers share.

use crate::checks::Finding;
use crate::grid::{MapGrid, OnMap, Point, Segment};
use crate::map::fields::{END, Field, START};
use crate::map::text::{Change, Edit};
use crate::map::{Fix, Map, Snippet};

/// The two ends of a line, each with the field that holds it.
pub fn ends_of(course: &[Point]) -> impl Iterator<Item = (Point, Field)> {
    [course.first().zip(Some(START)), course.last().zip(Some(END))]
        .into_iter()
        .flatten()
        .map(|(&end, field)| (end, field))
}

/// In cells; below zero off the map.
pub fn from_edge(point: Point, grid: MapGrid) -> f64 {
    point.min(grid.area().last().centre() - point).min_element()
}

/// Whether a line comes within `reach` of `end`. If that `is_own` end, the line must first have gone away from it.
pub fn passes(course: &[Point], end: Point, reach: f64, is_own: bool) -> bool {
    let near: Vec<bool> = Segment::along(course).map(|stretch| stretch.distance(end) <= reach).collect();
    near.chunk_by(PartialEq::eq).filter(|run| run[0]).count() > usize::from(is_own)
}

/// Where a line would meet the edge of the map if it ran straight on, if that is close.
pub fn edge_ahead(last: Segment, grid: MapGrid) -> Option<Point> {
    /// In cells.
    const FARTHEST: i32 = 24;
    let mut ahead = (1..=FARTHEST).map(|step| (last.end + last.direction() * f64::from(step)).round());
    ahead.find(|&point| from_edge(point, grid) <= 0.0)
}

/// The guess that the end which a finding is about should run on. `target` is given the stretch that leads to that end.
pub fn carried_on(
    map: &Map,
    finding: &Finding,
    course: &[Point],
    target: impl Fn(Segment) -> Option<Point>,
) -> Option<Fix> {
    let element = map.owner(&finding.path).filter(|element| element.path != finding.path)?;
    let is_start = finding.path == element.path.key(START);
    let to =
        target(if is_start { Segment::along(course).next()?.reversed() } else { Segment::along(course).last()? })?;
    let course = if is_start { [&[to], course].concat() } else { [course, &[to]].concat() };
    let changes = [Change::Set(element.path.clone(), Snippet::of(map, element).with_course(&course, map.grid).json)];
    Some(Fix::guess(Edit::new(format!("Extend {} to {}", element.kind.noun, to.cell()), changes)))
}
