//! The ground under everything else, from a file of heights.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use image::{DynamicImage, ImageBuffer, Luma, LumaA};

use super::curves::lerp;
use crate::files::{FileError, FileSource, decode_png, read_within};
use crate::grid::{Cell, LONGEST_SIDE, MapGrid, Point, Rect};
use crate::memory::make_room;

/// In pixels: twice the largest map, and the one more that terrain tools add.
const LONGEST: u32 = 2 * LONGEST_SIDE as u32 + 1;
/// In bytes.
const LARGEST_FILE: usize = 160 << 20;

/// The order of the two bytes of a sample in a raw file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    fn decode(self, sample: [u8; 2]) -> u16 {
        match self {
            Self::Little => u16::from_le_bytes(sample),
            Self::Big => u16::from_be_bytes(sample),
        }
    }
}

/// What a raw file does not say about itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RawLayout {
    /// In samples.
    pub size: Option<[u32; 2]>,
    /// If absent, little-endian; a file that is evidently big-endian is then refused.
    pub byte_order: Option<ByteOrder>,
}

/// Heights from black to white, in 16 bits.
#[derive(PartialEq)]
pub struct Heightmap(pub ImageBuffer<Luma<u16>, Vec<u16>>);

impl Heightmap {
    /// Files with these suffixes are bare numbers, and all others PNGs.
    pub const RAW_SUFFIXES: [&str; 2] = ["r16", "raw"];

    /// Bare numbers that make no square must be as many as the cells of the map, or of the size in `layout`.
    pub fn open(path: &Path, grid: MapGrid, layout: RawLayout, files: &dyn FileSource) -> Result<Self, FileError> {
        let bytes = read_within(files, path, LARGEST_FILE)?;
        let heightmap = if Self::is_raw(path) {
            make_room(bytes.len());
            Self::from_raw(&bytes, grid, layout)
        } else {
            Self::from_image(decode_png(path, &bytes, LONGEST)?)
        };
        heightmap.map_err(|cause| FileError::of(path, cause))
    }

