//! The game's seeded noise. Every figure here is the game's own: change one and outlines stop matching.

use std::ops::{BitXor, Shr};

use wide::u32x8;

use super::simd::{Batch, PointBatch, all, lerp};
use crate::grid::{Cell, Point};

const COLUMN_FACTOR: u32 = 73_856_093;
const ROW_FACTOR: u32 = 19_349_663;

/// For one word or eight.
#[inline(always)]
fn scrambled<T: Copy + BitXor<Output = T> + Shr<u32, Output = T>>(bits: T, times: impl Fn(T, u32) -> T) -> T {
    let bits = times(bits ^ bits >> 17, 0xED5A_D4BB);
    let bits = times(bits ^ bits >> 11, 0xAC4C_1B51);
    let bits = times(bits ^ bits >> 15, 0x3184_8BAB);
    bits ^ bits >> 14
}

pub fn scramble(bits: u32) -> u32 {
    scrambled(bits, u32::wrapping_mul)
}

pub fn hash(cell: Cell) -> u32 {
    (cell.x as u32).wrapping_mul(COLUMN_FACTOR) ^ (cell.z as u32).wrapping_mul(ROW_FACTOR)
}

fn salt(seed: u32) -> u32 {
    seed.wrapping_mul(83_492_791).wrapping_add(2_654_435_769)
}

const VALUE_BITS: u32 = (1 << 24) - 1;

/// A value from 0 to 1 for each cell and seed.
pub fn lattice_value(cell: Cell, seed: u32) -> f64 {
    f64::from(scramble(hash(cell) ^ salt(seed)) & VALUE_BITS) / f64::from(VALUE_BITS + 1)
}

/// One octave. The cells of a row mostly fall in the lattice square of those before, so it remembers that one's corners.
#[derive(Clone, Copy)]
struct Octave {
    salt: u32,
    origin: [f32; 2],
    corners: [f32; 4],
}

impl Octave {
    #[inline(always)]
    fn at(&mut self, at: PointBatch) -> Batch {
        let mut within = PointBatch { x: at.x - self.origin[0], z: at.z - self.origin[1] };
        let is_inside =
            within.x.fast_min(within.z).simd_ge(Batch::ZERO) & within.x.fast_max(within.z).simd_lt(Batch::ONE);
        let [north_west, north_east, south_west, south_east] = if is_inside.all() {
            let [north_west, north_east, south_west, south_east] = self.corners;
            [north_west.into(), north_east.into(), south_west.into(), south_east.into()]
        } else {
            let origin = PointBatch { x: floor(at.x), z: floor(at.z) };
            within = at - origin;
            self.corners_at(origin)
        };
        let PointBatch { x: east, z: south } = within * within * (PointBatch::from(all(3.0)) - within * all(2.0));
        lerp(lerp(north_west, north_east, east), lerp(south_west, south_east, east), south)
    }

    #[inline(never)]
    fn corners_at(&mut self, origin: PointBatch) -> [Batch; 4] {
        let sides = |axis: Batch, factor: u32| {
            let near = axis.fast_trunc_int().cast_unsigned() * u32x8::splat(factor);
            [near, near + u32x8::splat(factor)]
        };
        let [west, east] = sides(origin.x, COLUMN_FACTOR);
        let [north, south] = sides(origin.z, ROW_FACTOR);
        let mut corners = [Batch::ZERO; 4];
        for ((values, hash), last) in
            corners.iter_mut().zip([west ^ north, east ^ north, west ^ south, east ^ south]).zip(&mut self.corners)
        {
            let bits = scrambled(hash ^ u32x8::splat(self.salt), |bits, factor| bits * u32x8::splat(factor))
                & u32x8::splat(VALUE_BITS);
            *values = Batch::from_i32x8(bits.cast_signed()) * (1.0 / (VALUE_BITS + 1) as f32);
            *last = values.as_array()[7];
        }
        self.origin = [origin.x.as_array()[7], origin.z.as_array()[7]];
        corners
    }
}

/// Without a call into the C library, which is what processors before SSE4 would get.
#[inline(always)]
fn floor(value: Batch) -> Batch {
    let whole = Batch::from_i32x8(value.fast_trunc_int());
    whole - (whole.simd_gt(value) & Batch::ONE)
}

/// Layered noise from -1 to 1.
#[derive(Clone)]
pub struct Noise<const OCTAVES: usize>([Octave; OCTAVES]);

impl<const OCTAVES: usize> Noise<OCTAVES> {
    fn new(seed: u32) -> Self {
        Self(std::array::from_fn(|octave| Octave {
            salt: salt(seed.wrapping_add(97 * octave as u32)),
            origin: [f32::MAX; 2],
            corners: [0.0; 4],
        }))
    }

    #[inline]
    pub fn at(&mut self, x: Batch, z: Batch) -> Batch {
        let mut sum = Batch::ZERO;
        let mut total = 0.0;
        let mut weight = 1.0;
        let mut at = PointBatch { x, z };
        for octave in &mut self.0 {
            sum += weight * octave.at(at);
            total += weight;
            weight /= 2.0;
            at = at + at;
        }
        sum * (2.0 / total) - 1.0
    }
}

/// What makes one hill or mountain look unlike another. It comes from its position and height.
#[derive(Clone, Copy)]
pub struct Variation {
    seed: u32,
    pub phase: f32,
}

impl Variation {
    pub fn of_hill(centre: Point, height: f64) -> Self {
        Self {
            seed: seed(centre, 29.0, 43.0) ^ 0x6A09_E667,
            phase: (0.083 * centre.x + 0.127 * centre.y + 0.31 * height) as f32,
        }
    }

    pub fn of_mountain(centre: Point, height: f64) -> Self {
        Self {
            seed: seed(centre, 31.0, 17.0) ^ 0xA17E_35D9,
            phase: (0.071 * centre.x + 0.113 * centre.y + 0.19 * height) as f32,
        }
    }

    pub fn varied(self, salt: u32, phase_shift: f32) -> Self {
        Self { seed: self.seed ^ salt, phase: self.phase + phase_shift }
    }

    pub fn noise<const OCTAVES: usize>(self, salt: u32) -> Noise<OCTAVES> {
        Noise::new(self.seed ^ salt)
    }

    /// One draw, from -1 to 1.
    pub fn chance(self, salt: u32, x: f32, z: f32) -> f64 {
        self.noise::<3>(salt).at(x.into(), z.into()).as_array()[0].into()
    }
}

/// In 32 bits: a sum that lands next to a whole number would otherwise pick another seed than the game's.
fn seed(centre: Point, per_column: f32, per_row: f32) -> u32 {
    (per_column * centre.x as f32 + per_row * centre.y as f32).abs() as u32
}
