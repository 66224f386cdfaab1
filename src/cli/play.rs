use std::path::PathBuf;

use hillwright_engine::game::playtest::prepare_text;
use hillwright_engine::map::Player;

use super::{Failure, LoadedMap, ProfileChoice, Verdict, remark, terminal};
use crate::game::playtest::Playtest;
use crate::game::{self, program};

#[derive(clap::Args)]
pub struct PlayCommand {
    /// The map
    #[arg(value_hint = clap::ValueHint::FilePath)]
    map: PathBuf,
    /// The game's program, or its directory. The first one that works is remembered [default: the remembered one]
    #[arg(long, value_name = "PROGRAM", value_hint = clap::ValueHint::AnyPath)]
    game: Option<PathBuf>,
    /// The player whose forces you command [default: the lowest]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    player: Option<u32>,
    /// A catalog file, whose entries go over the built-in ones and those of the map's own catalog
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    catalog: Option<PathBuf>,
}

impl PlayCommand {
    pub(super) fn run(self) -> Result<Verdict, Failure> {
        let loaded = LoadedMap::open(&self.map, &ProfileChoice { catalog: self.catalog, ..Default::default() })?;
        let text = match prepare_text(&loaded.inputs.map, self.player.map(Player)) {
            Ok(text) => text,
            Err(cause) => {
                remark(format!("{} cannot be played: {cause}", self.map.display()));
                return Ok(Verdict::Faulty);
            }
        };
        let data_directory = game::get_data_directory();
        let stored = program::load_path(&data_directory);
        let program = self.game.as_ref().or(stored.as_ref());
        let program = program.ok_or("the game's program is not known yet: give its path once, with --game PROGRAM")?;
        let playtest = Playtest::start(program, &text, &data_directory)?;
        let executable = playtest.executable.clone();
        terminal::stage(format!("Playing {}", self.map.display()));
        if let Err(error) = playtest.wait() {
            remark(&error);
            error.output_lines().iter().for_each(|line| remark(format!("  {line}")));
            return Ok(Verdict::CouldNotRun);
        }
        if stored.is_none_or(|stored| program::find_executable(&stored).is_err())
            && let Err(cause) = program::store_path(&data_directory, &executable)
        {
            remark(format!("warning: cannot store the game's path in {}: {cause}", data_directory.display()));
        }
        Ok(Verdict::Fine)
    }
}
