//! Pictures of a map: the shaded relief with its overlays and marks, and the mesh behind the 3D view.

mod biome;
mod cache;
mod camera;
pub mod changes;
mod chokes;
pub mod colour;
mod crowds;
pub mod export;
mod findings;
pub mod ground_mesh;
pub mod labels;
pub mod legend;
pub mod marks;
pub mod mesh;
pub mod models;
mod names;
pub mod overlay;
mod painter;
mod patterns;
mod raster;
mod relief;
pub mod scenery;
mod swatch;
mod symbols;
pub mod tiled_import;
pub mod tracing;
#[cfg(feature = "gpu")]
pub mod view3d;

pub use biome::Biome;
pub use cache::RasterCache;
pub use camera::{Camera, Chase, FIGURE_HEIGHT, Ray};
use hillwright_engine::checks::CheckedMap;
use image::RgbaImage;
pub use overlay::{ChokeOptions, Overlay, OverlayChoice, Shading, Tint};
pub use patterns::Pattern;
pub use raster::{Colouring, Raster};
pub use relief::Relief;

/// The whole map from above, with its marks and loose ends, about `pixels` along its longer side.
pub fn top_down(checked: &CheckedMap, shading: &Shading, pixels: u32) -> RgbaImage {
    let area = checked.landscape.area();
    let scale = (pixels as f32 / area.width().max(area.depth()) as f32).round().max(1.0);
    let raster = Raster { area, scale, colouring: Colouring::Relief };
    let mut image = raster.paint(area, &checked.landscape, &shading.tints);
    let view = marks::View { origin: area.corners()[0], scale: scale.into() };
    let map = checked.map();
    let mut figures = labels::Figures { marks: view.additions(&checked.landscape, |_| true), labels: Vec::new() };
    figures.add(view.elements(map.elements.iter(), map.grid));
    figures.add(view.findings(checked.findings.iter()));
    figures.add(shading.decoration.as_ref().map(|own| own.figures(&view, area)).unwrap_or_default());
    let frame = labels::PixelBox::between([0.0; 2], [image.width() as f32, image.height() as f32]);
    figures.labels.extend(view.names(map.elements.iter(), frame, &figures.labels));
    marks::rasterise(&mut image, figures.marks.into_iter());
    labels::rasterise(&mut image, &figures.labels);
    image
}
