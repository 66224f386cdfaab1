use std::sync::Arc;

use super::Proportions;
use super::body::RadialPositionBatch;
use crate::grid::{MapGrid, OnMap, Point, Segment};
use crate::terrain::noise::{Noise, Variation};
use crate::terrain::outlines::Warp;
use crate::terrain::simd::{Batch, PointBatch, all, smooth, within};
use crate::terrain::{Body, Shape};

/// The line that a corridor, arc, elbow, ring or path follows, in the hill's local positions.
pub struct Spine {
    pub vertices: Vec<Point>,
    pub half_thickness: f64,
    /// Where an arc or ring begins and how far it goes, or how far an elbow opens, in degrees.
    pub sweep_start: f64,
    pub sweep: f64,
    /// The half-extents less the half-thickness: how far the line itself reaches.
    pub inner: Point,
    closed: bool,
    /// Each stretch, with the length of the line before it.
    stretches: Vec<(Segment, f64)>,
    length: f64,
}

/// How positions lie to the nearest point of a spine.
struct Nearest {
    distance: Batch,
    along: Batch,
    /// 1 to the right of it and -1 to the left.
    side: Batch,
}

impl Spine {
    pub fn of(body: &Body, size: &Proportions, grid: MapGrid) -> Self {
        let narrow = size.half_extents.min_element();
        let usual = if body.shape == Shape::Corridor { narrow } else { 0.34 * narrow };
        let wanted = body.thickness.map_or(usual, |thickness| thickness / (2.0 * grid.tile));
        let half_thickness = if body.shape == Shape::Path { wanted } else { wanted.min(narrow) }.max(1.25);
        let inner = (size.half_extents - half_thickness).map(|axis| axis.max(0.0));
        let sweep = match body.shape {
            Shape::Elbow => body.arc.unwrap_or(90.0).clamp(15.0, 345.0),
            Shape::Ring => body.arc.unwrap_or(360.0).clamp(5.0, 360.0),
            _ => body.arc.unwrap_or(120.0).clamp(5.0, 360.0),
        };
        let sweep_start = body.arc_start.unwrap_or(-sweep / 2.0);

        let mut closed = false;
        let vertices = match body.shape {
            Shape::Corridor => {
                let is_wide = size.half_extents.x >= size.half_extents.y;
                let end = if is_wide { Point::new(inner.x, 0.0) } else { Point::new(0.0, inner.y) };
                vec![end * -1.0, end]
            }
            Shape::Elbow => {
                let corner = inner * -1.0;
                vec![Point::new(inner.x, -inner.y), corner, corner + Point::towards(sweep) * (2.0 * inner.y)]
            }
            Shape::Path => {
                closed = matches!(&body.points[..], [first, _, .., last] if first.distance(*last) < 0.5);
                body.points.iter().map(|&point| size.local(point)).collect()
            }
            _ => {
                closed = sweep >= 359.0;
                let steps = ((sweep / 9.0).ceil() as u32).max(6);
                let share = |step: u32| if closed && step == steps { 0.0 } else { f64::from(step) / f64::from(steps) };
                (0..=steps).map(|step| Point::towards(sweep_start + sweep * share(step)) * inner).collect()
            }
        };
        let mut length = 0.0;
        let measured = Segment::along(&vertices).map(|stretch| {
            let before = length;
            length += stretch.length();
            (stretch, before)
        });
        let stretches = measured.collect();
        Self { vertices, half_thickness, sweep_start, sweep, inner, closed, stretches, length }
    }

    fn nearest(&self, to: PointBatch) -> Nearest {
        let mut least = Batch::splat(f32::MAX);
        let mut along = Batch::ZERO;
        let mut across = Batch::ZERO;
        for &(stretch, before) in &self.stretches {
            let local = to.local_to(stretch.start, stretch.direction());
            let foot = within(local.x, 0.0, stretch.length());
            let squared = (local.x - foot) * (local.x - foot) + local.z * local.z;
            let is_nearer = squared.simd_lt(least);
            least = squared.fast_min(least);
            along = is_nearer.select(foot + all(before), along);
            across = is_nearer.select(local.z, across);
        }
        Nearest { distance: least.sqrt(), along, side: across.simd_ge(Batch::ZERO).select(Batch::ONE, -Batch::ONE) }
    }

