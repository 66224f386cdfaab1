use egui::Key;
use hillwright_engine::map::{MapLayer, Snippet, kinds};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::place::{Place, Placement};

const INFO: ToolInfo = ToolInfo::new(
    ToolGroup::Land,
    "Raft",
    icons::RAFT,
    Key::O,
    "Click on a river that is at least 6 wide. Only human players use rafts.",
)
.with_shift()
.changing(MapLayer::Water);

pub struct RaftTool;

impl Place for RaftTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn elements(&self, placement: Placement, editor: &EditorContext) -> impl IntoIterator<Item = Snippet> {
        Some(kinds::raft::new(placement.on_river(editor), placement.grid))
    }
}
