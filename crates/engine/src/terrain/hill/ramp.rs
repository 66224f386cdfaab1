use super::{Gate, RaisedBody};
use crate::grid::{Cell, CellSet, MapGrid, OnMap, Point, Rect, Segment, Span};
use crate::terrain::erosion::Wear;
use crate::terrain::simd::{self, Batch, PointBatch, WIDTH, all, power, smooth, smoother};
use crate::terrain::{Access, Cover, LandCell};

/// How far a ramp runs on past the first crown cell.
const INTO_CROWN: f64 = 7.0;
const NARROWEST_HALF_LANE: f64 = 1.5;

/// The way up from one gate.
pub struct Ramp {
    pub gate: Gate,
    /// The walkable cells, before mountains and water have their say.
    pub lane: CellSet,
    pub bounds: Rect,
    /// None if the gate has nothing to point at, and is only its own cell.
    earthworks: Option<Earthworks>,
}

#[derive(Clone, Copy)]
struct Earthworks {
    foot: Point,
    direction: Point,
    length: f64,
    /// The part of the length that lies before the gate.
    apron: f64,
    half_width: f64,
    height: f64,
}

/// The places of eight cells on a ramp.
struct Stations {
    /// A mask of those that lie between its ends.
    alongside: Batch,
    /// The share of the hill's height climbed so far.
    climbed: Batch,
    off_centre: Batch,
    half_width: Batch,
}

impl Ramp {
    pub fn new(gate: Gate, body: &RaisedBody, grid: MapGrid) -> Self {
        let earthworks = Earthworks::new(&gate, body, grid.area());
        let mut lane: CellSet = [gate.cell].into_iter().collect();
        let mut bounds = Rect::of(gate.cell);
        if let Some(works) = earthworks {
            lane =
                works.rows(works.widest(), grid.area()).flat_map(|row| works.lane_in(row)).chain(lane.iter()).collect();
            bounds = works.rows(works.reach(), grid.area()).fold(bounds, Rect::union);
        }
        Self { gate, lane, bounds, earthworks }
    }

    /// From its foot to its top.
    pub fn axis(&self) -> Option<Segment> {
        self.earthworks.as_ref().map(Earthworks::axis)
    }

    /// The same ramp, for a gate in the same place that other entrances have made.
    pub(super) fn for_gate(&self, gate: Gate) -> Self {
        Self { gate, lane: self.lane.clone(), ..*self }
    }

    /// On the cells of one row. `before` holds their heights from before this hill, which a ramp never cuts below.
    pub(super) fn lay(&self, row: Rect, land: &mut [LandCell], before: &[f32], mut in_lane: impl FnMut(usize)) {
        let index = |x: i32| (x - row.west) as usize;
        if let Some(works) = self.earthworks {
            for part in works.rows(works.reach(), row).filter(|part| !part.is_empty()) {
                for (first, cells) in simd::pieces(part.first(), &mut land[index(part.west)..index(part.east)]) {
                    works.shape(first, cells, &before[index(first.x)..]);
                }
            }
        }
        let lane = self.lane.row(row.north).iter().flat_map(|span| span.from.max(row.west)..row.east.min(span.to + 1));
        for index in lane.map(index) {
            let land = &mut land[index];
            if land.cover != Cover::Mountain {
                land.access = Access::Ramp;
                land.wear = Wear::default();
                land.cover = if land.cover == Cover::Ground { Cover::Hill } else { land.cover };
                in_lane(index);
            }
        }
        if row.contains(self.gate.cell) {
            land[index(self.gate.cell.x)].access = Access::Ramp;
        }
    }
}

