//! Roads that find their way: round what is in it, over bridges and through gates, and laying those where they must.

mod going;
mod hindrance;
mod snap;

use std::sync::Arc;

pub use hindrance::Hindrance;
pub use snap::snap;

use crate::grid::{Cell, OnMap, Point, Segment};
use crate::landscape::Landscape;
use crate::map::kinds::{bridge, gate};
use crate::map::text::{Change, Edit};
use crate::map::{Element, Snippet};
use crate::planning::going::{Going, GoingMap};
use crate::shaping;
use crate::shaping::roads::Passage;
use crate::shaping::walls;
use crate::terrain::Road;

/// In cells: a road turns aside to a bridge or gate that has just been planned, if that is this near to where it would cross.
const WORTH_SHARING: f64 = 20.0;

/// Plans roads on one version of a map.
pub struct RoadPlanner {
    landscape: Arc<Landscape>,
    going: GoingMap,
}

/// The bridges and gates that planned roads need, each with the way over it.
#[derive(Default)]
pub struct Works(Vec<Work>);

struct Work {
    /// A river or a wall.
    crosses: Going,
    passage: Passage,
    snippet: Snippet,
}

impl Works {
    pub fn into_snippets(self) -> impl Iterator<Item = Snippet> {
        self.0.into_iter().map(|work| work.snippet)
    }
}

/// How much of a road is planned anew.
#[derive(Clone, Copy, PartialEq)]
pub enum Rerouting {
    /// Only the stretches that run into something.
    WhereBlocked,
    /// All of it but its ends, and the places where other roads join it.
    Whole,
}

impl RoadPlanner {
    pub fn new(landscape: Arc<Landscape>) -> Self {
        Self { going: GoingMap::of(&landscape), landscape }
    }

    /// A course by way of `stops`. The leg to the stop with an index that `is_straight` is drawn as it is.
    pub fn course(&self, stops: &[Point], is_straight: impl Fn(usize) -> bool, works: &mut Works) -> Vec<Point> {
        let mut course: Vec<Point> = Vec::new();
        for (index, leg) in Segment::along(stops).enumerate() {
            let leg = Segment { start: course.last().copied().unwrap_or(leg.start), ..leg };
            course.extend(
                if is_straight(index + 1) { None } else { self.leg(leg, works) }.unwrap_or(vec![leg.start, leg.end]),
            );
        }
        course.dedup();
        if course.len() < 2 { stops.to_vec() } else { course }
    }

    /// One step that plans these roads anew, with the bridges and gates that they then need.
    pub fn reroute(&self, name: impl Into<String>, roads: &[&Element], how: Rerouting) -> Edit {
        let map = &self.landscape.map;
        let ends = map
            .all::<Road>()
            .flat_map(|(element, road)| [road.course.first(), road.course.last()].map(|end| (element, end)));
        let ends: Vec<(&Element, Point)> = ends.filter_map(|(element, end)| Some((element, *end?))).collect();
        let mut works = Works::default();
        let mut changes = Vec::new();
        for (element, road) in roads.iter().filter_map(|&element| Some((element, element.get::<Road>()?))) {
            let joining: Vec<Point> =
                ends.iter().filter(|(other, _)| other.path != element.path).map(|&(_, end)| end).collect();
            // A ring has nothing but its bends to go by.
            let is_ring = road.course[0].distance(road.course[road.course.len() - 1]) <= WORTH_SHARING / 4.0;
            let how = if is_ring { Rerouting::WhereBlocked } else { how };
            let stops = self.stops(&road.course, &joining, how);
            let is_sound = |index: usize| {
                let leg = Segment { start: stops[index - 1], end: stops[index] };
                how == Rerouting::WhereBlocked && !leg.points_near(map.grid.area()).any(|point| self.is_hindered(point))
            };
            let course = self.course(&stops, is_sound, &mut works);
            if course != road.course {
                changes.push(Change::Set(
                    element.path.clone(),
                    Snippet::of(map, element).with_course(&course, map.grid).json,
                ));
            }
        }
        let mut edit = shaping::build(map, name, works.into_snippets().collect());
        edit.changes.extend(changes);
        edit
    }

    fn is_hindered(&self, point: Point) -> bool {
        Hindrance::at(&self.landscape, point.cell()).is_some()
    }

