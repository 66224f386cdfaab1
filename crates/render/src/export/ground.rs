//! The tile layer as grey images.

use std::io;

use hillwright_engine::ground::{GroundCell, Hexagram};

use super::{ExportJob, Exported, Format, ImageLayer, png};
const fn format(
    name: &'static str,
    layer: &'static str,
    help: &'static str,
    encode: fn(&ExportJob) -> io::Result<Exported>,
) -> Format {
    Format { name, suffix: "png", layer: Some(ImageLayer { name: layer, help, takes_range: false }), encode }
}

fn layer(job: &ExportJob, value: fn(GroundCell) -> u8) -> io::Result<Exported> {
    png::layer(job, |cell| value(job.movement.landscape.ground.cells[cell]))
}

pub const LEVEL: Format =
    format("Levels (PNG)", "level", "128 + 2 × the level, so that a working ramp is odd", |job| {
        layer(job, |cell| (128.0 + 2.0 * cell.grade.middle_level()) as u8)
    });

pub const HEXAGRAM: Format = format("Hexagrams (PNG)", "hexagram", "The King Wen number, or 0", |job| {
    layer(job, |cell| cell.hexagram.map_or(0, Hexagram::king_wen))
});

pub const NO_PASS: Format = format("No pass (PNG)", "no_pass", "255 where the flag is set, else 0", |job| {
    layer(job, |cell| u8::MAX * u8::from(cell.flags.no_pass))
});

pub const NO_PASS_HUMAN: Format =
    format("No pass for humans (PNG)", "no_pass_human", "The same for that flag", |job| {
        layer(job, |cell| u8::MAX * u8::from(cell.flags.no_pass_human))
    });
