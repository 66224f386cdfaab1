use egui::Key;
use hillwright_engine::grid::Segment;
use hillwright_engine::map::{MapLayer, kinds};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::Proposal;
use crate::editor::tools::gestures::trace::{Trace, TracedLine, adding};

const INFO: ToolInfo = ToolInfo::new(
    ToolGroup::Props,
    "Rockfall",
    icons::ROCKFALL,
    Key::T,
    "Drag from where the boulders start to where they land.",
)
.with_shift()
.changing(MapLayer::Markers);

pub struct RockfallTool;

impl Trace for RockfallTool {
    const MOST_POINTS: usize = 2;

    fn info(&self) -> ToolInfo {
        INFO
    }

    fn propose(&self, line: &TracedLine, editor: &EditorContext) -> Option<Proposal> {
        let snippets = Segment::along(line).map(|fall| kinds::rockfall::new(fall, editor.map().grid)).collect();
        adding(self, snippets, editor)
    }
}
