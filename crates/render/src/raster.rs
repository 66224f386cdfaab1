//! The shaded-relief picture, painted on the CPU at any scale and in any part.

use glam::Vec2;
use hillwright_engine::grid::{Cell, Layer, Rect};
use hillwright_engine::interruption::checkpoint;
use hillwright_engine::landscape::Landscape;
use image::RgbaImage;
use rayon::prelude::*;

use super::Tint;
use super::painter::Painter;
use crate::Biome;

/// What a picture's colours show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colouring {
    /// The class of each cell, with light and shadow.
    Relief,
    /// The same, for draping over a mesh, which has light and cliffs of its own.
    Classes,
    /// The ground as it would look, for draping too. Where there is water the picture is transparent.
    Natural(Biome),
}

/// A picture of part of the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Raster {
    pub area: Rect,
    /// Pixels to a cell.
    pub scale: f32,
    pub colouring: Colouring,
}

impl Raster {
    pub const BLEED: i32 = 2;

    /// A whole map at a power of two pixels a cell, its longer side no more than `pixels`.
    pub fn fitting(area: Rect, pixels: f32, colouring: Colouring) -> Self {
        Self {
            area,
            scale: (pixels / area.width().max(area.depth()) as f32).log2().floor().exp2().min(32.0),
            colouring,
        }
    }

    /// What is shown when no closer picture is at hand: small, but never coarser than two cells a pixel.
    pub fn overview(area: Rect) -> Self {
        Self::fitting(area, if area.width().max(area.depth()) > 1024 { 2048.0 } else { 1024.0 }, Colouring::Relief)
    }

    /// The pixels that show `part`, as a rectangle within the raster.
    pub fn pixels(&self, part: Rect) -> Rect {
        let part = part.intersection(self.area);
        let origin = self.area.first();
        let at = |cells: i32| cells as f32 * self.scale;
        let [west, north] = [part.west - origin.x, part.north - origin.z].map(|cells| at(cells).floor() as i32);
        let [east, south] = [part.east - origin.x, part.south - origin.z].map(|cells| at(cells).ceil() as i32);
        if part.is_empty() { Rect::EMPTY } else { Rect { west, north, east, south } }
    }

    /// The image of `self.pixels(part)`. A pixel depends on cells up to `Raster::BLEED` away.
    pub fn paint(&self, part: Rect, landscape: &Landscape, tints: &Layer<Tint>) -> RgbaImage {
        const STRIP: usize = 32;
        let pixels = self.pixels(part);
        let width = pixels.width().max(1) as usize;
        let mut image = RgbaImage::new(pixels.width() as u32, pixels.depth() as u32);
        let all: &mut [[u8; 4]] = bytemuck::cast_slice_mut(&mut image);
        all.par_chunks_mut(width * STRIP).zip(pixels.strips(STRIP as i32).collect::<Vec<_>>()).for_each(
            |(out, strip)| {
                checkpoint();
                let painter = Painter::new(*self, strip, landscape, tints);
                strip
                    .rows()
                    .zip(out.chunks_mut(width))
                    .for_each(|(row, out)| painter.paint_row(Cell::new(strip.west, row), out));
            },
        );
        image
    }

    /// The middle of a pixel, in cells.
    #[inline]
    pub(super) fn position(&self, pixel: Cell) -> Vec2 {
        (Vec2::new(pixel.x as f32, pixel.z as f32) + 0.5) * self.scale.recip()
            + Vec2::new(self.area.west as f32, self.area.north as f32)
            - 0.5
    }
}
