//! The wandering edges that the game gives to things that would otherwise be tidy geometric figures.

use super::noise::{Noise, Variation};
use super::simd::{Batch, PointBatch, all};
use crate::grid::Point;

/// Pushes positions about.
#[derive(Clone)]
pub struct Warp {
    frequency: f64,
    noises: [Noise<4>; 2],
}

impl Warp {
    pub fn new(variation: Variation, breadth: f64) -> Self {
        Self { frequency: 0.75 / breadth, noises: [variation.noise(0x243F_6A88), variation.noise(0x85A3_08D3)] }
    }

    /// From -1 to 1 on each axis.
    #[inline]
    pub fn at(&mut self, local: PointBatch) -> PointBatch {
        let PointBatch { x, z } = local * all(self.frequency);
        PointBatch { x: self.noises[0].at(x, z), z: self.noises[1].at(x + 11.0, z - 7.0) }
    }
}

/// A sum of sines of whole multiples of an angle. It works from the angle's unit vector, with no trigonometry a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ripples<const COUNT: usize>([(u32, Point); COUNT]);

impl<const COUNT: usize> Ripples<COUNT> {
    /// Each is a multiple, an amplitude and a phase, in rising order of multiple.
    pub fn new(ripples: [(u32, f64, f64); COUNT]) -> Self {
        Self(ripples.map(|(multiple, amplitude, phase)| (multiple, Point::new(phase.cos(), phase.sin()) * amplitude)))
    }

    #[inline]
    fn at_each(&self, direction: PointBatch) -> Batch {
        let mut sum = Batch::ZERO;
        let mut turned = direction;
        let mut turns = 1;
        for &(multiple, wave) in &self.0 {
            while turns < multiple {
                turned = turned.turned(direction);
                turns += 1;
            }
            sum += turned.turned(wave).z;
        }
        sum
    }

    pub fn at(&self, direction: Point) -> f64 {
        self.at_each(direction.into()).as_array()[0].into()
    }
}

#[derive(Clone)]
pub struct RoughEllipse {
    per_axis: Point,
    frequency: f64,
    roughness: f32,
    phase: f32,
    ripples: Ripples<3>,
    jitter: [Noise<3>; 2],
    edge: Noise<3>,
}

impl RoughEllipse {
    const JITTER: f32 = 0.2;

    pub fn new(half_axes: Point, roughness: f32, variation: Variation) -> Self {
        let phase = f64::from(variation.phase);
        Self {
            per_axis: half_axes.map(f64::recip),
            frequency: 0.72 / half_axes.min_element().max(1.0),
            roughness,
            phase: variation.phase,
            ripples: Ripples::new([(2, 0.35, phase), (3, 0.28, -1.31 * phase), (5, 0.20, 0.73 * phase)]),
            jitter: [variation.noise(0xB71D_4E29), variation.noise(0x5C93_A167)],
            edge: variation.noise(0x91E1_0DA5),
        }
    }

    /// Below 1 inside and above 1 outside.
    pub fn radial_position(&mut self, local: PointBatch) -> Batch {
        let PointBatch { x, z } = local * all(self.frequency);
        let jitter = PointBatch { x: self.jitter[0].at(x, z), z: self.jitter[1].at(x + 17.3, z - 9.1) };
        let at = local * self.per_axis + jitter * Batch::splat(Self::JITTER * self.roughness);
        let length = at.length();
        let direction = at * (1.0 / length.fast_max(all(1e-12)));
        let edge = self.edge.at(1.7 * direction.x + self.phase, 1.7 * direction.z - self.phase);
        length / (1.0 + self.roughness * (self.ripples.at_each(direction) + 0.17 * edge))
    }

    /// The least that the radial position is, anywhere within `slack` of `local` on each axis. It needs no noise.
    #[inline]
    pub fn least_radial_position(&self, local: PointBatch, slack: Point) -> Batch {
        let nearest = (PointBatch { x: local.x.abs(), z: local.z.abs() } - slack) * self.per_axis
            - Batch::splat(Self::JITTER * self.roughness);
        PointBatch { x: nearest.x.fast_max(Batch::ZERO), z: nearest.z.fast_max(Batch::ZERO) }.length()
            * (1.0 / (1.0 + self.roughness))
    }
}
