use egui::Key;
use hillwright_engine::grid::Segment;
use hillwright_engine::map::{MapLayer, kinds};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::Proposal;
use crate::editor::tools::gestures::trace::{Trace, TracedLine, adding};

const INFO: ToolInfo = ToolInfo::new(
    ToolGroup::Land,
    "Bridge",
    icons::BRIDGE,
    Key::J,
    "Drag across a river. The game squares the bridge to it.",
)
.changing(MapLayer::Water);

pub struct BridgeTool;

impl Trace for BridgeTool {
    const MOST_POINTS: usize = 2;

    fn info(&self) -> ToolInfo {
        INFO
    }

    fn propose(&self, line: &TracedLine, editor: &EditorContext) -> Option<Proposal> {
        let snippets = Segment::along(line).map(|span| kinds::bridge::new(span, editor.map().grid)).collect();
        adding(self, snippets, editor)
    }
}
