use std::sync::Arc;

use hillwright_engine::checks::{Finding, Inputs};
use hillwright_engine::comparison::{Comparison, Difference};
use hillwright_engine::map::{Map, MapError};
use hillwright_render as render;
use hillwright_render::Shading;
use hillwright_render::export::encode_png;
use serde_json::{Value, json};

use crate::assets::AssetFiles;
use crate::cli::{Failure, LoadedMap, Output, Path, PathBuf, Verdict};
use crate::disk;
use crate::disk::export::{ExportTarget, check_suffix};
use crate::profiles::ProfileChoice;
#[derive(clap::Args)]
pub struct DiffCommand {
    /// The map as it was. An empty file, as git gives for a new map, counts as a map with nothing on it
    #[arg(value_hint = clap::ValueHint::FilePath)]
    old: PathBuf,
    /// The map as it is. Both are judged by its profiles
    #[arg(value_hint = clap::ValueHint::FilePath)]
    new: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Draw the changes over the new map, as a PNG
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    profile_choice: ProfileChoice,
}

impl DiffCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<Verdict, Failure> {
        self.output.as_deref().map(|output| check_suffix(output, "png")).transpose()?;
        let (old, new) = match [version(&self.old)?, version(&self.new)?] {
            [Some(old), Some(new)] => (old, new),
            [Some(old), None] => blank_like(&old).map(|blank| (old, blank))?,
            [None, Some(new)] => (blank_like(&new)?, new),
            [None, None] => return Err("both files are empty".into()),
        };
        let subject = LoadedMap::of(new, &self.new, &self.profile_choice)?;
        let new = subject.checked();
        let mut inputs = new.inputs();
        let [beside_old, beside_new] = [&self.old, &self.new].map(|home| AssetFiles::of(&old, Some(home)));
        // Git puts an old version in a temporary folder, away from the files that it names.
        let found = |own: Option<PathBuf>, other: Option<PathBuf>| own.filter(|file| file.exists()).or(other);
        let mut old_files = AssetFiles {
            palette: found(beside_old.palette, beside_new.palette),
            heightmap: found(beside_old.heightmap, beside_new.heightmap),
            art: None,
        };
        if old_files != AssetFiles::of(new.map(), Some(&self.new)) {
            inputs.assets = old_files.read(&old, Some(&self.new), &disk::Disk)?;
        }
        let old = Arc::new(old).with_catalog(&new.map().catalog);
        let comparison = Arc::new(Comparison::new(&new.after(Inputs { map: old, ..inputs }), &new));
        if let Some(path) = &self.output {
            let picture = render::top_down(&new, &Shading::of_changes(comparison.clone()), 1400);
            let inputs = [subject.files(), old_files.iter().chain([&self.old]).cloned().collect()].concat();
            ExportTarget { path, inputs: &inputs }.write(&encode_png(picture)?)?;
        }
        if self.json {
            out.line(describe(&comparison))?;
        } else {
            for difference in &comparison.differences {
                out.line(difference)?;
            }
            for (fate, findings) in [("gone", &comparison.gone_findings), ("new", &comparison.new_findings)] {
                for Finding { severity, rule, message, .. } in findings {
                    out.line(format!("{fate} {severity}[{rule}]: {message}"))?;
                }
            }
            out.line(comparison.summary())?;
        }
        Ok(if comparison.new_findings.iter().any(Finding::is_error) { Verdict::Faulty } else { Verdict::Fine })
    }
}

/// `None` for an empty file.
fn version(path: &Path) -> Result<Option<Map>, Failure> {
    let named = |error: MapError| format!("{}: {error}", path.display());
    let bytes = disk::read_map(path).map_err(|error| named(error.into()))?;
    Ok((!bytes.is_empty()).then(|| Map::from_bytes(bytes)).transpose().map_err(named)?)
}

fn blank_like(map: &Map) -> Result<Map, MapError> {
    Map::parse(map.grid.header().to_string())
}

fn describe(comparison: &Comparison) -> Value {
    let element = |difference: &Difference| {
        let title = &difference.title;
        let keys: Vec<&str> = difference.keys.iter().map(|change| &*change.key).collect();
        json!({"change": difference.fate().to_string(), "path": difference.path().to_string(), "title": title, "keys": keys})
    };
    let findings = |findings: &[Finding]| findings.iter().map(crate::reports::finding).collect::<Value>();
    json!({
        "elements": comparison.differences.iter().map(element).collect::<Value>(),
        "cells": {"opened": comparison.opened.count(), "closed": comparison.closed.count()},
        "findings": {"new": findings(&comparison.new_findings), "gone": findings(&comparison.gone_findings)},
    })
}
