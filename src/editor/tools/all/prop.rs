use egui::{Key, Ui};
use hillwright_engine::map::catalog::NameList;
use hillwright_engine::map::kinds::prop;
use hillwright_engine::map::{MapLayer, Snippet};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::place::{Place, Placement};
use crate::editor::tools::options;

pub const INFO: ToolInfo = ToolInfo::new(
    ToolGroup::Props,
    "Prop",
    icons::PROP,
    Key::K,
    "Click to place it, or drag to turn it as you do. Most props block.",
)
.changing(MapLayer::Props);

pub struct PropTool;

impl Place for PropTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn elements(&self, placement: Placement, editor: &EditorContext) -> impl IntoIterator<Item = Snippet> {
        Some(placement.aimed(prop::new(&editor.settings.tools.prop, placement.centre, 1.0, placement.grid)))
    }

    fn noun<'a>(&self, editor: &EditorContext<'a>) -> &'a str {
        editor.map().catalog.props.get(&editor.settings.tools.prop).map_or(INFO.name, |prop| &prop.name)
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let type_names = editor.map().catalog.list_names(NameList::Props);
        options::kind(ui, &mut editor.settings.tools.prop, &type_names);
        options::snap(ui, editor);
    }
}
