use egui::Key;
use hillwright_engine::map::{MapLayer, Snippet, kinds};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::place::{Place, Placement, SIZING_HINT};

const INFO: ToolInfo = ToolInfo::new(ToolGroup::Props, "Undead", icons::UNDEAD, Key::U, SIZING_HINT)
    .with_shift()
    .changing(MapLayer::Markers);

pub struct UndeadZoneTool;

impl Place for UndeadZoneTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn elements(&self, placement: Placement, _: &EditorContext) -> impl IntoIterator<Item = Snippet> {
        Some(kinds::undead_zone::new(placement.centre, placement.radius(8.0), placement.grid))
    }

    fn noun<'a>(&self, _: &EditorContext<'a>) -> &'a str {
        kinds::undead_zone::KIND.noun
    }
}
