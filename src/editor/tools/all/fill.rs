use egui::Key;
use hillwright_engine::grid::Cell;
use hillwright_engine::map::Map;
use hillwright_engine::shaping::ground;

use crate::editor::state::{EditorContext, Ink, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::ink;
use crate::editor::tools::gestures::paint::Paint;
use crate::editor::tools::{BrushStroke, Proposal};

const INFO: ToolInfo = ToolInfo::new(
    ToolGroup::Ground,
    "Fill",
    icons::FILL,
    Key::F,
    "Click to fill a patch of like cells. The game ignores this layer.",
)
.with_shift()
.with_ink();

pub struct FillTool;

impl Paint for FillTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn propose(&self, stroke: &BrushStroke, editor: &EditorContext) -> Option<Proposal> {
        Some(ink::propose(stroke, editor))
    }

    fn begin(&mut self, dab: BrushStroke, editor: &mut EditorContext) -> Option<BrushStroke> {
        let Map { painting, grid, .. } = &**editor.map();
        let mut cells = ground::patch_at(&painting.hexagrams, grid.area(), dab.first);
        if let Ink::Flag(flag) = editor.settings.tools.ink {
            let fenced = ground::patch_at(&painting.flags[flag], grid.area(), dab.first);
            // Flags are cleared whatever they lie on, and laid as far as both the hexagram and a fence of flags allow.
            cells = if dab.erases {
                fenced
            } else {
                ground::patch_at(&fenced.erased(&fenced.erased(&cells)), grid.area(), dab.first)
            };
        }
        Some(BrushStroke { cells, ..dab })
    }

    fn extend(&self, _: &mut BrushStroke, _: Cell, _: i32) -> bool {
        false
    }
}
