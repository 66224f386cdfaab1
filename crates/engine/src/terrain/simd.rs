//! Eight cells at a time. Shaping hills and mountains is most of the work of a build, and is the same sum for each cell.
//!
//! It is in 32 bits, as the game is. No lane's result depends on another's, so it does not matter how a row is cut up.

use std::ops::{Add, Mul, Sub};

use crate::grid::{Cell, Point};

/// One number for each of eight cells.
pub type Batch = wide::f32x8;
pub const WIDTH: usize = 8;

#[inline(always)]
pub fn all(value: f64) -> Batch {
    Batch::splat(value as f32)
}

#[inline(always)]
pub fn within(value: Batch, least: f64, greatest: f64) -> Batch {
    value.fast_max(all(least)).fast_min(all(greatest))
}

/// From 0 to 1, level at both ends.
#[inline(always)]
pub fn smooth(share: Batch) -> Batch {
    let share = within(share, 0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Like `smooth`, and with no bend at the ends either.
#[inline(always)]
pub fn smoother(share: Batch) -> Batch {
    let share = within(share, 0.0, 1.0);
    share * share * share * (share * (6.0 * share - 15.0) + 10.0)
}

#[inline(always)]
pub fn lerp(from: Batch, to: Batch, share: Batch) -> Batch {
    from + (to - from) * share
}

/// `base`, or zero if that is more, to a power.
#[inline]
pub fn power(base: Batch, exponent: f32) -> Batch {
    base.simd_gt(Batch::ZERO) & (base.fast_max(all(1e-12)).ln() * exponent).exp()
}

/// The lesser of two values, rounded off where they are within `blend` of each other.
#[inline(always)]
pub fn soft_min(one: Batch, other: Batch, blend: f32) -> Batch {
    let closeness = (blend - (one - other).abs()).fast_max(Batch::ZERO);
    one.fast_min(other) - closeness * closeness * (0.25 / blend)
}

/// Eight positions or vectors.
#[derive(Clone, Copy)]
pub struct PointBatch {
    pub x: Batch,
    pub z: Batch,
}

impl PointBatch {
    /// A cell and the seven to the east of it.
    #[inline(always)]
    pub fn from_cell(first: Cell) -> Self {
        Self { x: all(first.x.into()) + Batch::from([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]), z: all(first.z.into()) }
    }

    #[inline(always)]
    pub fn dot(self, other: impl Into<Self>) -> Batch {
        let Self { x, z } = self * other;
        x + z
    }

    #[inline(always)]
    pub fn length(self) -> Batch {
        self.dot(self).sqrt()
    }

    /// Turned by the angle of the unit vector `turn`.
    #[inline(always)]
    pub fn turned(self, turn: impl Into<Self>) -> Self {
        let turn = turn.into();
        Self { x: self.x * turn.x - self.z * turn.z, z: self.x * turn.z + self.z * turn.x }
    }

    /// As seen from `origin`, facing along the unit vector `turn`.
    #[inline(always)]
    pub fn local_to(self, origin: Point, turn: Point) -> Self {
        (self - origin).turned(Point::new(turn.x, -turn.y))
    }
}

impl From<Point> for PointBatch {
    #[inline(always)]
    fn from(point: Point) -> Self {
        Self { x: all(point.x), z: all(point.y) }
    }
}

impl From<Batch> for PointBatch {
    #[inline(always)]
    fn from(both: Batch) -> Self {
        Self { x: both, z: both }
    }
}

macro_rules! axis_by_axis {
    ($($operator:ident $method:ident),*) => {$(
        impl<T: Into<PointBatch>> $operator<T> for PointBatch {
            type Output = PointBatch;

            #[inline(always)]
            fn $method(self, other: T) -> PointBatch {
                let other = other.into();
                PointBatch { x: self.x.$method(other.x), z: self.z.$method(other.z) }
            }
        }
    )*};
}
axis_by_axis!(Add add, Sub sub, Mul mul);

/// A row in pieces of eight values or fewer, each with its cells.
#[inline(always)]
pub fn pieces<T>(first: Cell, row: &mut [T]) -> impl Iterator<Item = (Cell, &mut [T])> {
    (0..).step_by(WIDTH).map(move |east| first.offset(east, 0)).zip(row.chunks_mut(WIDTH))
}
