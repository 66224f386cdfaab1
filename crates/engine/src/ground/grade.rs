use std::fmt;

use serde::Deserialize;

use super::Tile;
use crate::grid::Direction;

/// A storey of the tile layer: 0 is plain ground, 1 a plateau and -1 a pit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, serde::Serialize)]
pub struct Level(pub i8);

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0 { f.write_str("0") } else { write!(f, "{:+}", self.0) }
    }
}

/// How a cell lies. A ramp's direction is never stored: it is derived from its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Flat(Level),
    /// A plane from `low` to the level above it.
    Ramp {
        up: Direction,
        low: Level,
    },
    /// A ramp with no change of one level beside it. It lies flat at level 0.
    Dead,
    /// A ramp that could run either way. It lies flat too.
    Ambiguous,
}

impl Default for Grade {
    fn default() -> Self {
        Self::Flat(Level(0))
    }
}

/// What is painted on a neighbour, or `None` off the map.
type Beside<'a> = Option<Option<&'a Tile>>;

impl Grade {
    pub(super) fn derive<'a>(own: &Tile, beside: impl Fn(Direction) -> Beside<'a>) -> Self {
        if own.is_ramp() { Self::of_ramp(beside) } else { Self::Flat(own.level) }
    }

    pub(super) fn of_ramp<'a>(beside: impl Fn(Direction) -> Beside<'a>) -> Self {
        let level = |side| match beside(side)? {
            Some(tile) if tile.is_ramp() => None,
            Some(tile) => Some(tile.level),
            None => Some(Level(0)),
        };
        let mut candidates = Direction::SIDES.into_iter().filter_map(|up| {
            let low = level(up.opposite())?;
            let high = level(up)?;
            (high.0 - low.0 == 1).then_some(Self::Ramp { up, low })
        });
        match (candidates.next(), candidates.next()) {
            (None, _) => Self::Dead,
            (Some(ramp), None) => ramp,
            (Some(_), Some(_)) => Self::Ambiguous,
        }
    }

    #[inline]
    pub fn is_working_ramp(self) -> bool {
        matches!(self, Self::Ramp { .. })
    }

    /// The level at one edge; `None` on the sloped flank of a ramp.
    #[inline]
    pub fn edge_level(self, side: Direction) -> Option<Level> {
        match self {
            Self::Flat(level) => Some(level),
            Self::Dead | Self::Ambiguous => Some(Level(0)),
            Self::Ramp { up, low } if side == up => Some(Level(low.0 + 1)),
            Self::Ramp { up, low } => (side == up.opposite()).then_some(low),
        }
    }

    /// Whether this cell and its neighbour on `side` are at one level along their shared edge.
    #[inline]
    pub fn meets(self, side: Direction, neighbour: Self) -> bool {
        match (self.edge_level(side), neighbour.edge_level(side.opposite())) {
            (None, None) => self == neighbour,
            (own, other) => own == other,
        }
    }

    /// The level at the cell's centre, where a ramp is halfway up.
    #[inline]
    pub fn middle_level(self) -> f32 {
        match self {
            Self::Flat(level) => level.0.into(),
            Self::Ramp { low, .. } => f32::from(low.0) + 0.5,
            Self::Dead | Self::Ambiguous => 0.0,
        }
    }
}