    pub fn is_raw(path: &Path) -> bool {
        Self::RAW_SUFFIXES.iter().any(|raw| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(raw)))
    }

    fn from_image(image: DynamicImage) -> Result<Self, String> {
        let channel_bytes = size_of::<u16>() * image.width() as usize * image.height() as usize;
        // Many programs save grey as three equal channels.
        if image.color().has_color() {
            make_room(3 * channel_bytes);
            let colours = image.to_rgb16();
            if let Some((x, y, _)) = colours.enumerate_pixels().find(|(.., pixel)| pixel.0 != [pixel[0]; 3]) {
                return Err(format!("it is a colour image, as at pixel ({x}, {y}), and a heightmap must be grey"));
            }
        }
        if image.color().has_alpha() {
            make_room(2 * channel_bytes);
            if has_heights_in_alpha(&image.to_luma_alpha16()) {
                let cause = "its heights are in the alpha channel, which is not read, and its grey is uniform";
                return Err(format!("{cause}; flatten it onto a background and save it as a grey image"));
            }
        }
        make_room(channel_bytes);
        Ok(Self(image.into_luma16()))
    }

    fn from_raw(bytes: &[u8], grid: MapGrid, layout: RawLayout) -> Result<Self, String> {
        let (samples, odd_bytes) = bytes.as_chunks();
        let side = samples.len().isqrt() as u32;
        let mut sizes = layout.size.into_iter().chain([[grid.width as u32, grid.depth as u32], [side; 2]]);
        let size = sizes.find(|&[width, depth]| u64::from(width) * u64::from(depth) == samples.len() as u64);
        let byte_order = layout.byte_order.unwrap_or(ByteOrder::Little);
        let heights = size.filter(|_| odd_bytes.is_empty() && side > 0).and_then(|[width, depth]| {
            ImageBuffer::from_raw(width, depth, samples.iter().map(|&sample| byte_order.decode(sample)).collect())
        });
        match heights.map(Self) {
            None => Err(format!(
                "its size is {} bytes, which is neither a square of 16-bit heights nor the {} bytes of the map's {} × {} cells",
                bytes.len(), 2 * grid.area().area(), grid.width, grid.depth
            )),
            Some(heightmap) if layout.byte_order.is_none() && heightmap.is_byte_swapped() => Err(
                "its byte order seems to be big-endian: read as little-endian it is noise. Add \"byte_order\": \"big\" to the map's \"heightmap\", or \"little\" if the noise is meant".into(),
            ),
            Some(heightmap) => Ok(heightmap),
        }
    }

    /// Whether neighbouring samples would be far more alike with their two bytes exchanged.
    pub fn is_byte_swapped(&self) -> bool {
        /// As a share of full scale. Real terrain changes by much less than this from one sample to the next, and noise by a third.
        const MIN_NOISE_STEP: f64 = 0.05;
        const MIN_ROUGHNESS_RATIO: f64 = 4.0;
        /// With this few distinct heights, large steps may be cliffs between terraces.
        const MAX_TERRACE_COUNT: usize = 20;
        let samples = self.0.as_raw();
        let measure_mean_step = |decode: fn(u16) -> u16| {
            let pairs =
                samples.iter().zip(&samples[1..]).chain(samples.iter().zip(&samples[self.0.width() as usize..]));
            let steps = pairs.map(|(&one, &other)| u64::from(decode(one).abs_diff(decode(other))));
            let (sum, count) = steps.fold((0, 0_u32), |(sum, count), step| (sum + step, count + u32::from(step > 0)));
            // Level ground says nothing about the byte order.
            sum as f64 / f64::from(count.max(1)) / f64::from(u16::MAX)
        };
        let step = measure_mean_step(|sample| sample);
        // Swapped, the heights of an 8-bit source in the high byte would all be near zero, and so look smooth.
        let uses_low_byte = samples.iter().any(|sample| sample & 0xff != 0);
        uses_low_byte
            && step > MIN_NOISE_STEP
            && step > MIN_ROUGHNESS_RATIO * measure_mean_step(u16::swap_bytes)
            && samples.iter().collect::<HashSet<_>>().len() > MAX_TERRACE_COUNT
    }
}

/// Whether the alpha channel varies and the grey does not. The grey of fully transparent pixels is often arbitrary.
fn has_heights_in_alpha(image: &ImageBuffer<LumaA<u16>, Vec<u16>>) -> bool {
    let varies = |channel: usize, min_alpha: u16| {
        let mut values = image.pixels().filter(|pixel| pixel[1] >= min_alpha).map(|pixel| pixel[channel]);
        values.next().is_some_and(|first| values.any(|value| value != first))
    };
    [0, 1].into_iter().any(|min_alpha| varies(1, min_alpha) && !varies(0, min_alpha))
}

/// A heightmap as it lies under one map.
#[derive(Clone)]
pub struct Bedrock {
    pub heightmap: Arc<Heightmap>,
    /// In world units: the heights of black and of white.
    pub range: [f64; 2],
}

impl Bedrock {
    pub(super) fn at(&self, cell: Cell, grid: MapGrid) -> f32 {
        lerp(self.range[0], self.range[1], self.heightmap.stretched(cell, grid.area()) / f64::from(u16::MAX)) as f32
    }
}

impl Heightmap {
    /// Its grey at a cell, when it is stretched over `area` with its corner pixels on the corner cells.
    #[inline]
    pub fn stretched(&self, cell: Cell, area: Rect) -> f64 {
        let pixels = &self.0;
        let last = Point::new((pixels.width() - 1).into(), (pixels.height() - 1).into());
        let at = area.nearest(cell).centre() * last / area.last().centre().max(Point::ONE);
        let [low, high] = [at.floor(), at.ceil()];
        let value = |x: f64, y: f64| f64::from(pixels[(x as u32, y as u32)][0]);
        let in_row = |y: f64| lerp(value(low.x, y), value(high.x, y), at.x - low.x);
        lerp(in_row(low.y), in_row(high.y), at.y - low.y)
    }
}
