//! What it costs to step onto each kind of cell.

use strum::VariantArray;

use super::{Movement, Profile};
use crate::grid::Cell;
use crate::ground::Surfacing;
use crate::landscape::{SlopeBand, surfacing};

/// All that the price of a cell depends on: its surfacing and its slope.
#[derive(Clone, Copy, Default)]
pub struct Tariff(u8);

impl Tariff {
    #[inline]
    pub fn new(surfacing: Surfacing, band: SlopeBand) -> Self {
        Self((surfacing as usize * SlopeBand::COUNT + band.number()) as u8)
    }
}

/// A profile's price for each unit of a step's length.
pub struct Prices {
    /// Downhill and uphill for each tariff.
    table: [[f64; 2]; 256],
    /// Of any step that is allowed.
    pub least: f64,
}

impl Prices {
    pub fn new(profile: &Profile) -> Self {
        let mut prices = Self { table: [[f64::INFINITY; 2]; 256], least: f64::MAX };
        for &surfacing in Surfacing::VARIANTS {
            let Some(terrain) = profile.terrain_cost(surfacing) else { continue };
            for (band, uphill) in SlopeBand::all().flat_map(|band| [(band, false), (band, true)]) {
                let slope = profile.slope_cost(band, uphill);
                prices.table[usize::from(Tariff::new(surfacing, band).0)][usize::from(uphill)] = terrain + slope;
                if slope >= 0.0 {
                    prices.least = prices.least.min(terrain + slope);
                }
            }
        }
        prices
    }

    #[inline]
    pub fn of(&self, tariff: Tariff, uphill: bool) -> f64 {
        self.table[usize::from(tariff.0)][usize::from(uphill)]
    }
}

impl Movement {
    #[inline]
    pub(crate) fn surfacing(&self, cell: Cell) -> Surfacing {
        match self.landscape.surface[cell].surfacing {
            Surfacing::Water | Surfacing::ShallowWater | Surfacing::Forest => {
                surfacing(self.landscape.underfoot(cell).unwrap_or_default(), self.landscape.ground.cells[cell])
            }
            unaffected_by_reopening => unaffected_by_reopening,
        }
    }

    #[inline]
    pub(super) fn tariff(&self, cell: Cell) -> Tariff {
        Tariff::new(self.surfacing(cell), self.landscape.surface[cell].band())
    }

    /// What a step onto a cell of the map costs for each unit of its length, if the rule allows the step.
    #[doc(hidden)]
    #[inline]
    pub fn price(&self, cell: Cell, uphill: bool) -> f64 {
        self.prices.of(self.tariff(cell), uphill)
    }
}
