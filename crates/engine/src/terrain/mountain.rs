use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::Scale;
use super::erosion::{self, Wear};
use super::land::{Cover, LandCell};
use super::noise::{Noise, Variation, lattice_value};
use super::outlines::RoughEllipse;
use super::simd::{self, Batch, PointBatch, all, power, smooth, within};
use crate::grid::{Grid, MapGrid, OnMap, Point, Rect};
use crate::terrain::Mountain;

/// Lower skirts than this, in world units, do not count as mountain.
const LOWEST: f32 = 0.01;

/// The centres of a map's mountains, each with its place among them.
#[derive(Debug, Default)]
pub struct Peaks(RTree<GeomWithData<[f64; 2], usize>>);

impl Peaks {
    pub fn at(centres: impl Iterator<Item = Point>) -> Self {
        let peak = |(place, centre): (usize, Point)| GeomWithData::new(centre.to_array(), place);
        Self(RTree::bulk_load(centres.enumerate().map(peak).collect()))
    }

    /// The nearest other than the one at `centre`; of equals, the first.
    fn neighbour(&self, centre: Point) -> Option<Point> {
        let mut others = self.0.nearest_neighbor_iter_with_distance_2(centre.to_array()).skip(1);
        let (nearest, least) = others.next()?;
        let equals = others.take_while(|&(_, distance)| distance == least && least > 0.0).map(|(peak, _)| peak);
        equals.chain([nearest]).min_by_key(|peak| peak.data).map(|peak| Point::from_array(*peak.geom()))
    }
}

/// A mountain's place and size as the game works them out. Lengths are in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Massif {
    pub centre: Point,
    pub half_axes: Point,
    /// The unit vector along its crest.
    pub turn: Point,
    /// In world units, as built.
    pub height: f64,
}

impl Massif {
    /// Without both a width and a depth, a mountain turns towards the nearest other.
    pub fn of(mountain: &Mountain, peaks: &Peaks, grid: MapGrid) -> Self {
        let footprint = mountain.footprint;
        let centre = mountain.footprint.centre;
        let (half_axes, aim) = if footprint.width.and(footprint.depth).is_some() {
            ((footprint.size() / (2.0 * grid.tile)).map(|axis| axis.max(2.0)), 0.0)
        } else {
            let radius = (footprint.radius / grid.tile).max(1.0);
            let nearest = peaks.neighbour(centre).map(|other| other - centre);
            let aim = nearest.map_or(0.0, Point::degrees) + 16.0 * (lattice_value(centre.cell(), 23063) - 0.5);
            (Point::new((1.38 * radius).max(radius + 6.0), (0.55 * radius).max(5.0)), aim)
        };
        let height = Scale::of(grid).mountain_height * mountain.height;
        Self { centre, half_axes, turn: Point::towards(footprint.rotation + aim), height }
    }

    pub(super) fn area(&self, grid: MapGrid) -> Rect {
        Rect::around([self.centre], self.half_axes.max_element() + 2.0).intersection(grid.area())
    }
}

pub(super) struct RaisedMountain {
    pub massif: Massif,
    pub cells: Grid<(f32, Wear)>,
}

impl RaisedMountain {
    pub fn new(massif: Massif, grid: MapGrid) -> Self {
        let relief = MountainRelief::new(&massif);
        let mut cells = Grid::from_rows(massif.area(grid), |first, row: &mut [(f32, Wear)]| {
            let mut relief = relief.clone();
            for (first, cells) in simd::pieces(first, row) {
                let heights =
                    all(massif.height) * relief.at(PointBatch::from_cell(first).local_to(massif.centre, massif.turn));
                for ((cell, _), height) in cells.iter_mut().zip(heights.to_array()) {
                    *cell = height;
                }
            }
        });
        if Scale::of(grid).erodes {
            erosion::erode(&mut cells, |(height, _)| *height, |(height, wear)| (*height > LOWEST).then_some(wear));
        }
        Self { massif, cells }
    }

