use std::f64::consts::PI;

use super::curves::{lerp, smooth};
use super::land::Land;
use super::noise::{hash, scramble};
use super::{Class, TerrainCell};
use crate::grid::{Cell, Grid, MapGrid, OnMap, Point, Rect, Segment};
use crate::terrain::Inset;

/// World units of wet ground beyond the water's edge.
pub const MARGIN: f64 = 0.6;
/// The farthest that the water shifts sideways, and its greatest half-width, as shares of the river's width.
const MEANDER: f64 = 0.145;
const HALF_WIDTH: f64 = 0.54;
/// In cells.
const WIDEST_BANK: f64 = 26.0;
const BANK_GRADE: f64 = 0.35;

/// One straight stretch of a river. The game treats each alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    /// In cells.
    pub line: Segment,
    /// In world units.
    pub width: f64,
    pub bed: f32,
    /// Whether a heightmap lifts its bed, as it does unless the river has a level of its own.
    pub follows_bedrock: bool,
    /// In world units, if all of it can be waded.
    pub ford_depth: Option<f64>,
    pub grid: MapGrid,
}

/// The water's place across a stretch, in world units.
pub struct Channel {
    pub shift: f64,
    pub half_width: f64,
}

/// The most that a river's banks are pulled towards its bed at a cell.
#[derive(Clone, Copy)]
pub struct Bank {
    pub pull: f32,
    pub bed: f32,
}

impl Stretch {
    /// The flow at a share of the way along.
    pub fn flow(&self, share: f64) -> Channel {
        let at = self.grid.world(self.line.at(share));
        let swell = 0.45 * noise(at * 0.015) + 0.36 * noise(at * 0.055) + 0.19 * noise(at * 0.14);
        let sway = 2.0 * noise(Point::new(3.6 * share, 0.1 * self.line.length() * self.grid.tile)) - 1.0;
        Channel {
            shift: MEANDER * self.width * (PI * share).sin() * sway,
            half_width: HALF_WIDTH * self.width * (0.85 + 0.3 * swell),
        }
    }

    /// In cells, as are the next two.
    fn half_channel(&self) -> f64 {
        self.width / (2.0 * self.grid.tile)
    }

    pub(crate) fn widest_margin(&self) -> f64 {
        ((1.15 * HALF_WIDTH + MEANDER) * self.width + MARGIN) / self.grid.tile
    }

    fn reach(&self) -> f64 {
        self.widest_margin().max(self.half_channel() + WIDEST_BANK)
    }

    pub fn bounds(&self) -> Rect {
        self.line.bounds(self.reach())
    }

    #[inline]
    pub(super) fn bed_beside(&self, at: Point, land: &Land) -> f32 {
        if self.follows_bedrock && land.has_bedrock() {
            self.bed + land.lift_at(self.line.at(self.line.nearest_share(at)))
        } else {
            self.bed
        }
    }

    /// Makes the channel and its margin water, and notes in `banks` how the ground slopes to the bed.
    pub(super) fn cut(&self, cells: &mut Grid<TerrainCell>, land: &Land, banks: &mut Grid<Bank>) {
        let tile = self.grid.tile;
        let length = self.line.length();
        let direction = self.line.direction();
        let half_channel = self.half_channel();
        let widest_margin = self.widest_margin();
        let longest_side = f64::from(self.grid.width.max(self.grid.depth));
        let least_bank = (0.025 * longest_side).clamp(4.5, 16.0).max(0.45 * self.width / tile);

        for row in self.line.rows_within(self.reach(), cells.area()) {
            let pairs =
                cells.stretch_mut(row.north, row.columns()).iter_mut().zip(banks.stretch_mut(row.north, row.columns()));
            for (x, (cell, bank)) in row.columns().zip(pairs) {
                let at = Cell::new(x, row.north).centre();
                let along = (at - self.line.start).dot(direction).clamp(0.0, length);
                let gap = at - self.line.start - direction * along;
                let bed = self.bed_beside(at, land);
                let graded = f64::from((cell.height - bed).abs()) * (1.0 / (BANK_GRADE * tile));
                let bank_width = least_bank.max(graded).min(WIDEST_BANK);
                if gap.dot(gap) > widest_margin.max(half_channel + bank_width).powi(2) {
                    continue;
                }
                let distance = gap.length();
                // The margin yields to ramps and mountains; the channel yields to nothing.
                let may_be_margin = distance <= widest_margin + Inset::REACH
                    && distance > half_channel - Inset::REACH
                    && !matches!(cell.class, Class::Ramp | Class::Mountain);
                let margin_inset = if may_be_margin { self.margin_inset(at) } else { f64::MIN };
                cell.in_water.unite(margin_inset.max(half_channel - distance));
                if distance <= half_channel + 1e-9 || distance <= widest_margin && margin_inset >= 0.0 {
                    cell.class = Class::Water;
                }
                let pull = 1.0 - smooth((distance - half_channel) / bank_width) as f32;
                if pull > bank.pull {
                    *bank = Bank { pull, bed };
                }
            }
        }
    }

    /// The middle of the water beside `at`, in cells, and its half-width there in world units.
    pub fn water_beside(&self, at: Point) -> (Point, f64) {
        let share = self.line.nearest_share(at);
        let Channel { shift, half_width } = self.flow(share);
        (self.line.at(share) + self.line.direction().perp() * (shift / self.grid.tile), half_width)
    }

    pub fn is_in_channel(&self, at: Point) -> bool {
        self.line.distance(at) <= self.half_channel()
    }

    pub fn is_in_margin(&self, at: Point) -> bool {
        self.line.distance(at) <= self.widest_margin() && self.margin_inset(at) >= 0.0
    }

    /// In cells from the margin's outer edge; negative beyond it.
    fn margin_inset(&self, at: Point) -> f64 {
        let (middle, half_width) = self.water_beside(at);
        (half_width.max(self.width / 2.0) + MARGIN - at.distance(middle) * self.grid.tile) / self.grid.tile
    }
}

/// Rivers have a plainer noise than hills: no seed, no octaves and no easing.
fn noise(at: Point) -> f64 {
    let corner = at.map(f64::floor).cell();
    let share = at - at.map(f64::floor);
    let value = |east, south| f64::from(scramble(hash(corner.offset(east, south))) >> 8) / f64::from((1 << 24) - 1);
    lerp(lerp(value(0, 0), value(1, 0), share.x), lerp(value(0, 1), value(1, 1), share.x), share.y)
}
