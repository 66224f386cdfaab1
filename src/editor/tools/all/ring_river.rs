use egui::Key;
use hillwright_engine::map::{MapLayer, Snippet, kinds};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::place::{Place, Placement, SIZING_HINT};

/// In cells.
const WIDTH: f64 = 4.0;
const INFO: ToolInfo =
    ToolInfo::new(ToolGroup::Land, "Ring river", icons::MOAT, Key::O, SIZING_HINT).changing(MapLayer::Water);

pub struct RingRiverTool;

impl Place for RingRiverTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn elements(&self, placement: Placement, _: &EditorContext) -> impl IntoIterator<Item = Snippet> {
        Some(kinds::river::new_ring(placement.centre, placement.radius(16.0), WIDTH, placement.grid))
    }
}