    /// Of equally near points, that of the earlier stretch.
    pub fn nearest_point(&self, to: Point) -> Point {
        let points = self.stretches.iter().map(|(stretch, _)| stretch.at(stretch.nearest_share(to)));
        points.min_by(|a, b| a.distance(to).total_cmp(&b.distance(to))).unwrap_or(to)
    }

    /// The point halfway along, and the direction there. At a vertex the earlier stretch counts.
    pub fn halfway(&self) -> (Point, Point) {
        let half = self.length / 2.0;
        let index = self.stretches.partition_point(|(_, before)| *before < half - 1e-9).saturating_sub(1);
        let (stretch, before) = self.stretches[index];
        (stretch.start + stretch.direction() * (half - before), stretch.direction())
    }
}

/// Ground within a wavering distance of a spine.
#[derive(Clone)]
pub struct BandShape {
    pub spine: Arc<Spine>,
    taper: f64,
    warp: Warp,
    warp_reach: f64,
    crown_share: f64,
    foot: Wobble,
    crown: Wobble,
}

impl BandShape {
    pub fn new(body: &Body, size: &Proportions, grid: MapGrid) -> Self {
        let spine = Spine::of(body, size, grid);
        let variation = size.variation();
        let half_thickness = spine.half_thickness;
        Self {
            taper: if spine.closed { 0.0 } else { body.taper },
            spine: Arc::new(spine),
            warp: Warp::new(variation, half_thickness),
            warp_reach: size.scale.band_warp * half_thickness,
            crown_share: (size.crown_of(half_thickness) / half_thickness).clamp(0.05, 0.94),
            foot: Wobble::new(size.scale.band_foot_roughness, variation),
            crown: Wobble::new(size.scale.band_crown_roughness, variation.varied(0x1319_8A2E, 0.1)),
        }
    }

    /// No part of the body is farther than this from the spine.
    pub fn reach(&self) -> f64 {
        self.spine.half_thickness * f64::from(1.0 + self.foot.roughness) + self.warp_reach * std::f64::consts::SQRT_2
    }

    pub fn radial_positions(&mut self, local: PointBatch) -> RadialPositionBatch {
        let Nearest { distance, along, side } = self.spine.nearest(local + self.warp.at(local) * all(self.warp_reach));
        let length = self.spine.length;
        let from_end =
            along.fast_min(all(length) - along) * all(if length > 0.0 { 2.0 / (0.55 * length) } else { 0.0 });
        let narrowing = (1.0 - all(self.taper) * (1.0 - smooth(from_end))).fast_max(all(0.18));
        let distance = distance / (narrowing * all(self.spine.half_thickness));
        RadialPositionBatch {
            foot: distance / self.foot.at(along, side),
            crown: distance / (all(self.crown_share) * self.crown.at(along, side)),
        }
    }
}

/// How much wider or narrower a band is along its length.
#[derive(Clone)]
struct Wobble {
    roughness: f32,
    phase: f32,
    noise: Noise<3>,
}

impl Wobble {
    fn new(roughness: f32, variation: Variation) -> Self {
        Self { roughness, phase: variation.phase, noise: variation.noise(0x91E1_0DA5) }
    }

    fn at(&mut self, along: Batch, side: Batch) -> Batch {
        let turn = 0.16 * along;
        let phase = self.phase;
        let noise = self.noise.at(0.61 * turn + phase, 3.17 * side - 0.41 * phase);
        1.0 + self.roughness * (0.30 * (turn + phase).sin() + 0.24 * (1.73 * turn - 1.31 * phase).sin() + 0.26 * noise)
    }
}
