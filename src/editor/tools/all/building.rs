use egui::{Key, Ui};
use hillwright_engine::map::catalog::NameList;
use hillwright_engine::map::{MapLayer, Snippet, kinds};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::place::{Place, Placement};
use crate::editor::tools::options;

pub const INFO: ToolInfo = ToolInfo::new(
    ToolGroup::Forces,
    "Building",
    icons::BUILDING,
    Key::U,
    "Click to place it, or drag to turn it as you do.",
)
.changing(MapLayer::Structures);

pub struct BuildingTool;

impl Place for BuildingTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn elements(&self, placement: Placement, editor: &EditorContext) -> impl IntoIterator<Item = Snippet> {
        let player = editor.settings.tools.player;
        Some(placement.aimed(kinds::building::new(
            &editor.settings.tools.building,
            placement.centre,
            player,
            placement.grid,
        )))
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let type_names = editor.map().catalog.list_names(NameList::Buildings);
        options::kind(ui, &mut editor.settings.tools.building, &type_names);
        options::player(ui, editor);
        options::snap(ui, editor);
    }
}
