use super::{Format, ImageLayer, png};

pub const FORMAT: Format = Format {
    name: "Walkable cells (PNG)",
    suffix: "png",
    layer: Some(ImageLayer { name: "walk", help: "255 where the profile can stand, else 0", takes_range: false }),
    encode: |job| png::layer(job, |cell| if job.movement.can_stand(cell) { u8::MAX } else { 0 }),
};
