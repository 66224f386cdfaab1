use egui::Key;
use hillwright_engine::grid::{Cell, CellSet};

use crate::editor::state::{BrushKind, EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::ink;
use crate::editor::tools::gestures::paint::Paint;
use crate::editor::tools::{BrushStroke, Proposal};

const INFO: ToolInfo = ToolInfo::new(
    ToolGroup::Ground,
    "Line",
    icons::LINE,
    Key::L,
    "Drag a line of what is in hand. The game ignores this layer.",
)
.with_shift()
.with_ink()
.with_brush(BrushKind::Fine);

pub struct LineTool;

impl Paint for LineTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn propose(&self, stroke: &BrushStroke, editor: &EditorContext) -> Option<Proposal> {
        Some(ink::propose(stroke, editor))
    }

    fn extend(&self, stroke: &mut BrushStroke, to: Cell, brush_size: i32) -> bool {
        stroke.last = stroke.first;
        stroke.cells = CellSet::default();
        stroke.extend(to, brush_size);
        true
    }
}
