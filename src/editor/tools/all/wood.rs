use egui::Key;
use hillwright_engine::map::{MapLayer, Snippet, kinds};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::place::{Place, Placement, SIZING_HINT};

const INFO: ToolInfo =
    ToolInfo::new(ToolGroup::Land, "Wood", icons::WOOD, Key::T, SIZING_HINT).changing(MapLayer::Woods);

pub struct WoodTool;

impl Place for WoodTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn elements(&self, placement: Placement, _: &EditorContext) -> impl IntoIterator<Item = Snippet> {
        Some(kinds::wood::new(placement.centre, placement.radius(8.0), placement.grid))
    }
}
