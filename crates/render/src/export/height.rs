use std::io;
use std::str::FromStr;

use hillwright_engine::Cell;
use hillwright_engine::grid::Rect;
use hillwright_engine::terrain::Heightmap;
use image::{ImageBuffer, Luma};

use super::{ExportJob, Exported, Format, ImageLayer, png};

pub const FORMAT: Format = Format {
    name: "Height map (16-bit PNG)",
    suffix: "png",
    layer: Some(ImageLayer { name: "height", help: "Standing height, in 16 bits", takes_range: true }),
    encode: |job| encode(job, job.heights, png::encode),
};

pub const R16: Format =
    Format { name: "Heights (16-bit .r16)", suffix: "r16", encode: |job| encode(job, job.heights, bare), ..FORMAT };

pub const RAW: Format = Format { name: "Heights (16-bit .raw)", suffix: "raw", ..R16 };

/// For the menu, which has no options. The command line says `--resample`.
pub const SQUARE: Format = Format {
    name: "Heights for Unity (square .raw)",
    encode: |job| encode(job, HeightOptions { is_resampled: true, ..job.heights }, bare),
    ..RAW
};

#[derive(Clone, Copy, Default)]
pub struct HeightOptions {
    /// If none is given, that of the map's heightmap, widened to hold every height; without one, the map's own.
    pub range: Option<HeightRange>,
    /// To the smallest square of 2ⁿ + 1 a side that loses no cell.
    pub is_resampled: bool,
}

type Greys = ImageBuffer<Luma<u16>, Vec<u16>>;

fn bare(greys: Greys) -> io::Result<Vec<u8>> {
    Ok(greys.iter().flat_map(|grey| grey.to_le_bytes()).collect())
}

/// The heights that black and white stand for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeightRange {
    low: f64,
    high: f64,
}

impl FromStr for HeightRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let range = text.split_once(',').and_then(|(low, high)| Some(Self { low: number(low)?, high: number(high)? }));
        range.filter(|range| range.low < range.high).ok_or("give two numbers, MIN,MAX, the first lower than the second")
    }
}

/// The remark is the range, without which the image cannot be read back.
fn encode(job: &ExportJob, options: HeightOptions, write: fn(Greys) -> io::Result<Vec<u8>>) -> io::Result<Exported> {
    let landscape = &job.movement.landscape;
    let (lowest, highest) = landscape.height_range();
    // The map's own range is taken as it is printed.
    let printed = |height: f32| height.to_string().parse().unwrap_or(height.into());
    let own =
        HeightRange { low: printed(lowest), high: printed(if highest > lowest { highest } else { lowest + 1.0 }) };
    let imported =
        landscape.map.links.heightmap.as_ref().map(|link| link.range).filter(|[black, white]| black != white);
    let is_descending = options.range.is_none() && imported.is_some_and(|[black, white]| black > white);
    let imported = imported.map(|[black, white]| HeightRange { low: black.min(white), high: black.max(white) });
    // Heights are kept in 32 bits, so one at an end of the range may lie just outside it.
    let tolerance = |range: HeightRange| (range.high - range.low) / f64::from(u16::MAX) / 2.0;
    let widen = |range: HeightRange| HeightRange {
        low: if own.low < range.low - tolerance(range) { own.low } else { range.low },
        high: if printed(highest) > range.high + tolerance(range) { own.high } else { range.high },
    };
    let range @ HeightRange { low, high } = options.range.or(imported.map(widen)).unwrap_or(own);
    let (black, white) = if is_descending { (high, low) } else { (low, high) };
    let grey = |x: u32, z: u32| {
        let height = f64::from(landscape.surface[Cell::new(x as i32, z as i32)].height);
        Luma([((height - black) / (white - black) * f64::from(u16::MAX)).round() as u16])
    };
    let mut remark = format!("height range: {black},{white}");
    if widen(range) != range {
        remark += &format!(" (the map's heights run from {lowest} to {highest}, so some are cut off)");
    } else if let Some(imported) = imported.filter(|&imported| options.range.is_none() && imported != range) {
        remark += &format!(" (widened from the heightmap's {},{} to hold every height)", imported.low, imported.high);
    }
    let area = landscape.area();
    let mut greys = Greys::from_fn(area.width() as u32, area.depth() as u32, grey);
    if options.is_resampled {
        /// Unity's smallest terrain.
        const LEAST_SIDE: i32 = 33;
        let side = (area.width().max(area.depth()).max(LEAST_SIDE) as u32 - 1).next_power_of_two() + 1;
        let heights = Heightmap(greys);
        greys = Greys::from_fn(side, side, |x, z| {
            Luma([
                heights.stretched(Cell::new(x as i32, z as i32), Rect::sized(side as i32, side as i32)).round() as u16
            ])
        });
        remark += &format!("; {side} × {side} samples");
    }
    Ok(Exported { contents: write(greys)?, remark: Some(remark), companion: None })
}
