use egui::Key;
use hillwright_engine::grid::Point;
use hillwright_engine::map::{MapLayer, Snippet, kinds};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::place::{Place, Placement, SIZING_HINT, whole_size};

/// In world units.
const HEIGHT: f64 = 7.0;
const INFO: ToolInfo =
    ToolInfo::new(ToolGroup::Land, "Mountain", icons::MOUNTAIN, Key::M, SIZING_HINT).changing(MapLayer::Terrain);

pub struct MountainTool;

impl Place for MountainTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn elements(&self, placement: Placement, _: &EditorContext) -> impl IntoIterator<Item = Snippet> {
        let length = placement.pull.map_or(32.0, |pull| 2.0 * pull.length());
        let size = whole_size(Point::new(length, 0.42 * length));
        Some(placement.aimed(kinds::mountain::new(placement.centre, size, HEIGHT, placement.grid)))
    }
}
