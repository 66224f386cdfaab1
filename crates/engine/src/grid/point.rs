use super::{Cell, Rect};

/// A position or a vector on the ground plane. Its `y` is the map's `z`, and cell centres lie on whole numbers.
pub type Point = glam::DVec2;

/// What the map needs of a [`Point`] that glam does not have. Angles are in degrees, from east towards south.
pub trait OnMap {
    /// The unit vector at an angle.
    fn towards(degrees: f64) -> Self;

    fn degrees(self) -> f64;

    /// The nearest cell, halves going away from zero as in the game.
    fn cell(self) -> Cell;

    /// Undoes `rotate` by the unit vector `turn`.
    fn rotate_back(self, turn: Self) -> Self;
}

impl OnMap for Point {
    #[inline]
    fn towards(degrees: f64) -> Self {
        Self::from_angle(degrees.to_radians())
    }

    #[inline]
    fn degrees(self) -> f64 {
        self.to_angle().to_degrees()
    }

    #[inline]
    fn cell(self) -> Cell {
        Cell::new(self.x.round() as i32, self.y.round() as i32)
    }

    #[inline]
    fn rotate_back(self, turn: Self) -> Self {
        self.rotate(Self::new(turn.x, -turn.y))
    }
}

/// A straight stretch between two points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub start: Point,
    pub end: Point,
}

impl Segment {
    /// The stretches of a polyline.
    #[inline]
    pub fn along(points: &[Point]) -> impl Iterator<Item = Segment> + '_ {
        points.windows(2).map(|pair| Segment { start: pair[0], end: pair[1] })
    }

    #[inline]
    pub fn reversed(self) -> Self {
        Self { start: self.end, end: self.start }
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.start.distance(self.end)
    }

    #[inline]
    pub fn direction(self) -> Point {
        (self.end - self.start).normalize_or(Point::X)
    }

    #[inline]
    pub fn at(self, share: f64) -> Point {
        self.start.lerp_monotonic(self.end, share)
    }

    /// How far along, from 0 to 1, the segment comes nearest to `point`.
    #[inline]
    pub fn nearest_share(self, point: Point) -> f64 {
        let run = self.end - self.start;
        ((point - self.start).dot(run) / run.dot(run).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    #[inline]
    pub fn distance(self, point: Point) -> f64 {
        point.distance(self.at(self.nearest_share(point)))
    }

    /// How far along this segment `other` crosses or touches it. Parallel segments do not cross.
    #[inline]
    pub fn crossing(self, other: Segment) -> Option<f64> {
        let run = self.end - self.start;
        let other_run = other.end - other.start;
        let gap = other.start - self.start;
        let skew = run.perp().dot(other_run);
        let shares = [gap.perp().dot(other_run) / skew, gap.perp().dot(run) / skew];
        (skew.abs() > 1e-9 && shares.iter().all(|share| (0.0..=1.0).contains(share))).then_some(shares[0])
    }

    /// Points along it, no more than a cell apart, less those that are far from `area`.
    #[inline]
    pub fn points_near(self, area: Rect) -> impl Iterator<Item = Point> {
        let steps = self.length().ceil().max(1.0);
        let nearest = (self.nearest_share(area.centre()) * steps) as i64;
        let reach = i64::from(area.width() + area.depth());
        ((nearest - reach).max(0)..=(nearest + reach).min(steps as i64)).map(move |step| self.at(step as f64 / steps))
    }

    #[inline]
    pub fn bounds(self, reach: f64) -> Rect {
        Rect::around([self.start, self.end], reach)
    }

    /// Row by row, the parts of `area` that may lie within `reach`: far fewer cells than a diagonal's bounds.
    pub fn rows_within(self, reach: f64, area: Rect) -> impl Iterator<Item = Rect> {
        let area = self.bounds(reach).intersection(area);
        let fall = self.end.y - self.start.y;
        area.rows().map(move |z| {
            let share = |row: f64| ((row - self.start.y) / fall).clamp(0.0, 1.0);
            let near = [f64::from(z) - reach, f64::from(z) + reach];
            let ends = if fall == 0.0 { [self.start, self.end] } else { near.map(|row| self.at(share(row))) };
            Rect::around(ends, reach).intersection(area.row(z))
        })
    }
}
