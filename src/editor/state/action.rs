//! What a view, a tool or a finished job can ask for.

use std::sync::Arc;

use hillwright_engine::checks::Finding;
use hillwright_engine::grid::{Cell, CellSet, Direction, Motion, Point};
use hillwright_engine::ground::{Hexagram, TileEntry};
use hillwright_engine::map::text::{Edit, JsonPath};
use hillwright_engine::map::{Map, Player};
use hillwright_engine::movement::ProfileEdit;
use hillwright_engine::shaping::GroundSelection;
use hillwright_engine::terrain::Heightmap;
use hillwright_render::tiled_import::TiledHexagrams;
use image::RgbaImage;

use super::command::Command;
use super::draft::Draft;
use super::file_action::{Destination, FileAction};
use super::prompt::Prompt;
use super::view::Baseline;

/// A change that is asked for while a frame is laid out, and made once it has been.
#[derive(strum::IntoStaticStr)]
pub enum Action {
    Run(Command),
    /// Makes the edit, and if that could be done, carries out these.
    Apply(Draft, Vec<Action>),
    /// Carries out the action that this gives, which on a large map is worked out on another thread.
    WorkOut(Arc<dyn Fn() -> Action + Send + Sync>),
    /// Shows a draft on the map for this frame. Of several, the first is shown.
    Preview(Draft),
    /// Lays another heightmap under the draft, for this frame.
    PreviewHeightmap(Arc<Heightmap>),
    Select(Vec<JsonPath>),
    /// Selects what an edit has added. The paths are those that it would have if nothing had been removed.
    SelectAdded(Draft, Vec<JsonPath>),
    /// With the elements on it, if the option says so.
    SelectGround(CellSet),
    /// Keeps ground that has just been put down in hand, with what lay under it.
    HoldGround(GroundSelection),
    MoveGround(Motion),
    /// Turns the selected elements by so many degrees.
    Turn(f64),
    /// Notes that such a turn has just been made of this version.
    Turned(f64, Arc<Map>),
    /// In place of the map's hexagrams.
    LayTiles(TiledHexagrams),
    /// Changes a hexagram of the palette.
    SetTile(Hexagram, TileEntry),
    Ask(Box<Prompt>),
    EditJson(JsonPath),
    /// Makes the text of the JSON window with this id a step of the history.
    ApplyTyped(u64),
    Paste(String, Option<Point>),
    JumpInHistory(usize),
    Compare(Baseline),
    ChooseProfile(Option<String>),
    ChoosePlayer(Option<Player>),
    /// Asks why a loose end is meant, and then writes it into `accepted`.
    Accept(Finding),
    SetSlopes(Vec<ProfileEdit>),
    /// Shows what the edits would do, for this frame.
    PreviewSlopes(Vec<ProfileEdit>),
    File(FileAction),
    View(ViewAction),
    Tell(String),
    Complain(String),
}

/// What can be asked of the views.
pub enum ViewAction {
    /// Another map has been opened.
    Reset,
    GoTo(Cell),
    /// Keeps a place on the map clear of a JSON window that is about to open.
    Uncover(Point),
    Fit,
    Zoom(f64),
    Pan(Direction),
    OpenSettings,
    DropGesture,
    /// Frees the 3D view at once. Only for when the worker has forgotten what it sent there.
    DropScene,
    SetUnderlay(Option<RgbaImage>),
    TraceHill(RgbaImage),
}

/// An action that is for a floor above the state.
pub enum Forwarded {
    File(FileAction),
    View(ViewAction),
}

impl From<ViewAction> for Action {
    fn from(action: ViewAction) -> Self {
        Self::View(action)
    }
}

impl Action {
    /// Makes an edit, and selects what that has put at `paths`, if there are any.
    pub fn placing(draft: Draft, paths: Vec<JsonPath>) -> Self {
        let selecting = (!paths.is_empty()).then(|| Self::SelectAdded(draft.clone(), paths));
        Self::Apply(draft, Vec::from_iter(selecting))
    }

    /// Makes an edit, and says so.
    pub fn telling(edit: Edit, news: String) -> Self {
        Self::Apply(Draft::of(edit), vec![Self::Tell(news)])
    }

    pub fn is_preview(&self) -> bool {
        matches!(self, Self::Preview(_) | Self::PreviewHeightmap(_) | Self::PreviewSlopes(_))
    }
}

impl From<Prompt> for Action {
    fn from(prompt: Prompt) -> Self {
        Self::Ask(prompt.into())
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Run(command)
    }
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Draft::of(edit).into()
    }
}

impl From<Draft> for Action {
    fn from(draft: Draft) -> Self {
        Self::Apply(draft, Vec::new())
    }
}

impl From<FileAction> for Action {
    fn from(action: FileAction) -> Self {
        Self::File(action)
    }
}

impl From<Destination> for Action {
    fn from(destination: Destination) -> Self {
        FileAction::Leave(destination).into()
    }
}
