use super::{Format, ImageLayer, png};

pub const FORMAT: Format = Format {
    name: "Slope bands (PNG)",
    suffix: "png",
    layer: Some(ImageLayer { name: "slope", help: "The slope band, 0 to 14", takes_range: false }),
    encode: |job| png::layer(job, |cell| job.movement.landscape.surface[cell].band().number() as u8),
};