    /// The points of a course that are kept, with those where other roads end on it.
    fn stops(&self, course: &[Point], joining: &[Point], how: Rerouting) -> Vec<Point> {
        /// In cells.
        const JUNCTION: f64 = 2.0;
        let mut stops = Vec::from_iter(course.first().copied());
        for stretch in Segment::along(course) {
            let mut junctions: Vec<Point> =
                joining.iter().copied().filter(|&end| stretch.distance(end) <= JUNCTION).collect();
            junctions.sort_by(|a, b| stretch.nearest_share(*a).total_cmp(&stretch.nearest_share(*b)));
            let is_needed = how == Rerouting::Whole
                || stretch.points_near(self.landscape.area()).any(|point| self.is_hindered(point));
            let kept = junctions
                .into_iter()
                .filter(|_| is_needed)
                .chain((how == Rerouting::WhereBlocked).then_some(stretch.end));
            stops.extend(kept.filter(|&point| !self.is_hindered(point)));
        }
        stops.dedup_by(|next, last| next.distance(*last) <= JUNCTION && how == Rerouting::Whole);
        let end = course[course.len() - 1];
        if stops.len() > 1 && stops.last().is_some_and(|last| last.distance(end) <= JUNCTION) {
            stops.pop();
        }
        stops.push(end);
        stops
    }

    /// `None` if there is no way.
    fn leg(&self, leg: Segment, works: &mut Works) -> Option<Vec<Point>> {
        let [from, to] = [leg, leg.reversed()].map(|line| self.going.ashore(line.start, line.end));
        let (from, to) = from.zip(to)?;
        let cells = self.going.search(from, to, true)?;
        let keeps = |end: Point, cell: Cell| {
            if end.cell() == cell || !self.landscape.area().contains(end.cell()) { end } else { cell.centre() }
        };
        let mut course = vec![keeps(leg.start, from)];
        let mut here = from;
        let runs: Vec<&[Cell]> =
            cells.chunk_by(|&one, &next| self.going.passage_kind(one) == self.going.passage_kind(next)).collect();
        for run in runs.iter().take(runs.len() - 1).skip(1) {
            if let Some(passage) = self.passage(run, works) {
                let Segment { start, end } =
                    if passage.is_beyond(run[0].centre()) { passage.0.reversed() } else { passage.0 };
                course.extend(self.going.bends(here, start.cell()).into_iter().chain([start, end]));
                here = end.cell();
            }
        }
        course.extend(self.going.bends(here, to).into_iter().chain([keeps(leg.end, to)]));
        Some(without_doubling_back(course))
    }

    /// The bridge or gate for a run of cells that crosses a river or a wall. One that is not there yet joins the `works`.
    fn passage(&self, run: &[Cell], works: &mut Works) -> Option<Passage> {
        let Landscape { map, terrain, obstacles, .. } = &*self.landscape;
        let crossed = Segment { start: run[0].centre(), end: run[run.len() - 1].centre() };
        let middle = run[run.len() / 2];
        let kind = self.going.passage_kind(middle)?;
        let is_shared = |work: &&Work| {
            let way = work.passage.0;
            let offset = middle.centre() - work.passage.middle();
            // Not one over another river or wall that runs beside this one.
            let is_abreast = offset.dot(way.direction()).abs() <= way.length() / 2.0;
            work.crosses == kind
                && offset.length() <= WORTH_SHARING
                && is_abreast
                && way.direction().dot(crossed.direction()).abs() > 0.6
        };
        if let Some(work) = works.0.iter().find(is_shared) {
            return Some(work.passage);
        }
        let (passage, snippet) = match kind {
            Going::Deck => {
                let deck = terrain.decks().iter().find(|deck| deck.cells.contains(middle))?;
                return ((deck.share_at(crossed.start) - deck.share_at(crossed.end)).abs() > 0.5)
                    .then(|| Passage::over(deck.axis));
            }
            Going::Gate => {
                return obstacles
                    .gates
                    .iter()
                    .find(|gate| gate.slot.contains(middle))
                    .map(|gate| Passage::through(gate.built));
            }
            Going::River => {
                let reach = crossed.direction() * 2.0;
                let span = Segment { start: crossed.start - reach, end: crossed.end + reach };
                let written = bridge::new(span, map.grid).read(map.grid)?;
                let deck = terrain.water.refitted(written.get()?);
                (Passage::over(deck), bridge::new(span, map.grid))
            }
            _ => {
                let (_, gate) = walls::gate_near(map, middle.centre())?;
                (Passage::through(gate), gate::new(gate, None, map.grid))
            }
        };
        works.0.push(Work { crosses: kind, passage, snippet });
        Some(passage)
    }
}

/// A stop that lies closer to a bridge than its landing does would make the road go back and forth.
fn without_doubling_back(mut course: Vec<Point>) -> Vec<Point> {
    /// In cells.
    const SHORT: f64 = 5.0;
    course.dedup();
    let turns_back = |points: &[Point]| {
        let [before, after] = [points[1] - points[0], points[2] - points[1]];
        before.length().min(after.length()) < SHORT && before.normalize_or_zero().dot(after.normalize_or_zero()) < -0.7
    };
    while let Some(index) = course.windows(3).position(turns_back) {
        course.remove(index + 1);
    }
    course
}
