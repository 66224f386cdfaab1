//! The pictures of a palette's tiles.

use std::path::Path;

use image::RgbaImage;

use super::Hexagram;
use crate::files::{FileError, FileSource, decode_png, read_within};

const COLUMNS: u32 = 8;
/// In pixels.
const LARGEST_TILE: u32 = 256;
/// In bytes.
const LARGEST_FILE: usize = 32 << 20;

/// A sheet of square tiles, eight to a row, in King Wen order.
#[derive(Debug, PartialEq)]
pub struct TileArt {
    pub sheet: RgbaImage,
}

impl TileArt {
    pub(super) fn open(path: &Path, files: &dyn FileSource) -> Result<Self, FileError> {
        let sheet = decode_png(path, &read_within(files, path, LARGEST_FILE)?, 2 * COLUMNS * LARGEST_TILE)?;
        let (width, height) = (sheet.width(), sheet.height());
        if width % COLUMNS != 0 || width > COLUMNS * LARGEST_TILE || height < width {
            let wanted =
                format!("{COLUMNS} square tiles to a row, of up to {LARGEST_TILE} pixels, and at least {COLUMNS} rows");
            return Err(FileError::of(path, format!("it is {width} × {height} pixels, and a tile image has {wanted}")));
        }
        Ok(Self { sheet: sheet.crop_imm(0, 0, width, width).into_rgba8() })
    }

    /// In pixels.
    #[inline]
    pub fn side(&self) -> u32 {
        self.sheet.width() / COLUMNS
    }

    /// The first pixel of a hexagram's tile in the sheet.
    #[inline]
    pub fn corner(&self, hexagram: Hexagram) -> [u32; 2] {
        let index = u32::from(hexagram.king_wen() - 1);
        [index % COLUMNS * self.side(), index / COLUMNS * self.side()]
    }

    /// By shares of the tile's side, from its north-west corner.
    #[inline]
    pub fn at(&self, hexagram: Hexagram, shares: [f32; 2]) -> [u8; 4] {
        let [west, north] = self.corner(hexagram);
        let [x, y] = shares.map(|share| ((share * self.side() as f32) as u32).min(self.side() - 1));
        self.sheet[(west + x, north + y)].0
    }

    /// `None` for a tile that is more than a fifth transparent.
    pub fn mean_colour(&self, hexagram: Hexagram) -> Option<[u8; 3]> {
        let [west, north] = self.corner(hexagram);
        let tile = image::imageops::crop_imm(&self.sheet, west, north, self.side(), self.side());
        let [red, green, blue, alpha] = image::imageops::thumbnail(&*tile, 1, 1)[(0, 0)].0;
        (alpha > 200).then_some([red, green, blue])
    }
}
