use std::fmt::Display;

use hillwright_engine::words::counted;

use crate::cli::{Failure, Output, PathBuf};
use crate::disk;
use crate::disk::export::{ExportTarget, check_map_name};

#[derive(clap::Args)]
pub struct ImportCommand {
    /// A map that `export` wrote and Tiled has saved as JSON
    #[arg(value_name = "TILED.tmj", value_hint = clap::ValueHint::FilePath)]
    tiled: PathBuf,
    /// The map whose hexagrams are replaced, and nothing else; a new one if there is no such file
    #[arg(short, long, value_name = "MAP")]
    output: PathBuf,
}

impl ImportCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<(), Failure> {
        check_map_name(&self.output)?;
        let in_tiled = |error: &dyn Display| format!("{}: {error}", self.tiled.display());
        let tiles = disk::open_tiled(&self.tiled).map_err(|error| in_tiled(&error))?;
        let map = if self.output.exists() { disk::open_map(&self.output) } else { tiles.empty_map() };
        let map = map.map_err(|error| format!("{}: {error}", self.output.display()))?;
        let (edit, changed) = tiles.onto(&map).map_err(|error| in_tiled(&error))?;
        ExportTarget { path: &self.output, inputs: std::slice::from_ref(&self.tiled) }
            .write(map.edited_keeping_target(&edit)?.text().as_bytes())?;
        Ok(out.line(format!("{} changed", counted(changed, "cell")))?)
    }
}
