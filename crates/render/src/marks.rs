//! Flat figures in pixels, for what the terrain does not show. The window and `render` draw the same ones.

use hillwright_engine::grid::{OnMap, Point, Segment};
use hillwright_engine::map::Frame;
use image::RgbaImage;
use tiny_skia::{FillRule, Paint, PathBuilder, PixmapMut, Stroke, Transform};

use super::colour::{INK, Rgb};

pub type Rgba = [u8; 4];
pub(super) const CLEAR: Rgba = [0; 4];

/// A convex figure.
pub struct Mark {
    pub corners: Vec<[f32; 2]>,
    pub fill: Rgba,
    pub outline: Rgba,
    pub outline_width: f32,
}

/// From cells to pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The position that is at pixel (0, 0).
    pub origin: Point,
    /// Pixels to a cell.
    pub scale: f64,
}

pub(super) fn with_alpha([red, green, blue]: Rgb, alpha: u8) -> Rgba {
    [red, green, blue, alpha]
}

impl Mark {
    pub(super) fn wash(corners: Vec<[f32; 2]>, fill: Rgba) -> Self {
        Self { corners, fill, outline: CLEAR, outline_width: 0.0 }
    }

    pub(super) fn solid(corners: Vec<[f32; 2]>, fill: Rgb) -> Self {
        Self { corners, fill: with_alpha(fill, 255), outline: with_alpha(INK, 235), outline_width: 1.0 }
    }

    pub(super) fn hollow(corners: Vec<[f32; 2]>, outline: Rgba, outline_width: f32) -> Self {
        Self { corners, fill: CLEAR, outline, outline_width }
    }
}

impl View {
    pub fn pixel(&self, point: Point) -> [f32; 2] {
        let pixel = (point - self.origin) * self.scale;
        [pixel.x as f32, pixel.y as f32]
    }

    pub fn position(&self, [x, y]: [f32; 2]) -> Point {
        self.origin + Point::new(x.into(), y.into()) / self.scale
    }

    /// A regular polygon with a radius in pixels.
    pub(super) fn polygon(&self, centre: Point, radius: f64, sides: u32) -> Vec<[f32; 2]> {
        let corner = |index: u32| {
            centre + Point::towards(360.0 * f64::from(index) / f64::from(sides) - 90.0) * (radius / self.scale)
        };
        (0..sides).map(|index| self.pixel(corner(index))).collect()
    }

    /// At least `least` pixels across, so that a town stays legible when the whole map is in view.
    pub(super) fn rectangle(&self, frame: Frame, least: f64) -> Vec<[f32; 2]> {
        let half_size = frame.half_size.map(|half| half.max(least / 2.0 / self.scale));
        Frame { half_size, ..frame }.corners().map(|corner| self.pixel(corner)).into()
    }

    /// A line that is `width` pixels wide.
    pub(super) fn strip(&self, line: Segment, width: f64) -> Vec<[f32; 2]> {
        let half_size = Point::new(line.length() / 2.0, 0.0);
        self.rectangle(Frame { centre: line.at(0.5), half_size, turn: line.direction() }, width)
    }
}

/// Draws over an opaque image.
pub fn rasterise(image: &mut RgbaImage, marks: impl Iterator<Item = Mark>) {
    let (width, height) = image.dimensions();
    let Some(mut canvas) = PixmapMut::from_bytes(image, width, height) else { return };
    let paint = |[red, green, blue, alpha]: Rgba| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, alpha);
        paint
    };
    // Far outside the picture the rasteriser's fixed-point numbers would overflow.
    let near = |axis: f32| axis.clamp(-8000.0, 16000.0);
    for mark in marks {
        let mut path = PathBuilder::new();
        for (index, &[x, y]) in mark.corners.iter().enumerate() {
            if index == 0 { path.move_to(near(x), near(y)) } else { path.line_to(near(x), near(y)) }
        }
        path.close();
        let Some(path) = path.finish() else { continue };
        canvas.fill_path(&path, &paint(mark.fill), FillRule::Winding, Transform::identity(), None);
        canvas.stroke_path(
            &path,
            &paint(mark.outline),
            &Stroke { width: mark.outline_width, ..Stroke::default() },
            Transform::identity(),
            None,
        );
    }
}
