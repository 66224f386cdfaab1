//! Grey images with one pixel a cell.

use std::io::{self, Cursor};

use hillwright_engine::Cell;
use image::{DynamicImage, GrayImage, ImageFormat, Luma};

use super::{ExportJob, Exported};

pub fn encode(image: impl Into<DynamicImage>) -> io::Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, ImageFormat::Png).map_err(io::Error::other)?;
    Ok(bytes.into_inner())
}

pub(super) fn layer(job: &ExportJob, value: impl Fn(Cell) -> u8) -> io::Result<Exported> {
    let area = job.movement.landscape.area();
    let grey = |x: u32, z: u32| Luma([value(Cell::new(x as i32, z as i32))]);
    Ok(encode(GrayImage::from_fn(area.width() as u32, area.depth() as u32, grey))?.into())
}
