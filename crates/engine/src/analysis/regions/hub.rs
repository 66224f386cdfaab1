//! Settling ties in the same way on a map and on its mirror image.

use crate::grid::{CellSet, Point, Rect};

/// Parts of a cell.
const PRECISION: f64 = 16.0;

/// The centre of mass of the open ground, which a mirror takes along. Of two equal choices the nearer to it is made.
#[derive(Clone, Copy)]
pub(super) struct Hub(Point);

impl Hub {
    /// Unless the ground is balanced, the hub lies between rows and between half rows, so that few places tie again.
    pub fn of(open: &CellSet, map: Rect) -> Self {
        let moments = open.iter().map(|span| (span.bounds().centre() - map.centre()) * span.bounds().area() as f64);
        let offset = moments.sum::<Point>() / open.count().max(1) as f64;
        let odd = |axis: f64| {
            if axis == 0.0 { 0.0 } else { (2.0 * (axis.abs() * PRECISION / 2.0).floor() + 1.0).copysign(axis) }
        };
        Self(map.centre() + offset.map(odd) / PRECISION)
    }

    /// On the farther axis, and then on the nearer.
    pub fn distance(self, point: Point) -> [u16; 2] {
        let offset = (point - self.0).abs() * PRECISION;
        [offset.max_element() as u16, offset.min_element() as u16]
    }
}
