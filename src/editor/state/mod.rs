//! The open map, the settings, and the actions that change them. Nothing here lays out a view or picks a file.

mod action;
mod apply;
mod assets;
mod background;
mod command;
mod context;
pub mod controls;
mod draft;
mod editor_state;
mod figure;
mod file_action;
mod finding_filter;
mod ground;
mod held_draft;
mod open_map;
mod prompt;
mod rehearsal;
mod request;
mod selection;
mod settings;
mod studies;
mod tabs;
mod tool_info;
mod tool_options;
mod typed_json;
mod units;
mod view;
mod worker;
mod worker_thread;

pub use action::{Action, Forwarded, ViewAction};
pub use background::ViewNeeds;
pub use command::Command;
pub use context::{EditorContext, OwnLibrary};
pub use draft::Draft;
pub use editor_state::{EditorState, SHOWCASE};
pub use file_action::{Destination, FileAction, Purpose, Saving};
pub use finding_filter::{FindingFilter, going_to};
pub use ground::move_with_ground;
pub use held_draft::HeldDraft;
pub use open_map::{OpenMap, OutsideChange};
pub use prompt::{
    CommandPalette, HeightmapImport, MakeSymmetric, MyMapsExport, NewMap, PathDialog, Prompt, Question, Resize,
};
pub use rehearsal::Rehearsed;
pub use request::{PictureUpdate, RasterPatch, Request, SceneUpdate, Shown, Traced};
pub use settings::ViewMode;
pub use studies::{OfferedFix, TacticsReport};
pub use tabs::{BottomTab, SideTab, Tab};
pub use tool_info::{BrushKind, ToolGroup, ToolInfo};
pub use tool_options::{Ink, ToolOptions};
pub use typed_json::{TypedJson, TypedText};
pub use units::{SlopeChange, UnitProfiles};
pub use view::Baseline;
pub use worker::Worker;
