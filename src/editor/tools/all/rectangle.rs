use egui::Key;
use hillwright_engine::grid::{Cell, CellSet, Rect};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::ink;
use crate::editor::tools::gestures::paint::Paint;
use crate::editor::tools::{BrushStroke, Proposal};

const INFO: ToolInfo = ToolInfo::new(
    ToolGroup::Ground,
    "Rectangle",
    icons::RECTANGLE,
    Key::R,
    "Drag a rectangle of what is in hand. The game ignores this layer.",
)
.with_shift()
.with_ink();

pub struct RectangleTool;

impl Paint for RectangleTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn propose(&self, stroke: &BrushStroke, editor: &EditorContext) -> Option<Proposal> {
        Some(ink::propose(stroke, editor))
    }

    fn extend(&self, stroke: &mut BrushStroke, to: Cell, _: i32) -> bool {
        stroke.last = to;
        stroke.cells = CellSet::of_rect(Rect::between(stroke.first, to));
        true
    }
}
