use egui::{Key, Ui};
use hillwright_engine::map::catalog::NameList;
use hillwright_engine::map::{MapLayer, Snippet, kinds};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::place::{Place, Placement};
use crate::editor::tools::options;

pub const INFO: ToolInfo = ToolInfo::new(ToolGroup::Forces, "Spawn", icons::SPAWN, Key::S, "Click to place a troop.")
    .changing(MapLayer::Spawns);

pub struct SpawnTool;

impl Place for SpawnTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn elements(&self, placement: Placement, editor: &EditorContext) -> impl IntoIterator<Item = Snippet> {
        Some(kinds::spawn::new(
            &editor.settings.tools.troop,
            placement.centre,
            editor.settings.tools.player,
            placement.grid,
        ))
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let type_names = editor.map().catalog.list_names(NameList::Troops);
        options::kind(ui, &mut editor.settings.tools.troop, &type_names);
        options::player(ui, editor);
        options::snap(ui, editor);
    }
}
