use hillwright_engine::movement::{Profile, SlopeTable};
use serde_json::{Map, Value, json};

use super::{Failure, Output, ProfileChoice};

#[derive(clap::Args)]
pub struct ProfilesCommand {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    profile_choice: ProfileChoice,
}

impl ProfilesCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<(), Failure> {
        let profiles = super::read_profiles(&self.profile_choice, self.profile_choice.pather.as_deref())?;
        let chosen = self.profile_choice.check_profiles(&profiles)?.main;
        let listed = profiles.iter().filter(|profile| self.profile_choice.profile.is_none() || **profile == chosen);
        if self.json {
            return Ok(out.line(json!({"profiles": listed.map(describe).collect::<Vec<_>>()}))?);
        }
        for profile in listed {
            out.line(format!("{}: {}", profile.name, profile.summary()))?;
            for (direction, table) in [("down", profile.slope_down), ("up  ", profile.slope_up())] {
                table.map_or(Ok(()), |table: SlopeTable| out.line(format!("  {direction} {table}")))?;
            }
        }
        Ok(())
    }
}

fn describe(profile: &Profile) -> Value {
    let terrain: Map<String, Value> =
        profile.speeds.iter().map(|speed| (speed.terrain.clone(), speed.factor.into())).collect();
    json!({
        "name": profile.name,
        "radius": profile.radius,
        "human": profile.human,
        "terrain": terrain,
        "slope_down": profile.slope_down,
        "slope_up": profile.slope_up(),
    })
}
