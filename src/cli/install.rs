use std::path::PathBuf;

use hillwright_engine::words::counted;

use super::{Failure, LoadedMap, Output, ProfileChoice, Verdict, remark};
use crate::game;
use crate::game::install::Installation;

#[derive(clap::Args)]
pub struct InstallCommand {
    /// The map
    #[arg(value_hint = clap::ValueHint::FilePath)]
    map: PathBuf,
    /// The name under which the game lists it [default: the map's own]
    #[arg(long)]
    name: Option<String>,
    /// Install it even if it has errors, and replace a map of the same name
    #[arg(long)]
    force: bool,
    /// A catalog file, whose entries go over the built-in ones and those of the map's own catalog
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    catalog: Option<PathBuf>,
}

impl InstallCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<Verdict, Failure> {
        let loaded = LoadedMap::open(&self.map, &ProfileChoice { catalog: self.catalog, ..Default::default() })?;
        let map = &loaded.inputs.map;
        let name = self.name.as_deref().map_or(&*map.name, str::trim);
        let installation = Installation::prepare(map, Some(&self.map), name, game::get_my_maps_directory().as_deref())?;
        let file = self.map.display();
        let mut refusals: Vec<String> =
            installation.violations.iter().map(|cause| format!("{file}: My Maps would omit it: {cause}")).collect();
        if refusals.is_empty() && !self.force {
            refusals.extend(loaded.checked().errors().map(|error| format!("{file}:{error}")));
            if !refusals.is_empty() {
                refusals.push(format!("{file} has {}; --force installs it anyway", counted(refusals.len(), "error")));
            }
            if installation.path.exists() {
                refusals.push(format!("{} exists; --force replaces it", installation.path.display()));
            }
        }
        if !refusals.is_empty() {
            refusals.into_iter().for_each(remark);
            return Ok(Verdict::Faulty);
        }
        installation.write()?;
        out.line(installation.path.display())?;
        Ok(Verdict::Fine)
    }
}
