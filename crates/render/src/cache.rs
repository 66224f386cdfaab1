use std::sync::Arc;

use hillwright_engine::grid::{DirtyRegion, Layer, Rect};
use hillwright_engine::landscape::Landscape;
use image::RgbaImage;

use super::{Raster, Tint};

/// Keeps one raster up to date, repainting only what has changed since it last did.
#[derive(Default)]
pub struct RasterCache(Option<(Raster, Arc<Landscape>, Layer<Tint>)>);

impl RasterCache {
    /// The new pixels, each image with its place in the raster. A new raster comes whole.
    pub fn follow(
        &mut self,
        raster: Option<Raster>,
        landscape: &Arc<Landscape>,
        tints: &Layer<Tint>,
    ) -> Vec<(Rect, RgbaImage)> {
        let painted = std::mem::replace(&mut self.0, raster.map(|raster| (raster, landscape.clone(), tints.clone())));
        let Some(raster) = raster else { return Vec::new() };
        let differences =
            painted.filter(|(painted, ..)| *painted == raster).and_then(|(_, old_landscape, old_tints)| {
                let mut stale = landscape.differences(&old_landscape)?;
                stale.extend(tints.differences(&old_tints).rects());
                Some(stale.grown(Raster::BLEED).within(raster.area))
            });
        let stale = differences.unwrap_or(DirtyRegion::from(raster.area));
        stale.rects().map(|part| (raster.pixels(part), raster.paint(part, landscape, tints))).collect()
    }
}