impl Earthworks {
    fn new(gate: &Gate, body: &RaisedBody, map: Rect) -> Option<Self> {
        let start = gate.cell.centre();
        let target =
            [body.target(start), body.size.centre].into_iter().find(|target| target.distance(start) >= 1e-3)?;
        let direction = (target - start).normalize_or(Point::X);

        let longest = target.distance(start).floor() + 3.0;
        let mut radial_positions = body.probe();
        let cells = (0..longest as u32).map(|step| (start + direction * f64::from(step)).cell());
        let to_crown =
            cells.take_while(|&cell| map.contains(cell)).position(|cell| radial_positions(cell.centre()).crown <= 1.0);
        let inner = to_crown.map_or(longest, |steps| longest.min(steps.max(1) as f64 + INTO_CROWN));
        let apron = f64::from((0.9 * inner as f32).round()).clamp(8.0, 24.0);
        let half_width =
            (body.size.scale.lane_half_width + gate.spread).min(0.62 * body.crown_breadth()).max(NARROWEST_HALF_LANE);
        Some(Self {
            foot: start - direction * apron,
            direction,
            length: apron + inner - 1.0,
            apron,
            half_width,
            height: body.size.height,
        })
    }

    fn axis(&self) -> Segment {
        Segment { start: self.foot, end: self.foot + self.direction * self.length }
    }

    /// No part of the lane is farther than this from the axis.
    fn widest(&self) -> f64 {
        self.half_width * 1.15 * 1.2
    }

    /// Nor any of the cutting and filling beside it than this.
    fn reach(&self) -> f64 {
        self.widest() + f64::from(Self::embankment(all(self.height)).as_array()[0])
    }

    fn embankment(height: Batch) -> Batch {
        (1.2 * height).fast_max(all(4.0))
    }

    /// Row by row, the cells that may be within `reach` of the axis and not beyond its ends.
    fn rows(&self, reach: f64, area: Rect) -> impl Iterator<Item = Rect> {
        let Self { foot, direction, length, .. } = *self;
        self.axis().rows_within(reach + 1.0, area).map(move |row| {
            let along_row = (f64::from(row.north) - foot.y) * direction.y;
            let end = |along: f64| Point::new(foot.x + (along - along_row) / direction.x, row.north.into());
            if direction.x.abs() < 1e-3 {
                row
            } else {
                row.intersection(Rect::around([end(-0.5), end(length + 0.5)], 0.0))
            }
        })
    }

    fn stations(&self, first: Cell) -> Stations {
        let PointBatch { x: along, z: across } = PointBatch::from_cell(first).local_to(self.foot, self.direction);
        let climbed = smoother(along / all(self.length));
        let narrowing = (1.15 - 0.2 * climbed) * (1.2 - 0.2 * smooth((climbed - 0.18) / 0.4));
        let mouth = 0.82 + 0.18 * smoother(along / all(self.apron));
        let alongside = along.simd_ge(all(-0.5)) & along.simd_le(all(self.length + 0.5));
        Stations { alongside, climbed, off_centre: across.abs(), half_width: all(self.half_width) * narrowing * mouth }
    }

    fn lane_in(&self, row: Rect) -> Vec<Span> {
        let mut spans: Vec<Span> = Vec::new();
        for first in row.columns().step_by(WIDTH).map(|x| Cell::new(x, row.north)) {
            let Stations { alongside, off_centre, half_width, .. } = self.stations(first);
            let in_lane = (alongside & off_centre.simd_le(half_width.fast_max(all(NARROWEST_HALF_LANE)))).to_bitmask();
            for x in (first.x..row.east).take(WIDTH).filter(|x| in_lane >> (x - first.x) & 1 == 1) {
                Span::add(&mut spans, Cell::new(x, first.z), ());
            }
        }
        spans
    }

    /// Cuts and fills the cells from `first` on, but never below `floors`.
    fn shape(&self, first: Cell, cells: &mut [LandCell], floors: &[f32]) {
        let Stations { alongside, climbed, off_centre, half_width } = self.stations(first);
        let centre = all(self.height) * power(climbed, 0.92);
        let aside = (off_centre - 0.16 * half_width) / (0.84 * half_width + Self::embankment(centre));
        let is_worked = alongside & aside.simd_lt(Batch::ONE);
        if is_worked.none() {
            return;
        }
        let is_worked = is_worked.to_bitmask();
        let centre = centre.to_array();
        let kept = power(smooth(aside), 1.3).to_array();
        for (lane, (cell, floor)) in cells.iter_mut().zip(floors).enumerate() {
            if is_worked >> lane & 1 == 1 && cell.cover != Cover::Mountain {
                cell.height = floor.max(centre[lane] + (cell.height - centre[lane]) * kept[lane]);
            }
        }
    }
}
