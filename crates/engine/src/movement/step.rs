//! The step rule. Everything that asks where a unit can go gets its answer from `refusals`.

use std::fmt;

use super::footing::Footing;
use super::{Movement, Obstacle};
use crate::grid::{Around, Cell, Direction, Directions, Grid, Layer, Rect};
use crate::landscape::SurfaceCell;

/// Why a step is not allowed. The rule tests these in order and gives the first that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The two cells are not neighbours.
    NotNeighbours,
    /// The step leaves the map.
    OutOfBounds,
    /// The cell is blocked.
    Blocked(Obstacle),
    /// The unit is too wide for the cell.
    TooNarrow,
    /// A diagonal step would cut a corner.
    Corner,
    /// There is a cliff between the cells, or a diagonal step would cross a ramp or a change of level.
    LevelBlocked,
    /// The cell is too steep for the unit to climb onto, or to descend onto.
    TooSteep {
        /// Whether the step climbs.
        uphill: bool,
        /// The cell's slope, rounded down.
        degrees: u8,
    },
}

/// For each line of the rule, the directions in which it fails.
#[inline]
fn refusals(footing: Around<Footing>, from: SurfaceCell) -> Refusals {
    let neighbours = Direction::ALL
        .into_iter()
        .fold(0, |bytes, way| bytes | u64::from(footing.towards(way).bits()) << (8 * way as u8));
    // Gathers one bit from each of the eight bytes.
    let with = |reason: Footing| {
        let bits = neighbours >> reason.bits().trailing_zeros() & 0x0101_0101_0101_0101;
        Directions::from_bits_retain((bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8)
    };
    let no_standing = with(Footing::BLOCKED) | with(Footing::NARROW);
    Refusals {
        off_map: with(Footing::OFF_MAP),
        no_standing,
        corner: no_standing.diagonals_beside(),
        level_blocked: from.level_blocked,
        too_steep: with(Footing::STEEP_UP) & from.uphill | with(Footing::STEEP_DOWN) & !from.uphill,
    }
}

/// The steps from one cell that each part of the rule forbids. The first that applies is given as the reason.
struct Refusals {
    off_map: Directions,
    no_standing: Directions,
    corner: Directions,
    level_blocked: Directions,
    too_steep: Directions,
}

pub(super) fn exits(area: Rect, footing: &Layer<Footing>, surface: &Layer<SurfaceCell>) -> Grid<Directions> {
    footing.cut(area.grown(1), Footing::OFF_MAP, |footing| footing).map_around(|cell, around| {
        let Refusals { off_map, no_standing, corner, level_blocked, too_steep } = refusals(around, surface[cell]);
        !(off_map | no_standing | corner | level_blocked | too_steep)
    })
}

impl Movement {
    /// The cost of a step to one of a cell's eight neighbours, or why it is not allowed.
    #[inline]
    pub fn step(&self, from: Cell, to: Cell) -> Result<f64, Refusal> {
        let way = from.direction_to(to).ok_or(Refusal::NotNeighbours)?;
        if self.exits(from).has(way) {
            return Ok(way.length() * self.landscape.map.grid.tile * self.step_price(from, way));
        }
        let surface = &self.landscape.surface;
        let surface_cell = surface.get(from).ok_or(Refusal::OutOfBounds)?;
        let rows = [-1, 0, 1]
            .map(|south| [-1, 0, 1].map(|east| self.footing.get(from.offset(east, south)).unwrap_or(Footing::OFF_MAP)));
        let Refusals { off_map, no_standing, corner, level_blocked, .. } =
            refusals(Around(rows.each_ref()), surface_cell);
        Err(if off_map.has(way) {
            Refusal::OutOfBounds
        } else if no_standing.has(way) {
            self.why_not_stand(to)
        } else if corner.has(way) {
            Refusal::Corner
        } else if level_blocked.has(way) {
            Refusal::LevelBlocked
        } else {
            Refusal::TooSteep { uphill: surface_cell.uphill.has(way), degrees: surface[to].degrees }
        })
    }

    /// For each unit of its length, if the rule allows the step.
    #[inline]
    pub(super) fn step_price(&self, from: Cell, way: Direction) -> f64 {
        self.price(from.step(way), self.landscape.surface[from].uphill.has(way))
    }

    /// Whether [`step`](Self::step) allows it.
    #[inline]
    pub fn can_step(&self, from: Cell, to: Cell) -> bool {
        from.direction_to(to).is_some_and(|way| self.exits(from).has(way))
    }

    /// For a cell on which the unit cannot stand.
    #[doc(hidden)]
    pub fn why_not_stand(&self, cell: Cell) -> Refusal {
        match self.obstacle(cell) {
            Some(obstacle) => Refusal::Blocked(obstacle),
            None if self.landscape.area().contains(cell) => Refusal::TooNarrow,
            None => Refusal::OutOfBounds,
        }
    }

    /// In either direction.
    pub(crate) fn is_too_steep(&self, cell: Cell) -> bool {
        self.footing[cell].intersects(Footing::STEEP_UP | Footing::STEEP_DOWN)
    }

    #[doc(hidden)]
    #[inline]
    pub fn is_too_steep_to_climb(&self, cell: Cell) -> bool {
        self.footing[cell].contains(Footing::STEEP_UP)
    }
}

impl Refusal {
    /// The name that `route --json` gives it, such as `too_steep`.
    pub fn code(self) -> &'static str {
        match self {
            Self::NotNeighbours => "not_neighbours",
            Self::OutOfBounds => "out_of_bounds",
            Self::Blocked(_) => "blocked",
            Self::TooNarrow => "too_narrow",
            Self::Corner => "corner",
            Self::LevelBlocked => "level_blocked",
            Self::TooSteep { .. } => "too_steep",
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotNeighbours => f.write_str("not a neighbour"),
            Self::OutOfBounds => f.write_str("off the map"),
            Self::Blocked(obstacle) => write!(f, "blocked by {obstacle}"),
            Self::TooNarrow => f.write_str("too narrow for this unit"),
            Self::Corner => f.write_str("round a corner that cannot be cut"),
            Self::LevelBlocked => f.write_str("across a cliff with no ramp"),
            Self::TooSteep { uphill: true, degrees } => write!(f, "too steep to climb, at {degrees}°"),
            Self::TooSteep { uphill: false, degrees } => write!(f, "too steep to descend, at {degrees}°"),
        }
    }
}

impl std::error::Error for Refusal {}
