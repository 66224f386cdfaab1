use std::sync::Arc;

use hillwright_engine::analysis::{Analysis, Choke, Divide, Measure, Pair, Regions, Standing, Tactics, WIDEST_CHOKE};
use hillwright_engine::map::Player;
use hillwright_engine::words::counted;
use serde_json::json;

use crate::cli::{Failure, LoadedMap, Output, PathBuf};
use crate::profiles::ProfileChoice;

#[derive(clap::Args)]
pub struct AnalyseCommand {
    /// The map
    #[arg(value_hint = clap::ValueHint::FilePath)]
    map: PathBuf,
    /// Print JSON, with every region and choke
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limit: ChokeLimit,
    #[command(flatten)]
    profile_choice: ProfileChoice,
}

#[derive(clap::Args)]
pub(super) struct ChokeLimit {
    /// The widest gap that counts as a choke, in cells
    #[arg(long, value_name = "CELLS", default_value_t = WIDEST_CHOKE, value_parser = clap::value_parser!(u32).range(1..=i64::from(crate::Tactics::WIDEST_LIMIT)))]
    pub widest_choke: u32,
}

impl AnalyseCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<(), Failure> {
        let movement = LoadedMap::open(&self.map, &self.profile_choice)?.movement();
        let unit = movement.profile().name().to_owned();
        let tactics = Analysis::new(Arc::new(movement)).tactics(self.limit.widest_choke);
        if self.json {
            return Ok(out.line(json!(crate::Tactics::from_analysis(&tactics)))?);
        }
        for line in summary(&tactics.regions, &unit).into_iter().chain(seats(&tactics)).chain(pairs(&tactics)) {
            out.line(line)?;
        }
        Ok(())
    }
}

fn summary(regions: &Regions, unit: &str) -> Vec<String> {
    const MOST_LISTED: usize = 12;
    let Regions { regions, chokes, .. } = regions;
    let mut lines =
        vec![format!("{} and {} for {unit} units.", counted(regions.len(), "region"), counted(chokes.len(), "choke"))];
    for (id, region) in regions.iter().enumerate().take(MOST_LISTED) {
        let own: Vec<&Choke> = chokes.iter().filter(|choke| choke.regions.contains(&id)).collect();
        let widths = || own.iter().map(|choke| choke.width);
        let ways = match widths().min().zip(widths().max()) {
            None => "no choke".to_owned(),
            Some((least, most)) if least == most => format!("{}, {least} wide", counted(own.len(), "choke")),
            Some((least, most)) => format!("{}, {least} to {most} wide", counted(own.len(), "choke")),
        };
        lines.push(format!("  region {id}: {} round {}; {ways}", counted(region.cells.count(), "cell"), region.centre));
    }
    lines.extend(
        (regions.len() > MOST_LISTED)
            .then(|| format!("  and {} smaller, which --json lists", regions.len() - MOST_LISTED)),
    );
    lines
}

fn seats(tactics: &Tactics) -> Vec<String> {
    let mut lines = vec![String::new(), tactics.verdict()];
    for (seat, base) in tactics.bases().enumerate() {
        let region = base.regions(&tactics.regions).first().map_or("no region".to_owned(), |id| format!("region {id}"));
        let fact = |Standing { measure, values }: &Standing| match (measure, measure.spelt(values[seat].1)) {
            (Measure::Territory, share) => format!("territory {share}"),
            (_, cost) => format!("nearest {} {cost}", measure.name()),
        };
        let facts: Vec<String> = tactics.standings.iter().map(fact).collect();
        lines.push(format!("  player {} at {}, in {region}: {}", base.player.0, base.cell(), facts.join(", ")));
    }
    lines
}

fn pairs(tactics: &Tactics) -> Vec<String> {
    let mut lines = Vec::new();
    for Pair { players: [Player(one), Player(other)], cost, divide } in &tactics.pairs {
        let cost = cost.map_or("no way".to_owned(), |cost| format!("cost {cost:.1}"));
        let ground = match divide {
            None => "; no choke lies between them".to_owned(),
            Some(Divide { width: None, .. }) => String::new(),
            Some(Divide { width: Some(width), approaches, front }) => {
                format!(", width {width}, approaches {}, front {}", approaches.len(), front.cost)
            }
        };
        lines.extend([String::new(), format!("Player {one} to player {other}: {cost}{ground}")]);
        for choke in divide.iter().flat_map(|divide| &divide.front.chokes).map(|&index| &tactics.regions.chokes[index])
        {
            lines.push(format!("  the {} at {}, {} wide", choke.kind.noun(), choke.cell(), choke.width));
        }
    }
    lines
}
