use egui::{Key, Ui};
use hillwright_engine::grid::Point;
use hillwright_engine::map::kinds::gate::WallGate;
use hillwright_engine::map::{MapLayer, Snippet, kinds, post_at};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::place::{Place, Placement};
use crate::editor::tools::options;

const INFO: ToolInfo = ToolInfo::new(
    ToolGroup::Forces,
    "Gate",
    icons::GATE,
    Key::Y,
    "Click on a wall. The gate cuts it, and belongs to its owner.",
)
.changing(MapLayer::Structures);

pub struct GateTool;

impl Place for GateTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    /// On a wall it is lined up with that as it is placed.
    fn elements(
        &self,
        Placement { centre, pull, grid }: Placement,
        editor: &EditorContext,
    ) -> impl IntoIterator<Item = Snippet> {
        let gate = WallGate::along(post_at(centre), pull.unwrap_or(Point::X));
        Some(kinds::gate::new(gate, editor.settings.tools.player, grid))
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        options::snap(ui, editor);
        options::player(ui, editor);
    }
}
