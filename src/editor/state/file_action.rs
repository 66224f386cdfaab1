//! What can be asked of the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hillwright_engine::ground::{Hexagram, TileEntry};
use hillwright_engine::map::{Map, Pending};
use hillwright_engine::shaping::{HillPreset, Stamp};
use hillwright_engine::terrain::Heightmap;
use hillwright_render::export::Format;

use crate::game::install::Installation;
use crate::game::playtest::Playtest;

/// Something to be done with files.
pub enum FileAction {
    /// Asks first about work that would be lost.
    Leave(Destination),
    Go(Destination),
    Save(Saving),
    /// The map has been written to this file, with its paths led from there if that made a difference.
    Written(Saving, PathBuf, Arc<Map>, Option<Pending>),
    /// Calls off what is being opened, imported or exported.
    Stop,
    /// Asks which file, with the system's dialog if there is one.
    Pick(Purpose),
    Picked(Purpose, PathBuf),
    /// A path that the user has not been asked about overwriting.
    Typed(Purpose, PathBuf),
    AskForPath(Purpose),
    /// What the map's file holds now, or else what has become of it.
    Found(PathBuf, Result<Arc<Map>, String>),
    Reload(Arc<Map>),
    AskToInstall,
    Install(Arc<Installation>),
    StartPlaytest,
    /// Waits for a game that has been started, to report it if it fails.
    WatchPlaytest(Playtest),
    SavePreset(HillPreset),
    ForgetPreset(String),
    SaveStamp(Stamp),
    ForgetStamp(String),
    /// Whether to discard the last of the recovery files, or leave it for another time.
    SkipRecovery {
        discard: bool,
    },
}

/// Where the user is going, once the open map's unsaved work is seen to.
#[derive(Clone)]
pub enum Destination {
    Map(Arc<Map>, Option<PathBuf>),
    /// The last of the recovery files.
    Recovered,
    Quit,
}

/// A save on its way, with the answers given so far.
#[derive(Clone, Default)]
pub struct Saving {
    /// The map's own file if none.
    pub to: Option<PathBuf>,
    pub despite_errors: bool,
    pub despite_outside_change: bool,
    pub then: Option<Destination>,
}

/// What a file is being chosen for.
#[derive(Clone)]
pub enum Purpose {
    OpenMap,
    Compare,
    SaveMap(Saving),
    Export(Format),
    PictureAsHill,
    Underlay,
    Heightmap,
    Tiled,
    UsePalette,
    /// A copy of the built-in palette, for the map to name, and a change to make in that.
    SavePalette(Option<(Hexagram, TileEntry)>),
    UseProfiles,
    SaveSlopes,
    GameProgram {
        starts_playtest: bool,
    },
}

const PICTURES: [&str; 3] = ["png", "jpg", "jpeg"];

impl Purpose {
    pub fn of_dropped(path: &Path) -> Self {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "tmj" => Self::Tiled,
            "set" => Self::UseProfiles,
            extension if Heightmap::RAW_SUFFIXES.contains(&extension) => Self::Heightmap,
            extension if PICTURES.contains(&extension) => Self::PictureAsHill,
            _ => Self::OpenMap,
        }
    }

    pub fn title(&self) -> &'static str {
        match self {
            Self::OpenMap => "Open a map",
            Self::Compare => "Compare with a map",
            Self::SaveMap(_) => "Save the map",
            Self::Export(format) => format.name,
            Self::PictureAsHill | Self::Underlay => "Import a picture",
            Self::Heightmap => "Import a heightmap",
            Self::Tiled => "Import hexagrams from Tiled",
            Self::UsePalette => "Use a palette",
            Self::SavePalette(_) => "Give the map a palette file of its own",
            Self::UseProfiles => "Use a pather.set",
            Self::GameProgram { .. } => "Choose the game's program, standard_of_iron",
            Self::SaveSlopes => "Save the slopes as a pather.set",
        }
    }

    pub fn writes(&self) -> bool {
        matches!(self, Self::SaveMap(_) | Self::Export(_) | Self::SaveSlopes | Self::SavePalette(_))
    }

    /// Empty if any file will do.
    pub fn extensions(&self) -> Vec<&'static str> {
        match self {
            Self::OpenMap | Self::Compare | Self::SaveMap(_) | Self::UsePalette | Self::SavePalette(_) => vec!["json"],
            Self::Heightmap => ["png"].into_iter().chain(Heightmap::RAW_SUFFIXES).collect(),
            Self::Tiled => vec!["tmj", "json"],
            Self::Export(format) => format.suffix.rsplit('.').take(1).collect(),
            Self::PictureAsHill | Self::Underlay => PICTURES.into(),
            Self::UseProfiles | Self::SaveSlopes => vec!["set"],
            Self::GameProgram { .. } => Vec::new(),
        }
    }
}
