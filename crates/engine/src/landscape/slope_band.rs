use serde::{Deserialize, Serialize};

/// Six degrees of slope. Band 0 is from level to 6°, and band 14 takes everything from 84°.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct SlopeBand(u8);

impl TryFrom<u8> for SlopeBand {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::all().nth(number.into()).ok_or("there is no such slope band")
    }
}

impl SlopeBand {
    pub const COUNT: usize = 15;
    pub const DEGREES: u8 = 6;

    #[inline]
    pub fn of_degrees(degrees: u8) -> Self {
        Self((degrees / Self::DEGREES).min(Self::COUNT as u8 - 1))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    #[inline]
    pub fn number(self) -> usize {
        self.0.into()
    }

    /// The angle at which it begins.
    pub fn degrees(self) -> u8 {
        self.0 * Self::DEGREES
    }
}
