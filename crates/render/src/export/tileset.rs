//! The image of the tiles of a Tiled map.

use hillwright_engine::ground::{Hexagram, Palette};
use hillwright_engine::terrain::Class;
use image::{Rgba, RgbaImage};
use strum::VariantArray;

use crate::colour;

pub const COLUMNS: u32 = 8;
pub const ROWS: u32 = 10;
/// In pixels, unless the palette has art.
const USUAL_SIDE: u32 = 16;
/// A tile's number is its King Wen number. Then come the classes, with the mark of a blocked cell before the ford.
const FIRST_CLASS: u8 = 65;
pub const BLOCKED: u8 = 73;
/// The last pixels, which are transparent, hold a checksum of the others.
const SIGNATURE_BYTES: usize = 16;

pub fn tile_of(class: Class) -> u8 {
    let number = FIRST_CLASS + class as u8;
    if number < BLOCKED { number } else { number + 1 }
}

pub fn tile_side(palette: &Palette) -> u32 {
    palette.art.as_ref().map_or(USUAL_SIDE, |art| art.side().max(4))
}

fn tile_at(x: u32, y: u32, side: u32) -> u8 {
    (y / side * COLUMNS + x / side + 1) as u8
}

fn signature(picture: &RgbaImage) -> Vec<u8> {
    let checksum = crc32fast::hash(&picture.as_raw()[..picture.len().saturating_sub(SIGNATURE_BYTES)]);
    checksum.to_le_bytes().into_iter().flat_map(|byte| [byte, 0, 0, 0]).collect()
}

/// Whether a picture is a tileset that nobody has painted on.
pub fn is_untouched(picture: &RgbaImage) -> bool {
    /// Of the one tileset that was written without a signature, and that people may still have beside their maps.
    const UNSIGNED_CHECKSUM: u32 = 0x431b_a9a8;
    picture.ends_with(&signature(picture)) || crc32fast::hash(picture) == UNSIGNED_CHECKSUM
}

pub fn draw(palette: &Palette) -> RgbaImage {
    let side = tile_side(palette);
    let opaque = |[red, green, blue]: [u8; 3]| Rgba([red, green, blue, u8::MAX]);
    let mut tiles = RgbaImage::from_fn(COLUMNS * side, ROWS * side, |x, y| {
        let number = tile_at(x, y, side);
        let shares = [x, y].map(|axis| ((axis % side) as f32 + 0.5) / side as f32);
        let [x, y] = shares.map(|share| (share * USUAL_SIDE as f32) as u32);
        match Hexagram::new(number) {
            Some(hexagram) => opaque(match &palette.art {
                Some(art) => {
                    let [red, green, blue, alpha] = art.at(hexagram, shares);
                    colour::mix(palette[hexagram].colour, [red, green, blue], f32::from(alpha) / 255.0)
                }
                None => colour::mix(
                    palette[hexagram].colour,
                    colour::INK,
                    if is_on_glyph(hexagram, x, y) { 0.6 } else { 0.0 },
                ),
            }),
            None if let Some(&class) = Class::VARIANTS.iter().find(|&&class| tile_of(class) == number) => {
                opaque(colour::of_class(class))
            }
            None => Rgba([160, 20, 20, if number == BLOCKED && (x + y) % 8 < 2 { 150 } else { 0 }]),
        }
    });
    let signature = signature(&tiles);
    let start = tiles.len() - SIGNATURE_BYTES;
    (*tiles)[start..].copy_from_slice(&signature);
    tiles
}

/// In a tile of the usual side.
fn is_on_glyph(hexagram: Hexagram, x: u32, y: u32) -> bool {
    let is_on_line = (3..=13).contains(&y) && y % 2 == 1 && (3..13).contains(&x);
    is_on_line && (hexagram.lines()[(13 - y) as usize / 2] || !(7..9).contains(&x))
}
