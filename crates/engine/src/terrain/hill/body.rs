use std::sync::Arc;

use super::band::{BandShape, Spine};
use super::mask::Mask;
use super::mound::Mound;
use super::{Family, Proportions};
use crate::grid::{Cell, CellSet, Grid, MapGrid, Point, Rect, Segment};
use crate::terrain::Body;
use crate::terrain::erosion::{self, Wear};
use crate::terrain::simd::{self, Batch, PointBatch, all, lerp, power, smooth, within};

/// Where positions are on a hill: the body is where `foot` is at most 1, and the crown where `crown` is.
#[derive(Clone, Copy)]
pub struct RadialPositionBatch {
    pub foot: Batch,
    pub crown: Batch,
}

/// The same for one position.
pub(super) struct RadialPosition {
    pub foot: f32,
    pub crown: f32,
}

/// The part of a hill that a cell is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Zone {
    #[default]
    Outside,
    Slope,
    /// The outer part of the crown, which the game is stricter about opening.
    CrownEdge,
    Crown,
}

impl Zone {
    pub fn is_crown(self) -> bool {
        matches!(self, Self::CrownEdge | Self::Crown)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct BodyCell {
    pub height: f32,
    pub zone: Zone,
    pub wear: Wear,
}

/// The game raises only this many times a hill's reach around its centre, which can cut a large mound off straight.
const WINDOW: f64 = 1.18;
/// The share of the height at which the slope meets the crown.
const SHOULDER: f32 = 0.94;

#[derive(Clone)]
pub(super) enum BodyShape {
    Mound(Box<Mound>),
    Band(Box<BandShape>),
    Mask(Arc<Mask>),
}

/// A hill without its ramps.
pub struct RaisedBody {
    pub source: Body,
    pub size: Proportions,
    pub cells: Grid<BodyCell>,
    pub footprint: CellSet,
    pub crown: CellSet,
    pub(super) shape: BodyShape,
}

impl RaisedBody {
    pub fn new(body: &Body, grid: MapGrid) -> Self {
        let size = Proportions::of(body, grid);
        let shape = match size.family {
            Family::Mound => BodyShape::Mound(Box::new(Mound::new(&size))),
            Family::Band => BodyShape::Band(Box::new(BandShape::new(body, &size, grid))),
            Family::Mask => BodyShape::Mask(Arc::new(Mask::new(&body.cells, &size, grid.area()))),
        };
        let mut cells =
            Grid::from_rows(Self::area(body, grid), |first, row| shape.clone().raise_row(first, row, &size));
        if size.scale.erodes {
            erosion::erode(&mut cells, |cell| cell.height, |cell| (cell.zone == Zone::Slope).then_some(&mut cell.wear));
        }
        let footprint = CellSet::of_grid(&cells, |cell| cell.zone != Zone::Outside);
        let crown = CellSet::of_grid(&cells, |cell| cell.zone.is_crown());
        Self { source: body.clone(), size, cells, footprint, crown, shape }
    }

    /// The part of the map outside which it raises nothing.
    pub(in crate::terrain) fn area(body: &Body, grid: MapGrid) -> Rect {
        let size = Proportions::of(body, grid);
        let window = |reach: f64| Rect::around([size.centre], WINDOW * reach + 1.0);
        grid.area().intersection(match size.family {
            Family::Mound => window(size.half_extents.max_element()),
            Family::Band => {
                let band = BandShape::new(body, &size, grid);
                let vertices = band.spine.vertices.iter();
                let farthest = vertices.clone().map(|vertex| vertex.abs().max_element()).fold(0.0, f64::max);
                let near_spine = Rect::around(vertices.map(|&vertex| size.on_map(vertex)), band.reach());
                window(band.spine.half_thickness + farthest).intersection(near_spine)
            }
            Family::Mask => body.cells.bounds(),
        })
    }

    /// The cells that painting starts from. A mask's may reach off the map.
    pub fn painted(&self) -> &CellSet {
        if self.size.family == Family::Mask { &self.source.cells } else { &self.footprint }
    }

    pub fn spine(&self) -> Option<&Spine> {
        if let BodyShape::Band(band) = &self.shape { Some(&band.spine) } else { None }
    }

    /// Half the crown's width where it is narrow, which limits the width of a lane.
    pub(super) fn crown_breadth(&self) -> f64 {
        match &self.shape {
            BodyShape::Mound(mound) => mound.crown_axes.min_element(),
            BodyShape::Band(band) => self.size.crown_of(band.spine.half_thickness),
            BodyShape::Mask(mask) => self.size.crown_of(mask.rim),
        }
    }

    /// The radial positions of any points, on the body or off it.
    pub(super) fn probe(&self) -> impl FnMut(Point) -> RadialPosition {
        let mut shape = self.shape.clone();
        move |at| {
            let radial_positions = match &mut shape {
                BodyShape::Mound(mound) => mound.radial_positions(self.size.local(at).into(), f32::MAX),
                BodyShape::Band(band) => Some(band.radial_positions(self.size.local(at).into())),
                BodyShape::Mask(mask) => Some(mask.radial_positions(at)),
            };
            radial_positions.map_or(
                RadialPosition { foot: f32::MAX, crown: f32::MAX },
                |RadialPositionBatch { foot, crown }| RadialPosition {
                    foot: foot.as_array()[0],
                    crown: crown.as_array()[0],
                },
            )
        }
    }

    /// What the ramp from a gate points at.
    pub(super) fn target(&self, gate: Point) -> Point {
        match &self.shape {
            BodyShape::Mound(_) => self.size.centre,
            BodyShape::Band(band) => self.size.on_map(band.spine.nearest_point(self.size.local(gate))),
            BodyShape::Mask(mask) => mask.descend(gate),
        }
    }

    /// The entrance that the game invents for a hill that has none.
    pub fn fallback_entrance(&self) -> Point {
        /// Longer than any map, and so an end to the search on an absurdly large hill.
        const FARTHEST: u32 = 1 << 13;
        let size = &self.size;
        let west = Point::new(-1.0, 0.0);
        let (origin, direction, first) = match &self.shape {
            BodyShape::Mound(_) => (Point::ZERO, west, 0.98 * size.half_extents.x),
            BodyShape::Band(band) => {
                let (middle, along) = band.spine.halfway();
                (middle, along.perp() * -1.0, band.spine.half_thickness)
            }
            BodyShape::Mask(mask) => {
                let [from, to] =
                    [mask.painted.first(), mask.painted.last()].map(|cell| (cell.centre().x - size.centre.x).abs());
                (Point::ZERO, west, 1.0 + from.max(to))
            }
        };
        let at = |distance: f64| size.on_map(origin + direction * distance);
        let mut radial_positions = self.probe();
        let limit = 1.5 * size.half_extents.max_element() + 8.0;
        let mut distances = (0..FARTHEST).map(|step| first + f64::from(step));
        at(distances.find(|&distance| distance >= limit || radial_positions(at(distance)).foot > 1.0).unwrap_or(limit)
            + 2.0)
    }
}

impl BodyShape {
    fn raise_row(&mut self, first: Cell, row: &mut [BodyCell], size: &Proportions) {
        let area = Rect::between(first, first.offset(row.len() as i32 - 1, 0));
        let near_spine: Option<CellSet> = if let Self::Band(band) = self {
            let vertices: Vec<Point> = band.spine.vertices.iter().map(|&vertex| size.on_map(vertex)).collect();
            Some(
                Segment::along(&vertices)
                    .flat_map(|stretch| stretch.rows_within(band.reach(), area))
                    .map(Rect::as_span)
                    .collect(),
            )
        } else {
            None
        };
        for (first, cells) in simd::pieces(first, row) {
            let local = PointBatch::from_cell(first).local_to(size.centre, size.turn);
            let is_near =
                |near: &CellSet| near.iter().any(|span| span.to >= first.x && span.from < first.x + cells.len() as i32);
            let radial_positions = match self {
                Self::Mound(mound) => mound.radial_positions(local, 1.0),
                Self::Band(band) => near_spine.as_ref().is_some_and(is_near).then(|| band.radial_positions(local)),
                Self::Mask(mask) => Some(mask.radial_positions_from(first)),
            };
            if let Some(radial_positions) =
                radial_positions.filter(|radial_positions| radial_positions.foot.simd_le(Batch::ONE).any())
            {
                raise(cells, radial_positions, size);
            }
        }
    }
}

fn raise(cells: &mut [BodyCell], RadialPositionBatch { foot, crown }: RadialPositionBatch, size: &Proportions) {
    let is_crown = crown.simd_le(Batch::ONE);
    let mut share = 1.0 - size.scale.crown_sag * (1.0 - smooth((1.0 - crown) / 0.22));
    if !is_crown.all() {
        let climbed = within((1.0 - foot) / (crown - foot).fast_max(all(0.08)), 0.0, 1.0);
        let toe = power(climbed, 1.28);
        let brow = 1.0 - power(1.0 - climbed, 1.38);
        share = is_crown.select(share, SHOULDER * lerp(toe, brow, smooth((climbed - 0.42) / 0.36)));
    }
    let heights = (share * all(size.height)).to_array();
    for (lane, cell) in cells.iter_mut().enumerate().filter(|(lane, _)| foot.as_array()[*lane] <= 1.0) {
        cell.height = heights[lane];
        cell.zone = match crown.as_array()[lane] {
            ..=0.85 => Zone::Crown,
            ..=1.0 => Zone::CrownEdge,
            _ => Zone::Slope,
        };
    }
}
