//! The command line. One file for each command.

mod analyse;
mod check;
mod diff;
mod export;
mod fix;
mod import;
mod install;
mod new;
mod play;
mod profiles;
mod render;
mod route;
mod terminal;

use std::error::Error;
use std::io::Write;
use std::panic;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, Parser, Subcommand, ValueHint};
use hillwright_engine::checks::{CheckedMap, Inputs};
use hillwright_engine::grid::Cell;
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::{Map, catalog, schema};
use hillwright_engine::memory;
use hillwright_engine::movement::{Movement, ProfileSet};
use terminal::{Output, remark};

use crate::assets::{AssetFiles, read_catalog};
use crate::profiles::ProfileChoice;
use crate::{disk, presets};

/// An editor for tactical terrain that shows, as you draw, where units can really go.
#[derive(Parser)]
#[command(name = "hillwright", version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Exit codes: 0 fine; 1 errors found, no route, or the game would not take the map; 2 could not run."
)]
pub struct Arguments {
    /// The map to open in the editor; without one, the showcase
    #[arg(value_hint = ValueHint::FilePath)]
    pub map: Option<PathBuf>,
    #[command(flatten)]
    pub profile_choice: ProfileChoice,
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Write a new map: a skirmish that the game will play, a tile area, or an empty one
    New(new::NewCommand),
    /// List the loose ends of maps
    Check(check::CheckCommand),
    /// Make the sure fixes for a map's errors
    Fix(fix::FixCommand),
    /// Copy a map into the game's My Maps, and print its path there
    Install(install::InstallCommand),
    /// Start the game on a map, and wait until it ends
    Play(play::PlayCommand),
    /// Find the cheapest route between two cells
    Route(route::RouteCommand),
    /// Find a map's regions and chokes, and how its bases stand to one another
    #[command(alias = "analyze")]
    Analyse(analyse::AnalyseCommand),
    /// Say what differs between two versions of a map; exits with 1 if the new one has new errors
    Diff(diff::DiffCommand),
    /// List the unit profiles
    Profiles(profiles::ProfilesCommand),
    /// Write a map in the format of another program
    Export(export::ExportCommand),
    /// Take the hexagram layer back from a Tiled map
    Import(import::ImportCommand),
    /// Draw a map as a PNG picture
    Render(render::RenderCommand),
    /// Print the built-in palette, to start your own from
    Palette,
    /// Print the built-in catalog: the game's types, styles, sizes and nations
    Catalog,
    /// Print the JSON Schema of a map file
    Schema {
        /// A catalog file, whose types the schema then allows
        #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
        catalog: Option<PathBuf>,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    #[command(hide = true)]
    Man { folder: PathBuf },
}

/// Why a command could not run.
pub type Failure = Box<dyn Error>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Fine = 0,
    Faulty = 1,
    CouldNotRun = 2,
}

/// Runs the command that the process was given; with none, `editor`.
pub fn run(editor: impl FnOnce(Arguments) -> Result<(), Failure>) -> ExitCode {
    let mut arguments = Arguments::parse();
    let mut out = Output::new();
    // A lack of memory is told of in words of our own.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !memory::has_run_out(panic.payload()) {
            report(panic);
        }
    }));
    let verdict = match arguments.command.take() {
        Some(command) => terminal::with_spinner(|| within_memory(|| command.run(&mut out))).and_then(|verdict| {
            out.raw().flush()?;
            Ok(verdict)
        }),
        None => within_memory(|| editor(arguments).map(|()| Verdict::Fine)),
    };
    ExitCode::from(verdict.unwrap_or_else(|failure| complain(&failure)) as u8)
}

fn within_memory(work: impl FnOnce() -> Result<Verdict, Failure>) -> Result<Verdict, Failure> {
    memory::unless_short(work).unwrap_or_else(|| Err(format!("{} for a map of this size", memory::NOT_ENOUGH).into()))
}

