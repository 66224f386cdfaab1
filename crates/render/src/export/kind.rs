use super::{Format, ImageLayer, png};

pub const FORMAT: Format = Format {
    name: "Cell classes (PNG)",
    suffix: "png",
    layer: Some(ImageLayer { name: "kind", help: "The class of each cell, 0 to 8", takes_range: false }),
    encode: |job| png::layer(job, |cell| job.movement.landscape.terrain.cells[cell].class as u8),
};
