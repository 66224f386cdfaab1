use egui::{Key, Ui};
use hillwright_engine::map::MapLayer;

use crate::editor::state::{BrushKind, EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::ink;
use crate::editor::tools::gestures::paint::Paint;
use crate::editor::tools::{BrushStroke, Proposal, options};

const INFO: ToolInfo = ToolInfo::new(
    ToolGroup::Ground,
    "Eraser",
    icons::ERASE,
    Key::E,
    "Drag to clear hexagrams, or the flag that is in hand.",
)
.with_shift()
.changing(MapLayer::Ground)
.with_brush(BrushKind::Fine);

pub struct EraserTool;

impl Paint for EraserTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn propose(&self, stroke: &BrushStroke, editor: &EditorContext) -> Option<Proposal> {
        Some(ink::propose(stroke, editor))
    }

    fn begin(&mut self, dab: BrushStroke, _: &mut EditorContext) -> Option<BrushStroke> {
        Some(BrushStroke { erases: true, ..dab })
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        options::brush(ui, editor);
    }
}
