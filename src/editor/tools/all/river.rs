use egui::Key;
use hillwright_engine::map::{MapLayer, kinds};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::Proposal;
use crate::editor::tools::gestures::trace::{TRACING_HINT, Trace, TracedLine, adding};

/// In cells. The narrowest that takes a raft, at a tile size of 1.
const WIDTH: f64 = 6.0;
const INFO: ToolInfo =
    ToolInfo::new(ToolGroup::Land, "River", icons::RIVER, Key::R, TRACING_HINT).changing(MapLayer::Water);

pub struct RiverTool;

impl Trace for RiverTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn propose(&self, line: &TracedLine, editor: &EditorContext) -> Option<Proposal> {
        let snippets = vec![kinds::river::new(line, WIDTH, editor.map().grid)];
        adding(self, snippets, editor)
    }
}
