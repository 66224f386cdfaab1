use std::path::PathBuf;

use hillwright_engine::grid::Cell;
use hillwright_engine::words::counted;

use super::{Failure, LoadedMap, Output, ProfileChoice, Verdict, parse_cell};

#[derive(clap::Args)]
pub struct RouteCommand {
    /// The map
    #[arg(value_hint = clap::ValueHint::FilePath)]
    map: PathBuf,
    /// The cell to start from
    #[arg(long, value_name = "X,Z", value_parser = parse_cell, allow_hyphen_values = true)]
    from: Cell,
    /// The cell to get to
    #[arg(long, value_name = "X,Z", value_parser = parse_cell, allow_hyphen_values = true)]
    to: Cell,
    /// Print JSON, with every cell of the route
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    profile_choice: ProfileChoice,
}

impl RouteCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<Verdict, Failure> {
        let subject = LoadedMap::open(&self.map, &self.profile_choice)?;
        // First, because its warnings may explain why a cell is off the map.
        let movement = subject.movement();
        let from = subject.on_map(self.from, "--from")?;
        let to = subject.on_map(self.to, "--to")?;
        let found = movement.route(from, to);
        let unit = subject.inputs.check_profiles.main.name();
        let report = match (&found, self.json) {
            (_, true) => crate::reports::route(&found).to_string(),
            (Ok(route), false) => {
                format!(
                    "{unit}: {from} to {to} costs {:.2}, over a length of {:.2} in {}",
                    route.cost,
                    route.length,
                    counted(route.cells.len() - 1, "step")
                )
            }
            (Err(stop), false) => format!("{unit}: no route from {from} to {to}: {stop}"),
        };
        out.line(report)?;
        Ok(if found.is_ok() { Verdict::Fine } else { Verdict::Faulty })
    }
}
