use hillwright_engine::grid::{Coordinates, LONGEST_SIDE, MapGrid};
use hillwright_engine::shaping::Template;

use crate::cli::{Failure, PathBuf};
use crate::disk::export::{ExportTarget, check_map_name};
use crate::presets;

#[derive(clap::Args)]
pub struct NewCommand {
    /// The map to write; it must not exist yet
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Cells across and down. Walls mirror exactly on odd sides [default: 121,121; 201,201 for three or four players]
    #[arg(long, value_name = "W,D", value_parser = parse_size)]
    size: Option<[i32; 2]>,
    /// The seats of the skirmish: 2, 3 or 4; or 0 for an empty map
    #[arg(long, value_name = "N", default_value = "2", value_parser = parse_seats)]
    players: Template,
    /// Make a tile area for another game, in place of a skirmish
    #[arg(long, conflicts_with = "players")]
    tiles: bool,
    /// What the game calls it [default: the file's name]
    #[arg(long)]
    name: Option<String>,
}

impl NewCommand {
    pub(super) fn run(self) -> Result<(), Failure> {
        check_map_name(&self.output)?;
        if self.output.symlink_metadata().is_ok() {
            return Err(format!("{} exists already, and a new map never replaces one", self.output.display()).into());
        }
        let template = if self.tiles { Template::Tiles } else { self.players };
        let [width, depth] = self.size.unwrap_or([template.usual_side(); 2]);
        if width.min(depth) < template.smallest_side() {
            return Err(format!(
                "--size {width},{depth} is too small: such a map needs {} cells a side",
                template.smallest_side()
            )
            .into());
        }
        let name =
            self.name.unwrap_or_else(|| self.output.file_stem().unwrap_or_default().to_string_lossy().into_owned());
        let map = template.map(
            &name,
            MapGrid { width, depth, tile: 1.0, coordinates: Coordinates::Cells },
            presets::palette(),
        )?;
        Ok(ExportTarget { path: &self.output, inputs: &[] }.write(map.text().as_bytes())?)
    }
}

fn parse_size(text: &str) -> Result<[i32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let (width, depth) = text.split_once(',').unwrap_or((text, text));
    side(width)
        .zip(side(depth))
        .map(Into::into)
        .ok_or(format!("give the size as two whole numbers up to {LONGEST_SIDE}, W,D"))
}

fn parse_seats(text: &str) -> Result<Template, &'static str> {
    match text.parse() {
        Ok(0) => Ok(Template::Empty),
        Ok(seats @ 2..=4) => Ok(Template::Skirmish { seats }),
        _ => Err("give 2, 3 or 4, or 0 for an empty map"),
    }
}
