use egui::{Key, Ui};
use hillwright_engine::map::{MapLayer, Snippet, kinds};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::place::{Place, Placement, SIZING_HINT};
use crate::editor::tools::options;

const INFO: ToolInfo = ToolInfo::new(ToolGroup::Props, "Wildlife", icons::WILDLIFE, Key::W, SIZING_HINT)
    .with_shift()
    .changing(MapLayer::Markers);

pub struct WildlifeTool {
    animals: String,
}

impl Default for WildlifeTool {
    fn default() -> Self {
        Self { animals: kinds::wildlife::ANIMALS[0].into() }
    }
}

impl Place for WildlifeTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn elements(&self, placement: Placement, _: &EditorContext) -> impl IntoIterator<Item = Snippet> {
        Some(kinds::wildlife::new(&self.animals, placement.centre, placement.radius(12.0), placement.grid))
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        options::kind(ui, &mut self.animals, kinds::wildlife::ANIMALS);
        options::snap(ui, editor);
    }
}
