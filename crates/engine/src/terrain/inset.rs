/// How far a cell's centre lies inside an outline. No rule reads it: it lets a picture draw the outline between cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Inset(u8);

impl Inset {
    /// In cells: the most that it can say, either way.
    pub const REACH: f64 = 1.5;
    const STEP: f64 = 2.0 * Self::REACH / u8::MAX as f64;

    /// Negative outside.
    #[inline]
    pub fn cells(self) -> f32 {
        f32::from(self.0) * Self::STEP as f32 - Self::REACH as f32
    }

    /// Takes in another shape, which the centre is so many `cells` inside.
    #[inline]
    pub(super) fn unite(&mut self, cells: f64) {
        self.0 = self.0.max(((cells + Self::REACH) / Self::STEP + 0.5) as u8);
    }
}
