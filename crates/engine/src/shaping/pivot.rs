//! Chooses the point about which a selection is rotated or mirrored.
//!
//! The transformed selection yields the same point again, so that the inverse transform restores every position.

use crate::grid::{Mirror, Motion, OnMap, Point};
use crate::map::kinds::wall;
use crate::map::{Element, Map};

/// Added to a centre before it is rounded, so that one which is equally far from two pivots picks a definite one.
const TIE_BREAKER: Point = Point::new(0.002, 0.0007);

/// Whether `elements` are everything on the map, and spread over enough of it to stand for the map itself.
pub(super) fn is_whole_map(map: &Map, elements: &[&Element]) -> bool {
    let half_side = f64::from(map.grid.width.min(map.grid.depth)) / 2.0;
    elements.len() == map.elements.len()
        && find_bounds(elements).is_some_and(|[min, max]| min.distance(max) >= half_side)
}

fn find_bounds(elements: &[&Element]) -> Option<[Point; 2]> {
    let centres = || elements.iter().map(|element| element.centre);
    Some([centres().reduce(Point::min)?, centres().reduce(Point::max)?])
}

/// The step, in cells, to which the pivot is rounded: whole cells keep walls on even cells, and half cells keep painted
/// cells and whole positions whole. `None` for a single element that can stay exactly where it is.
fn get_pivot_step(elements: &[&Element]) -> Option<f64> {
    match elements {
        [only] if only.kind != wall::KIND && only.data.cells().is_none() => None,
        _ if elements.iter().any(|element| element.data.is_fortification()) => Some(1.0),
        _ => Some(0.5),
    }
}

/// The nearest point whose coordinates are both even or both odd multiples of `step`. A quarter turn about such a point
/// maps the even multiples of `step` onto themselves.
pub(super) fn round_to_quarter_turn_pivot(point: Point, step: f64) -> Point {
    let diagonals = (Point::new(point.x + point.y, point.x - point.y) / (2.0 * step)).round();
    Point::new(diagonals.x + diagonals.y, diagonals.x - diagonals.y) * step
}

/// The rotation of `elements` by `degrees` about their centroid, or that of the whole map about its middle.
pub fn create_rotation(map: &Map, elements: &[&Element], degrees: f64) -> Motion {
    let (centre, tie_breaker) = if is_whole_map(map, elements) {
        (map.grid.middle(), TIE_BREAKER)
    } else {
        let centroid = elements.iter().map(|element| element.centre).sum::<Point>() / elements.len().max(1) as f64;
        // A rotation back starts from the rotated centroid, so it needs the rotated tie breaker.
        (centroid, TIE_BREAKER.rotate(Point::towards((-degrees).max(0.0))))
    };
    let step = get_pivot_step(elements).filter(|_| degrees % 90.0 == 0.0);
    let pivot = step.map_or(centre, |step| round_to_quarter_turn_pivot(centre + tie_breaker, step));
    Motion::Turn { degrees, pivot }
}

/// The reflection of `elements` about the centre of their bounding box, or that of the whole map about its middle.
pub fn create_reflection(map: &Map, elements: &[&Element], mirror: Mirror) -> Motion {
    let bounds = find_bounds(elements).filter(|_| !is_whole_map(map, elements));
    let centre = bounds.map_or(map.grid.middle(), |[min, max]| min.midpoint(max));
    // Positions are read in 32 bits, which must not decide a tie.
    let round = |step: f64| centre.map(|axis| ((axis / step * 1e3).round() / 1e3).round_ties_even() * step);
    Motion::Mirror(mirror, get_pivot_step(elements).map_or(centre, round))
}
