use egui::Key;
use hillwright_engine::map::{MapLayer, Snippet, kinds};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::place::{Place, Placement};

const INFO: ToolInfo = ToolInfo::new(
    ToolGroup::Land,
    "Ford",
    icons::FORD,
    Key::J,
    "Click on a river, or drag along it to say how long the ford is.",
)
.with_shift()
.changing(MapLayer::Water);

pub struct FordTool;

impl Place for FordTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn elements(&self, placement: Placement, editor: &EditorContext) -> impl IntoIterator<Item = Snippet> {
        let length = placement.pull.map_or(10.0, |pull| (2.0 * pull.length()).round().clamp(4.0, 80.0));
        Some(kinds::ford::new(placement.on_river(editor), length, placement.grid))
    }
}
