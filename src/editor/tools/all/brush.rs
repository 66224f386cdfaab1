use crate::editor::state::{EditorContext, ToolInfo};
use crate::editor::tools::gestures::ink;
use crate::editor::tools::gestures::paint::Paint;
use crate::editor::tools::{BrushStroke, Proposal};

pub struct BrushTool;

impl Paint for BrushTool {
    fn info(&self) -> ToolInfo {
        ToolInfo::BRUSH
    }

    fn propose(&self, stroke: &BrushStroke, editor: &EditorContext) -> Option<Proposal> {
        Some(ink::propose(stroke, editor))
    }
}
