//! Short texts on the map. The window and `render` show the same ones.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, PxScaleFont, ScaleFont};
use glam::Vec2;
use image::RgbaImage;

use crate::colour::{self, Rgb, mix};
use crate::marks::{self, Mark, with_alpha};

/// The typeface of all text.
pub static FONT: &[u8] = include_bytes!("../../../assets/fonts/Inter-Regular.otf");

static SIZED_FONT: LazyLock<PxScaleFont<FontRef>> = LazyLock::new(|| {
    let font = FontRef::try_from_slice(FONT).expect("the font is valid");
    let scale = Label::TEXT_SIZE * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0);
    font.into_scaled(scale)
});

/// An upright rectangle of pixels.
#[derive(Clone, Copy, Debug)]
pub struct PixelBox {
    pub middle: Vec2,
    pub half_size: Vec2,
}

impl PixelBox {
    pub fn between(one: [f32; 2], other: [f32; 2]) -> Self {
        let [one, other] = [one, other].map(Vec2::from);
        Self { middle: one.midpoint(other), half_size: (other - one).abs() / 2.0 }
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self.middle - other.middle).abs().cmplt(self.half_size + other.half_size).all()
    }

    pub fn covers(self, other: Self) -> bool {
        (self.middle - other.middle).abs().cmple(self.half_size - other.half_size).all()
    }

    pub fn contains(self, pixel: [f32; 2]) -> bool {
        self.covers(Self::between(pixel, pixel))
    }
}

pub struct Label {
    /// Its middle, in pixels.
    pub at: [f32; 2],
    pub text: String,
    pub ink: Rgb,
    /// Without one it has a pale halo, which hides less of the map.
    pub plate: Option<Rgb>,
}

impl Label {
    /// In pixels.
    pub const TEXT_SIZE: f32 = 11.0;
    /// Where the copies of the text lie that make its halo, in pixels.
    pub const HALO: [[i8; 2]; 8] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

    pub fn on_plate(at: [f32; 2], text: String, plate: Rgb) -> Self {
        Self { at, text, ink: colour::ink_on(plate), plate: Some(plate) }
    }

    pub fn haloed(at: [f32; 2], text: String, ink: Rgb) -> Self {
        Self { at, text, ink, plate: None }
    }

    fn width(&self) -> f32 {
        self.text.chars().map(advance).sum()
    }

    pub fn bounds(&self) -> PixelBox {
        PixelBox { middle: self.at.into(), half_size: Vec2::new((self.width() / 2.0 + 3.5).max(7.0), 7.5) }
    }

    fn write(&self, image: &mut RgbaImage, [east, south]: [i8; 2], ink: Rgb) {
        let font = &*SIZED_FONT;
        let mut pen = self.at[0] - self.width() / 2.0 + f32::from(east);
        let baseline = (self.at[1] + (font.ascent() + font.descent()) / 2.0).round() + f32::from(south);
        for letter in self.text.chars() {
            if let Some(glyph) =
                font.outline_glyph(font.glyph_id(letter).with_scale_and_position(font.scale, (pen, baseline)))
            {
                let corner = glyph.px_bounds().min;
                glyph.draw(|x, y, cover| {
                    let [x, y] = [x.wrapping_add_signed(corner.x as i32), y.wrapping_add_signed(corner.y as i32)];
                    if let Some(pixel) = image.get_pixel_mut_checked(x, y) {
                        *pixel = with_alpha(mix([pixel[0], pixel[1], pixel[2]], ink, cover), 255).into();
                    }
                });
            }
            pen += advance(letter);
        }
    }
}

fn advance(letter: char) -> f32 {
    SIZED_FONT.h_advance(SIZED_FONT.glyph_id(letter))
}

/// Leaves out each label that would cover an earlier one.
pub fn apart(labels: impl IntoIterator<Item = Label>) -> Vec<Label> {
    let mut occupied: Vec<PixelBox> = Vec::new();
    let has_room = |label: &Label| {
        let bounds = label.bounds();
        let is_free = occupied.iter().all(|other| !other.overlaps(bounds));
        occupied.extend(is_free.then_some(bounds));
        is_free
    };
    labels.into_iter().filter(has_room).collect()
}

/// Draws over an opaque image.
pub fn rasterise(image: &mut RgbaImage, labels: &[Label]) {
    for label in labels {
        if let Some(plate) = label.plate {
            let PixelBox { middle, half_size } = label.bounds();
            let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
                .map(|way| (middle + Vec2::from(way) * half_size).into());
            marks::rasterise(image, [Mark::wash(corners.into(), with_alpha(plate, 255))].into_iter());
        } else {
            Label::HALO.into_iter().for_each(|offset| label.write(image, offset, colour::PAPER));
        }
        label.write(image, [0, 0], label.ink);
    }
}

/// Marks, and the labels that lie over them.
#[derive(Default)]
pub struct Figures {
    pub marks: Vec<Mark>,
    pub labels: Vec<Label>,
}

impl Figures {
    pub fn add(&mut self, other: Self) {
        self.marks.extend(other.marks);
        self.labels.extend(other.labels);
    }
}
