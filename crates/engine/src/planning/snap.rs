//! The places at which a road is likely to be meant to stop.

use crate::grid::{Point, Rect, Segment};
use crate::ground::Grade;
use crate::landscape::Landscape;
use crate::shaping::roads::Passage;
use crate::terrain::Road;

/// The nearest such place within `reach` cells of a point, and what it is. A line counts only if no point is in reach.
pub fn snap(landscape: &Landscape, at: Point, reach: f64) -> Option<(Point, &'static str)> {
    let Landscape { map, terrain, obstacles, ground, .. } = landscape;
    let nearest = |places: &mut dyn Iterator<Item = (Point, &'static str)>| {
        places
            .filter(|(place, _)| place.distance(at) <= reach)
            .min_by(|(a, _), (b, _)| a.distance(at).total_cmp(&b.distance(at)))
    };
    let courses = || map.all::<Road>().map(|(_, road)| &road.course);
    let ends = courses().flat_map(|course| [course.first(), course.last()]).flatten().map(|&end| (end, "junction"));
    let gates = obstacles.gates.iter().map(|gate| (gate.built.centre.round(), "gate"));
    let landings = terrain
        .decks()
        .iter()
        .map(|deck| Passage::over(deck.axis).0)
        .flat_map(|way| [(way.start, "bridge"), (way.end, "bridge")]);
    let hill_feet = terrain.hills().flat_map(|hill| &hill.ramps).filter_map(|ramp| Some(ramp.axis()?.start.round()));
    let ramp_feet = Rect::around([at], reach + 1.0).intersection(landscape.area()).cells().filter_map(|cell| {
        match ground.cells[cell].grade {
            Grade::Ramp { up, .. } => Some(cell.step(up.opposite()).centre()),
            _ => None,
        }
    });
    let feet = hill_feet.chain(ramp_feet).map(|foot| (foot, "ramp"));
    nearest(&mut ends.chain(gates).chain(landings).chain(feet)).or_else(|| {
        let on_roads = courses()
            .flat_map(|course| Segment::along(course))
            .map(|line| (line.at(line.nearest_share(at)).round(), "junction"));
        let last = landscape.area().last().centre();
        let own = at.round().clamp(Point::ZERO, last);
        let edges =
            [own.with_x(0.0), own.with_y(0.0), own.with_x(last.x), own.with_y(last.y)].map(|edge| (edge, "edge"));
        nearest(&mut on_roads.chain(edges))
    })
}
