//! What waits for an answer, with all that has been typed into it so far.

use std::path::PathBuf;
use std::sync::Arc;

use hillwright_engine::checks::Finding;
use hillwright_engine::grid::{Coordinates, Direction, MapGrid};
use hillwright_engine::ground::{Hexagram, TileEntry};
use hillwright_engine::map::Map;
use hillwright_engine::shaping::{HillPreset, Stamp, Symmetry, Template};
use hillwright_engine::terrain::{Heightmap, RawLayout};

use super::action::Action;
use super::draft::Draft;
use super::file_action::{Purpose, Saving};
use crate::game::install::Installation;

/// A dialog that must be answered before the map can be edited again.
pub enum Prompt {
    Question(Question),
    /// The map has errors, and is about to be saved.
    Errors(Saving),
    Path(PathDialog),
    New(NewMap),
    MyMaps(MyMapsExport),
    Resize(Resize),
    Accept {
        finding: Finding,
        why: String,
    },
    MakeSymmetric(MakeSymmetric),
    Heightmap(HeightmapImport),
    Tile(Hexagram, TileEntry),
    PresetName(HillPreset),
    StampName(Stamp),
    Palette(CommandPalette),
    Shortcuts,
}

impl From<Question> for Prompt {
    fn from(question: Question) -> Self {
        Self::Question(question)
    }
}

/// Some words, and buttons that each stand for an action.
pub struct Question {
    pub title: &'static str,
    pub body: String,
    pub answers: Vec<(&'static str, Option<Action>)>,
    /// Whether it still stands when another map is opened.
    pub outlives_the_map: bool,
}

impl Question {
    pub fn new(title: &'static str, body: impl Into<String>) -> Self {
        Self { title, body: body.into(), answers: Vec::new(), outlives_the_map: false }
    }

    pub fn choice(mut self, label: &'static str, action: impl Into<Action>) -> Self {
        self.answers.push((label, Some(action.into())));
        self
    }

    /// The answer that does nothing.
    pub fn or(mut self, label: &'static str) -> Self {
        self.answers.push((label, None));
        self
    }
}

pub struct MakeSymmetric {
    pub symmetry: Symmetry,
    pub part: Direction,
    /// What it would do to a version of the map, once that has been asked for.
    pub draft: Option<(Arc<Map>, Draft)>,
}

pub struct HeightmapImport {
    pub file: PathBuf,
    pub heightmap: Arc<Heightmap>,
    pub range: [f64; 2],
    pub layout: RawLayout,
    /// For the range as it is, once that has been asked for.
    pub draft: Option<Draft>,
    pub thumbnail: Option<egui::TextureHandle>,
}

pub struct MyMapsExport {
    pub name: String,
    pub directory: Option<PathBuf>,
    /// The version of the map that `installation` was made from.
    pub source: Option<Arc<Map>>,
    /// The copy for `name`, or the reason why there is none.
    pub installation: Option<Result<Arc<Installation>, String>>,
}

pub struct NewMap {
    pub template: Template,
    pub name: String,
    pub grid: MapGrid,
}

impl Default for NewMap {
    fn default() -> Self {
        let template = Template::Skirmish { seats: 2 };
        let side = template.usual_side();
        Self {
            template,
            name: "Untitled".into(),
            grid: MapGrid { width: side, depth: side, tile: 1.0, coordinates: Coordinates::Cells },
        }
    }
}

pub struct Resize {
    pub grid: MapGrid,
    /// The side that stays put; none for the middle.
    pub anchor: Option<Direction>,
}

#[derive(Default)]
pub struct CommandPalette {
    pub search: String,
    pub highlighted: usize,
}

pub struct PathDialog {
    pub purpose: Purpose,
    pub text: String,
    /// A folder and what is in it, folders first.
    pub listing: Option<(PathBuf, Vec<(bool, String)>)>,
}

pub fn about() -> Question {
    let body = concat!(
        "Hillwright ",
        env!("CARGO_PKG_VERSION"),
        ", under the MIT licence.\n\n",
        "The map format is that of Standard of Iron, by Adam Djellouli and contributors. ",
        "The pather.set format is that of Best Way's GEM engine.\n\n",
        "Text is set in Inter and DejaVu Sans, and the icons are Phosphor."
    );
    Question::new("About Hillwright", body).or("Close")
}
