use std::f64::consts::TAU;

use super::outlines::Ripples;
use crate::grid::{LONGEST_SIDE, MapGrid, OnMap, Point, Rect, Segment};
use crate::terrain::{Lake, LakeShape};

/// The most that the shore strays from the lake's ellipse, as a share of it.
const WANDER: f64 = 0.08;

/// The outline of a lake, in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shore {
    pub centre: Point,
    pub half_axes: Point,
    pub turn: Point,
    shape: LakeShape,
    ripples: Ripples<2>,
}

impl Shore {
    pub fn of(lake: &Lake, grid: MapGrid) -> Self {
        let phase = grid.world(lake.centre).dot(Point::new(0.071, 0.113));
        Self {
            centre: lake.centre,
            half_axes: lake.size / (2.0 * grid.tile),
            turn: Point::towards(lake.rotation),
            shape: lake.shape,
            ripples: Ripples::new([(3, 0.055, phase), (7, 0.025, -1.7 * phase)]),
        }
    }

    /// The game floods no cell beyond these, which clips the corners of a basin that is turned.
    pub fn bounds(&self) -> Rect {
        let reach = 1.1 * self.half_axes.max_element() + 1.0;
        Rect::between((self.centre - reach).floor().cell(), (self.centre + reach).ceil().cell())
    }

    /// No point farther than this from its centre is in it.
    pub(super) fn reach(&self) -> f64 {
        1.5 * self.half_axes.abs().max_element()
    }

    pub fn contains(&self, point: Point) -> bool {
        /// Where a basin's side lies exactly on a row of cells, the game's rounding floods the middle of that row.
        const ROUNDING: f64 = 5e-7;
        let at = (point - self.centre).rotate_back(self.turn) / self.half_axes;
        match self.shape {
            LakeShape::Natural => {
                let out = at.length() - 1.0;
                out < -WANDER || out <= WANDER && out <= self.ripples.at(at.normalize_or(Point::X))
            }
            LakeShape::Round => at.length_squared() <= 1.0,
            LakeShape::Basin => at.x.powi(12) + at.y.powi(12) <= 1.0 + ROUNDING,
        }
    }

    /// About how many cells a point is inside the shore; negative outside.
    pub(super) fn inset(&self, point: Point) -> f64 {
        let at = (point - self.centre).rotate_back(self.turn) / self.half_axes;
        let outwards = at.normalize_or(Point::X);
        let (inside, normal) = match self.shape {
            LakeShape::Natural => (1.0 + self.ripples.at(outwards) - at.length(), outwards),
            LakeShape::Round => (1.0 - at.length(), outwards),
            LakeShape::Basin => {
                (1.0 - (at.x.powi(12) + at.y.powi(12)).powf(1.0 / 12.0), outwards.map(|axis| axis.powi(11)).normalize())
            }
        };
        inside / (normal / self.half_axes).length()
    }

    /// Points round its ellipse, about a cell apart.
    pub(super) fn samples(&self) -> impl Iterator<Item = Point> {
        let count = 4.0 * (TAU / 4.0 * self.half_axes.max_element().clamp(4.0, LONGEST_SIDE.into())).ceil();
        let outwards = move |step: u32| Point::from_angle(TAU * f64::from(step) / count);
        (0..count as u32).map(move |step| self.centre + (outwards(step) * self.half_axes).rotate(self.turn))
    }

    /// With both half-axes longer by so many cells.
    pub(super) fn grown(self, cells: f64) -> Self {
        Self { half_axes: self.half_axes + cells, ..self }
    }

    /// Cuts a stretch of river back to the shore if just one of its ends is in the lake.
    pub(super) fn trim(&self, stretch: Segment) -> Segment {
        let shore = |mut dry: Point, mut wet: Point| {
            for _ in 0..24 {
                let middle = dry.lerp_monotonic(wet, 0.5);
                if self.contains(middle) {
                    wet = middle;
                } else {
                    dry = middle;
                }
            }
            dry
        };
        match (self.contains(stretch.start), self.contains(stretch.end)) {
            (true, false) => Segment { start: shore(stretch.end, stretch.start), ..stretch },
            (false, true) => Segment { end: shore(stretch.start, stretch.end), ..stretch },
            _ => stretch,
        }
    }
}
