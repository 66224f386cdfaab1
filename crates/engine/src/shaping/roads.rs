//! Leading roads over bridges and through gates.

use crate::grid::{Point, Segment};
use crate::map::kinds::gate::WallGate;
use crate::map::text::Change;
use crate::map::{Element, Map, Snippet};
use crate::terrain::{Road, Shallows};

/// The straight way over a bridge or through a gate, from open ground to open ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passage(pub Segment);

impl Passage {
    /// `deck` is as the game refits it.
    pub fn over(deck: Segment) -> Self {
        /// In cells.
        const LANDING: f64 = 3.0;
        let landing = deck.direction() * LANDING;
        Self(Segment { start: (deck.start - landing).round(), end: (deck.end + landing).round() })
    }

    pub fn through(gate: WallGate) -> Self {
        let way = gate.passage(5);
        Self(Segment { start: way.first().centre(), end: way.last().centre() })
    }

    pub fn across(ford: &Shallows) -> Self {
        let reach = ford.host.line.direction().perp() * ford.half_size.y;
        Self(Segment { start: (ford.centre - reach).round(), end: (ford.centre + reach).round() })
    }

    pub fn middle(self) -> Point {
        self.0.at(0.5)
    }

    /// Whether a point lies nearer to its end than to its start.
    pub fn is_beyond(self, point: Point) -> bool {
        (point - self.middle()).dot(self.0.direction()) > 0.0
    }

    /// A road's course by way of `to`, if it now leads over this passage or ends at it.
    fn rerouted(self, course: &[Point], mut to: Self) -> Option<Vec<Point>> {
        /// In cells from the passage's middle line.
        const ON_IT: f64 = 3.5;
        let distance = |stretch: Segment| {
            [self.0.start, self.middle(), self.0.end]
                .map(|point| stretch.distance(point))
                .into_iter()
                .fold(f64::MAX, f64::min)
        };
        let (nearest, stretch) =
            Segment::along(course).enumerate().min_by(|(_, a), (_, b)| distance(*a).total_cmp(&distance(*b)))?;
        let is_near = |passage: Self, point: Point| passage.0.distance(point) <= ON_IT + 1.0;
        let is_clear = |point: &Point| !is_near(self, *point) && !is_near(to, *point);
        let before = course[..=nearest].iter().rposition(is_clear).map_or(&[][..], |last| &course[..=last]);
        let after =
            course[nearest + 1..].iter().position(is_clear).map_or(&[][..], |first| &course[nearest + 1 + first..]);
        let [from, towards] = [before.last().or(course.first())?, after.first().or(course.last())?];
        let sides = [*from, *towards].map(|point| self.is_beyond(point));
        let only_passes_by = sides[0] == sides[1] && !before.is_empty() && !after.is_empty();
        if distance(stretch) > ON_IT || only_passes_by {
            return None;
        }
        let alignment = self.0.direction().dot(to.0.direction());
        let is_reversed = if alignment.abs() > 0.5 { alignment < 0.0 } else { to.is_beyond(*from) != sides[0] };
        if is_reversed {
            to = Self(to.0.reversed());
        }
        let mut course =
            [before, &sides.map(|is_beyond| if is_beyond { to.0.end } else { to.0.start }), after].concat();
        course.dedup();
        (course.len() > 1).then_some(course)
    }
}

/// What takes roads along when passages move, each from its first place to its second. `spared` are left alone.
pub fn following(map: &Map, moves: &[[Passage; 2]], spared: &[&Element]) -> Vec<Change> {
    /// In cells.
    const JUNCTION: f64 = 2.0;
    if moves.is_empty() {
        return Vec::new();
    }
    let lead = |course: Vec<Point>, &[from, to]: &[Passage; 2]| from.rerouted(&course, to).unwrap_or(course);
    let roads = map.all::<Road>().filter(|(element, _)| spared.iter().all(|other| other.path != element.path));
    let led: Vec<(&Element, &Road, Vec<Point>)> =
        roads.map(|(element, road)| (element, road, moves.iter().fold(road.course.clone(), lead))).collect();
    let is_on =
        |course: &[Point], point: Point| Segment::along(course).any(|stretch| stretch.distance(point) <= JUNCTION);
    let moved: Vec<_> = led.iter().filter(|(_, road, new)| road.course != *new).collect();
    // A road that ended on one that has moved goes on to meet it.
    let rejoined = |own: &Element, end: Point| {
        let (.., moved) = moved
            .iter()
            .find(|(other, road, new)| other.path != own.path && is_on(&road.course, end) && !is_on(new, end))?;
        let nearest = Segment::along(moved).map(|stretch| stretch.at(stretch.nearest_share(end)).round());
        nearest.min_by(|a, b| a.distance(end).total_cmp(&b.distance(end)))
    };
    let change = |(element, road, course): &(&Element, &Road, Vec<Point>)| {
        let mut course = course.clone();
        for end in [0, course.len() - 1] {
            course[end] = rejoined(element, course[end]).unwrap_or(course[end]);
        }
        (course != road.course)
            .then(|| Change::Set(element.path.clone(), Snippet::of(map, element).with_course(&course, map.grid).json))
    };
    led.iter().filter_map(change).collect()
}

/// Where roads cross a line.
pub fn crossings(map: &Map, line: Segment) -> Vec<Point> {
    let stretches = map.all::<Road>().flat_map(|(_, road)| Segment::along(&road.course));
    stretches.filter_map(|stretch| Some(line.at(line.crossing(stretch)?))).collect()
}

/// What leads the roads that cross a new wall close to one of its gates through that gate.
pub fn through_gates(map: &Map, gates: &[WallGate]) -> Vec<Change> {
    /// In cells along the wall.
    const CLOSE_BY: f64 = 12.0;
    let moves = gates.iter().flat_map(|&gate| {
        let reach = gate.run.vector() * CLOSE_BY;
        let crossings = crossings(map, Segment { start: gate.centre - reach, end: gate.centre + reach });
        crossings.into_iter().map(move |centre| [WallGate { centre, ..gate }, gate].map(Passage::through))
    });
    following(map, &moves.collect::<Vec<_>>(), &[])
}
