//! A picture as the cells of a hill.

use hillwright_engine::grid::{Cell, CellSet, Grid, LONGEST_SIDE, Rect};
use image::RgbaImage;
use image::imageops::thumbnail;

/// How a picture is turned into cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracing {
    pub centre: Cell,
    /// In cells. The depth follows from the picture's proportions.
    pub width: i32,
    /// Darker than this is hill.
    pub threshold: u8,
    /// Lighter is hill instead.
    pub inverted: bool,
}

impl Tracing {
    /// Transparent parts are never hill, and nothing is traced off `map`.
    pub fn cells(self, picture: &RgbaImage, map: Rect) -> CellSet {
        let depth =
            (f64::from(self.width) * f64::from(picture.height()) / f64::from(picture.width().max(1))).round() as i32;
        let size = Rect::sized(self.width.max(1), depth.clamp(1, LONGEST_SIDE));
        let small = thumbnail(picture, size.width() as u32, size.depth() as u32);
        let is_hill = Grid::from_fn(size, |cell| {
            let [grey, alpha] = image::Pixel::to_luma_alpha(small.get_pixel(cell.x as u32, cell.z as u32)).0;
            alpha >= 128 && (grey < self.threshold) != self.inverted
        });
        CellSet::of_grid(&is_hill, |&is_hill| is_hill)
            .shifted(self.centre.offset(-size.width() / 2, -size.depth() / 2))
            .within(map)
    }
}