    pub fn lay(&self, land: &mut Grid<LandCell>) {
        land.combine(&self.cells, |_, land, &(height, wear)| {
            if height > land.height.max(LOWEST) {
                land.height = height;
                land.wear = wear;
                land.cover = Cover::Mountain;
            }
        });
    }
}

#[derive(Clone)]
struct MountainRelief {
    half_axes: Point,
    phase: f32,
    skirt: RoughEllipse,
    crest_line: Noise<3>,
    summits: Noise<4>,
    coarse: Noise<5>,
    fine: Noise<4>,
    ravines: Noise<4>,
}

impl MountainRelief {
    fn new(massif: &Massif) -> Self {
        let variation = Variation::of_mountain(massif.centre, massif.height);
        Self {
            half_axes: massif.half_axes,
            phase: variation.phase,
            skirt: RoughEllipse::new(massif.half_axes, 0.31, variation.varied(0x4F1B_BCDC, 0.0)),
            crest_line: variation.noise(0xD1B5_4A35),
            summits: variation.noise(0xA409_3822),
            coarse: variation.noise(0xB7E1_5162),
            fine: variation.noise(0x94D0_49BB),
            ravines: variation.noise(0x369D_EA0F),
        }
    }

    /// The share of the full height at local positions.
    fn at(&mut self, local: PointBatch) -> Batch {
        if self.skirt.least_radial_position(local, Point::ZERO).simd_ge(Batch::ONE).all() {
            return Batch::ZERO;
        }
        let inside = 1.0 - self.skirt.radial_position(local);
        if inside.simd_le(Batch::ZERO).all() {
            return Batch::ZERO;
        }
        let PointBatch { x: along, z: across } = local * self.half_axes.map(f64::recip);
        let phase = self.phase;
        let foothills = smooth(inside / 0.16);

        let off_crest = across
            - 0.1 * (3.1 * along + phase).sin()
            - 0.075 * self.crest_line.at(1.7 * along + phase, Batch::splat(0.31 * phase));
        let flank = power(1.0 - off_crest.abs() / off_crest.simd_lt(Batch::ZERO).select(all(0.59), all(0.74)), 1.62);
        let crest = power(1.0 - 4.0 * off_crest.abs(), 1.18);
        let off_spur = across + 0.34 * along - 0.1 * (4.6 * along - phase).sin();
        let spur = power(1.0 - off_spur.abs() / 0.46, 1.3) * smooth((0.72 - (along + 0.1).abs()) / 0.38);
        let summit_wave =
            (10.6 * along + 1.7 * phase + 1.25 * self.summits.at(2.4 * along + phase, Batch::splat(0.47 * phase)))
                .sin();
        let summit = 0.67 + 0.33 * smooth((0.38 + 0.5 * summit_wave) / 0.76);
        let range =
            power(1.0 - along.abs(), 0.3) * (0.79 * flank * summit + 0.17 * crest * power(summit, 1.35) + 0.13 * spur);

        let coarse = self.coarse.at(2.6 * along + phase, 2.6 * across - phase);
        let fine = self.fine.at(7.4 * along - phase, 7.4 * across + phase);
        let ravine = 1.0 - self.ravines.at(5.2 * along + 0.55 * coarse, 5.2 * across - 0.55 * coarse).abs();
        let ravine = (0..3).fold(ravine, |ravine, _| ravine * ravine);
        let texture = 0.04 * (coarse - flank * foothills * ravine) + 0.01 * fine;
        within(foothills * (0.11 * power(inside, 0.78) + range + texture), 0.0, 1.06)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_neighbour_is_the_first_of_the_nearest() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 1..60 {
            let centres: Vec<Point> =
                (0..count).map(|_| Point::new(random.u8(0..9).into(), random.u8(0..9).into())).collect();
            let peaks = Peaks::at(centres.iter().copied());
            for (own, &centre) in centres.iter().enumerate() {
                let others = centres.iter().enumerate().filter(|&(other, _)| other != own).map(|(_, &other)| other);
                assert_eq!(peaks.neighbour(centre), others.min_by_key(|other| other.distance_squared(centre) as u32));
            }
        }
    }
}
