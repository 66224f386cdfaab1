use super::river::{Channel, MARGIN, Stretch};
use crate::grid::{CellSet, MapGrid, OnMap, Point, Rect, Segment};
use crate::terrain::Bridge;

/// A bridge as the game builds it: squared to its river and just long enough.
#[derive(Clone, Debug, PartialEq)]
pub struct Deck {
    /// In cells.
    pub axis: Segment,
    /// In cells.
    pub half_width: f64,
    pub cells: CellSet,
    /// Whether it has found a river. Without one it stays as it is written.
    pub is_refitted: bool,
}

impl Deck {
    pub(super) fn fit(bridge: &Bridge, rivers: &[Stretch], grid: MapGrid) -> Self {
        /// The edge of a deck often lies exactly on a row of cells, which is then part of it.
        const ROUNDING: f64 = 1e-6;
        let refitted = refitted(bridge, rivers);
        let axis = refitted.unwrap_or(bridge.span);
        let direction = axis.direction();
        let half_width = bridge.width / (2.0 * grid.tile);
        let map = grid.area();
        let on_deck = |at: Point| {
            let at = (at - axis.start).rotate_back(direction);
            (-1.0..=axis.length() + 1.0).contains(&at.x) && at.y.abs() <= half_width + ROUNDING
        };
        let near: CellSet = axis.rows_within(half_width + 1.0, map).map(Rect::as_span).collect();
        let planks = near.keeping(|cell| on_deck(cell.centre()));

        // A deck narrower than a cell still has the cells along its axis.
        let lengthened = Segment { start: axis.start - direction, end: axis.end + direction };
        let keel = lengthened.points_near(map).map(Point::cell).filter(|&cell| map.contains(cell));
        Self { axis, half_width, cells: planks.painted(&keel.collect()), is_refitted: refitted.is_some() }
    }

    /// Its cells, and those beside them.
    pub(super) fn bounds(&self) -> Rect {
        self.cells.bounds().grown(1)
    }

    /// How many cells a point is inside its edge; negative outside.
    pub(super) fn inset(&self, point: Point) -> f64 {
        let at = (point - self.axis.start).rotate_back(self.axis.direction());
        (self.half_width - at.y.abs()).min(at.x + 1.0).min(self.axis.length() + 1.0 - at.x)
    }

    /// How far along the axis, from 0 to 1, a point lies.
    #[inline]
    pub fn share_at(&self, point: Point) -> f64 {
        self.axis.nearest_share(point)
    }
}

/// `None` if it finds no river. The game fits it a second time, to its own result.
pub(super) fn refitted(bridge: &Bridge, rivers: &[Stretch]) -> Option<Segment> {
    let once = refit(bridge.span, bridge.width, rivers)?;
    Some(refit(once, bridge.width, rivers).unwrap_or(once))
}

/// `width` is in world units, as is all here but the segments.
fn refit(span: Segment, width: f64, rivers: &[Stretch]) -> Option<Segment> {
    /// Enough for any real deck, and a bound on the work for an absurd one.
    const MOST_SAMPLES: f64 = 512.0;
    let middle = span.at(0.5);
    let crossed = rivers.iter().find_map(|river| Some((river, river.line.crossing(span)?)));
    let (river, share) = crossed.or_else(|| {
        let distance = |river: &Stretch| river.line.distance(middle) * river.grid.tile;
        let near = rivers.iter().filter(|river| distance(river) <= 3.0 * river.width);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|river| (river, river.line.nearest_share(middle)))
    })?;

    let tile = river.grid.tile;
    let across = river.line.direction().perp();
    let side = if across.dot(span.end - span.start) >= 0.0 { 1.0 } else { -1.0 };
    let samples = (2.0 * width).ceil().min(MOST_SAMPLES);
    let spread = width / (river.line.length() * tile);
    let shares =
        (0..=samples as u32).map(|sample| (share + spread * (f64::from(sample) / samples - 0.5)).clamp(0.0, 1.0));
    let mut ahead = river.width / 2.0;
    let mut behind = river.width / 2.0;
    for Channel { shift, half_width } in shares.map(|share| river.flow(share)) {
        ahead = ahead.max(half_width + shift * side);
        behind = behind.max(half_width - shift * side);
    }
    let landing = MARGIN + (0.06 * width).max(0.03 * river.width).clamp(1.0, 1.5);
    let landing = landing + (width + 0.01 - (ahead + behind + 2.0 * landing)).max(0.0) / 2.0;
    let end = |reach: f64| river.line.at(share) + across * (side * reach / tile);
    Some(Segment { start: end(-behind - landing), end: end(ahead + landing) })
}