impl CliCommand {
    fn run(self, out: &mut Output) -> Result<Verdict, Failure> {
        match self {
            Self::Check(check) => return check.run(out),
            Self::Fix(fix) => return fix.run(out),
            Self::Install(install) => return install.run(out),
            Self::Play(play) => return play.run(),
            Self::Diff(diff) => return diff.run(out),
            Self::Route(route) => return route.run(out),
            Self::New(new) => new.run()?,
            Self::Analyse(analyse) => analyse.run(out)?,
            Self::Profiles(list) => list.run(out)?,
            Self::Export(export) => export.run(out)?,
            Self::Import(import) => import.run(out)?,
            Self::Render(render) => render.run(out)?,
            Self::Palette => write!(out.raw(), "{}", presets::PALETTE)?,
            Self::Catalog => write!(out.raw(), "{}", catalog::BUILT_IN_TEXT)?,
            Self::Schema { catalog } => {
                writeln!(out.raw(), "{:#}", schema::schema(&*read_catalog(catalog.as_slice(), &disk::Disk)?))?
            }
            Self::Completions { shell } => {
                clap_complete::generate(shell, &mut Arguments::command(), "hillwright", out.raw())
            }
            Self::Man { folder } => clap_mangen::generate_to(Arguments::command(), folder)?,
        }
        Ok(Verdict::Fine)
    }
}

fn complain(failure: &Failure) -> Verdict {
    remark(failure);
    Verdict::CouldNotRun
}

fn read_profiles(profile_choice: &ProfileChoice, file: Option<&Path>) -> Result<ProfileSet, Failure> {
    let profiles = profile_choice.read(file)?;
    for warning in profiles.warnings() {
        remark(format!("warning: {warning}"));
    }
    Ok(profiles)
}

/// A map named on the command line, with all that goes with it.
struct LoadedMap {
    path: PathBuf,
    inputs: Inputs,
    /// The files that it names, and those that they name.
    linked_files: Vec<PathBuf>,
}

impl LoadedMap {
    fn open(path: &Path, profile_choice: &ProfileChoice) -> Result<Self, Failure> {
        terminal::stage(format!("Working on {}", path.display()));
        let map = disk::open_map(path).map_err(|error| format!("{}: {error}", path.display()))?;
        Self::of(map, path, profile_choice)
    }

    fn of(map: Map, path: &Path, profile_choice: &ProfileChoice) -> Result<Self, Failure> {
        let profiles = read_profiles(profile_choice, profile_choice.file(&map, Some(path)).as_deref())?;
        let check_profiles = Arc::new(profile_choice.check_profiles(&profiles)?);
        let catalog_files = profile_choice.list_catalog_files(&map, Some(path));
        let map = Arc::new(map).with_catalog(&read_catalog(&catalog_files, &disk::Disk)?);
        let mut files = AssetFiles::of(&map, Some(path));
        let inputs = Inputs { assets: files.read(&map, Some(path), &disk::Disk)?, map, check_profiles };
        Ok(Self {
            path: path.to_owned(),
            inputs,
            linked_files: files.iter().chain(profiles.files()).chain(&catalog_files).cloned().collect(),
        })
    }

    fn files(&self) -> Vec<PathBuf> {
        self.linked_files.iter().chain([&self.path]).cloned().collect()
    }

    fn checked(&self) -> CheckedMap {
        CheckedMap::new(self.inputs.clone())
    }

    /// For commands that list no loose ends: a value that could not be read would make their result silently wrong.
    fn movement(&self) -> Movement {
        const MOST_WARNINGS: usize = 10;
        let Inputs { map, assets, check_profiles } = self.inputs.clone();
        for flaw in map.flaws.iter().take(MOST_WARNINGS) {
            remark(format!("warning: {}:{}: {}", self.path.display(), flaw.line, flaw.message));
        }
        let landscape = Landscape::new(map, assets);
        if let Some(overrun) = landscape.ground.overrun {
            remark(format!("warning: {}: {}", self.path.display(), overrun.message()));
        }
        Movement::new(Arc::new(landscape), check_profiles.main.clone(), check_profiles.buildings())
    }

    fn on_map(&self, cell: Cell, flag: &str) -> Result<Cell, Failure> {
        let area = self.inputs.map.grid.area();
        if area.contains(cell) {
            Ok(cell)
        } else {
            Err(format!("{flag} {cell} is off the map, whose cells run from (0, 0) to {}", area.last()).into())
        }
    }
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let cell = text.split_once(',').and_then(|(x, z)| Some(Cell::new(x.trim().parse().ok()?, z.trim().parse().ok()?)));
    cell.ok_or("give a cell as two whole numbers, X,Z")
}
