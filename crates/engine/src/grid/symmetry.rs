use super::Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
use super::{Direction, MapGrid};

/// How a map is the same on its sides.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Symmetry {
    LeftRight,
    TopBottom,
    HalfTurn,
    FallingDiagonal,
    RisingDiagonal,
    BothAxes,
    BothDiagonals,
    QuarterTurns,
}

impl Symmetry {
    /// The value of a map's `symmetry` key.
    pub fn key(self) -> &'static str {
        self.into()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::LeftRight => "Left–right",
            Self::TopBottom => "Top–bottom",
            Self::HalfTurn => "Half turn",
            Self::FallingDiagonal => "Diagonal ↘",
            Self::RisingDiagonal => "Diagonal ↗",
            Self::BothAxes => "Both axes",
            Self::BothDiagonals => "Both diagonals",
            Self::QuarterTurns => "Quarter turns",
        }
    }

    /// Some need a square map.
    pub fn fits(self, grid: MapGrid) -> bool {
        grid.width == grid.depth || matches!(self, Self::LeftRight | Self::TopBottom | Self::HalfTurn | Self::BothAxes)
    }

    /// The halves or quarters that it can copy, each by the way that it lies from the middle.
    pub fn parts(self) -> &'static [Direction] {
        match self {
            Self::LeftRight => &[West, East],
            Self::TopBottom => &[North, South],
            Self::HalfTurn | Self::BothDiagonals => &[West, East, North, South],
            Self::FallingDiagonal => &[SouthWest, NorthEast],
            Self::RisingDiagonal => &[NorthWest, SouthEast],
            Self::BothAxes | Self::QuarterTurns => &[NorthWest, NorthEast, SouthEast, SouthWest],
        }
    }

    pub fn has_quarters(self) -> bool {
        matches!(self, Self::BothAxes | Self::BothDiagonals | Self::QuarterTurns)
    }
}
