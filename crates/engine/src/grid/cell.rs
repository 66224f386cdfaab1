use std::fmt;

use serde::{Serialize, Serializer};

use super::Point;
use crate::grid::OnMap;

/// One square of the map. `x` grows east and `z` south; cells sort row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from the north edge.
    pub z: i32,
    /// The column, from the west edge.
    pub x: i32,
}

impl Cell {
    /// The cell in column `x` of row `z`.
    #[inline]
    pub const fn new(x: i32, z: i32) -> Self {
        Self { z, x }
    }

    /// The cell `east` columns and `south` rows away.
    #[inline]
    pub const fn offset(self, east: i32, south: i32) -> Self {
        Self::new(self.x.saturating_add(east), self.z.saturating_add(south))
    }

    /// The neighbour in a direction.
    #[inline]
    pub const fn step(self, direction: Direction) -> Self {
        let (east, south) = direction.offset();
        self.offset(east, south)
    }

    /// The four neighbours that share an edge with this cell.
    #[inline]
    pub fn sides(self) -> [Cell; 4] {
        Direction::SIDES.map(|side| self.step(side))
    }

    /// The direction of `other`, if it is one of the eight neighbours.
    #[inline]
    pub fn direction_to(self, other: Cell) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(direction) == other)
    }

    #[doc(hidden)]
    #[inline]
    pub fn centre(self) -> Point {
        Point::new(self.x.into(), self.z.into())
    }

    /// The cells that are `reach` away on their farther axis, by rising `x` and then by rising `z`.
    #[inline]
    pub(crate) fn ring(self, reach: i32) -> impl Iterator<Item = Cell> {
        (-reach..=reach).flat_map(move |east| {
            let stride = if east.abs() == reach { 1 } else { 2 * reach as usize };
            (-reach..=reach).step_by(stride).map(move |south| self.offset(east, south))
        })
    }

    /// The straight line of cells to `end`, both included.
    #[inline]
    pub fn line_to(self, end: Cell) -> impl Iterator<Item = Cell> {
        let steps = end.x.abs_diff(self.x).max(end.z.abs_diff(self.z));
        (0..=steps).map(move |step| {
            self.centre().lerp_monotonic(end.centre(), f64::from(step) / f64::from(steps.max(1))).cell()
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.z)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.z].serialize(serializer)
    }
}

/// One of the eight ways out of a cell, clockwise from east.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    North,
    NorthEast,
}

impl Direction {
    /// All eight, clockwise from east.
    pub const ALL: [Self; 8] = [
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
        Self::North,
        Self::NorthEast,
    ];
    /// The four that cross an edge.
    pub const SIDES: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// Columns east and rows south.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::East => (1, 0),
            Self::SouthEast => (1, 1),
            Self::South => (0, 1),
            Self::SouthWest => (-1, 1),
            Self::West => (-1, 0),
            Self::NorthWest => (-1, -1),
            Self::North => (0, -1),
            Self::NorthEast => (1, -1),
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn vector(self) -> Point {
        Cell::default().step(self).centre()
    }

    /// Whether it passes a corner and not an edge.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        matches!(self, Self::SouthEast | Self::SouthWest | Self::NorthWest | Self::NorthEast)
    }

    /// This direction turned clockwise by eighths of a turn.
    #[inline]
    pub const fn turned(self, eighths: usize) -> Self {
        Self::ALL[(self as usize + eighths) % 8]
    }

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    /// The length of a step, in cells.
    #[inline]
    pub const fn length(self) -> f64 {
        if self.is_diagonal() { std::f64::consts::SQRT_2 } else { 1.0 }
    }

    /// Its name in words, such as "north-east".
    pub const fn name(self) -> &'static str {
        match self {
            Self::East => "east",
            Self::SouthEast => "south-east",
            Self::South => "south",
            Self::SouthWest => "south-west",
            Self::West => "west",
            Self::NorthWest => "north-west",
            Self::North => "north",
            Self::NorthEast => "north-east",
        }
    }
}

bitflags::bitflags! {
    /// A set of directions, a bit each in their own order, so that a rule judges all eight steps from a cell at once.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Directions: u8 {
        const SIDES = 0b0101_0101;
        const DIAGONALS = 0b1010_1010;
    }
}

impl Directions {
    #[inline]
    pub fn matching(mut test: impl FnMut(Direction) -> bool) -> Self {
        let bits = Direction::ALL.into_iter().fold(0, |bits, way| bits | u8::from(test(way)) << way as u8);
        Self::from_bits_retain(bits)
    }

    #[inline]
    pub const fn has(self, direction: Direction) -> bool {
        self.bits() >> direction as u8 & 1 == 1
    }

    #[inline]
    pub fn each(self) -> impl Iterator<Item = Direction> {
        let mut left = self.bits();
        std::iter::from_fn(move || {
            let first = *Direction::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(first)
        })
    }

    /// The diagonals that pass beside one of the sides in this set.
    #[inline]
    pub const fn diagonals_beside(self) -> Self {
        let sides = self.intersection(Self::SIDES).bits();
        Self::from_bits_retain(sides.rotate_left(1) | sides.rotate_right(1))
    }
}
