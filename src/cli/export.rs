use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use hillwright_render::export::{FORMATS, Format, HeightOptions, HeightRange, ImageLayer};

use super::{Failure, LoadedMap, Output, ProfileChoice};
use crate::disk::export::{ExportTarget, check_suffix};

#[derive(clap::Args)]
pub struct ExportCommand {
    /// The map
    #[arg(value_hint = clap::ValueHint::FilePath)]
    map: PathBuf,
    #[arg(short, long, value_name = "OUT", help = output_help())]
    output: PathBuf,
    /// The layer to write as a grey PNG, one pixel a cell
    #[arg(long, value_parser = layer_names())]
    layer: Option<String>,
    /// The heights that black and white stand for [default: the map's own, printed]
    #[arg(long, value_name = "MIN,MAX", allow_hyphen_values = true)]
    range: Option<HeightRange>,
    /// Stretch the heights to the next square of 2ⁿ + 1 a side, as Unity's terrain wants
    #[arg(long)]
    resample: bool,
    #[command(flatten)]
    profile_choice: ProfileChoice,
}

fn output_help() -> String {
    let whole = FORMATS.iter().filter(|format| format.layer.is_none());
    let suffixes: Vec<String> = whole.map(|format| format!(".{}", format.suffix)).collect();
    format!("The file to write: .png with --layer, .r16 or .raw with --layer height, or one of {}", suffixes.join(", "))
}

fn layers() -> Vec<ImageLayer> {
    let mut layers: Vec<ImageLayer> = FORMATS.iter().filter_map(|format| format.layer).collect();
    layers.dedup_by_key(|layer| layer.name);
    layers
}

fn layer_names() -> PossibleValuesParser {
    PossibleValuesParser::new(layers().into_iter().map(|layer| PossibleValue::new(layer.name).help(layer.help)))
}

impl ExportCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<(), Failure> {
        let format = self.format()?;
        let subject = LoadedMap::open(&self.map, &self.profile_choice)?;
        let progress = |done: f32| {
            super::terminal::stage(format!("Exporting, {:.0}% done", 100.0 * done));
            Ok(())
        };
        let target = ExportTarget { path: &self.output, inputs: &subject.files() };
        if let Some(remark) = target.export(
            format,
            &subject.movement(),
            HeightOptions { range: self.range, is_resampled: self.resample },
            &progress,
        )? {
            out.line(remark)?;
        }
        Ok(())
    }

    fn format(&self) -> Result<Format, Failure> {
        let is_asked_for = |format: &&Format| match format.layer {
            Some(layer) => self.layer.as_deref() == Some(layer.name),
            None => self.layer.is_none() && check_suffix(&self.output, format.suffix).is_ok(),
        };
        let asked_for = || FORMATS.iter().filter(is_asked_for);
        let by_suffix = asked_for().find(|format| check_suffix(&self.output, format.suffix).is_ok());
        let format = by_suffix.or(asked_for().next()).ok_or_else(|| {
            let layers: Vec<_> = layers().iter().map(|layer| layer.name).collect();
            let others = FORMATS.iter().filter(|format| format.layer.is_none());
            let suffixes: Vec<_> = others.map(|format| format!(".{}", format.suffix)).collect();
            format!("say what to export: give --layer {}, or end OUT in {}", layers.join("|"), suffixes.join(" or "))
        })?;
        if (self.range.is_some() || self.resample) && !format.layer.is_some_and(|layer| layer.takes_range) {
            return Err("--range and --resample go with --layer height".into());
        }
        Ok(*format)
    }
}
