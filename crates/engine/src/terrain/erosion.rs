//! Erosion, on large maps: gullies deepen a little. It looks only at a feature's own heights, so an edit to one
//! hill never disturbs another.

use super::curves::smooth;
use crate::grid::Grid;

/// In world units.
const DEEPEST: f32 = 0.2;
/// The hollowness across a slope, in height a cell squared, at which a gully is cut deepest.
const FULL_GULLY: f32 = 0.25;

/// How much a cell is worn down. It is kept apart from the height, because it must not change which feature wins a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wear(u8);

impl Wear {
    pub fn depth(self) -> f32 {
        f32::from(self.0) * (DEEPEST / 255.0)
    }

    pub fn times(self, share: f64) -> Self {
        Self((f64::from(self.0) * share) as u8)
    }
}

/// `wear` gives where to note a cell's wear, or none for one that is spared.
pub fn erode<T>(cells: &mut Grid<T>, height: impl Fn(&T) -> f32, wear: impl Fn(&mut T) -> Option<&mut Wear>) {
    let inner = cells.area().grown(-1);
    let width = cells.area().width() as usize;
    let heights: Vec<f32> = cells.values().iter().map(height).collect();
    let area = cells.area();
    cells.update(inner, |cell, value| {
        let (Some(wear), Some(index)) = (wear(value), area.index_of(cell)) else { return };
        let [north, here, south] =
            [index - width, index, index + width].map(|middle| &heights[middle - 1..=middle + 1]);
        let fall_x = here[2] - here[0];
        let fall_z = south[1] - north[1];
        let bend_x = here[0] + here[2] - 2.0 * here[1];
        let bend_z = north[1] + south[1] - 2.0 * here[1];
        let twist = (south[2] - south[0] - north[2] + north[0]) / 4.0;
        let steepness = fall_x * fall_x + fall_z * fall_z + 1e-6;
        let hollowness =
            (bend_x * fall_z * fall_z - 2.0 * twist * fall_x * fall_z + bend_z * fall_x * fall_x) / steepness;
        let near_foot = (here[1] / (2.0 * DEEPEST)).min(1.0);
        *wear = Wear(u8::MAX).times(smooth((hollowness / FULL_GULLY).into()) * f64::from(near_foot));
    });
}
