use egui::Key;
use hillwright_engine::map::{MapLayer, Snippet, kinds};
use hillwright_engine::terrain::LakeShape;
use strum::VariantArray;

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::place::{Place, Placement, SIZING_HINT};
use crate::editor::tools::options;

const INFO: ToolInfo =
    ToolInfo::new(ToolGroup::Land, "Lake", icons::LAKE, Key::L, SIZING_HINT).changing(MapLayer::Water);

pub struct LakeTool {
    shape: LakeShape,
}

impl Default for LakeTool {
    fn default() -> Self {
        Self { shape: LakeShape::Natural }
    }
}

impl Place for LakeTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn elements(&self, placement: Placement, _: &EditorContext) -> impl IntoIterator<Item = Snippet> {
        Some(kinds::lake::new(placement.centre, placement.size(), self.shape, placement.grid))
    }

    fn options(&mut self, ui: &mut egui::Ui, editor: &mut EditorContext) {
        options::choose_kind(ui, &mut self.shape, LakeShape::VARIANTS.iter().copied(), |shape| shape.into());
        options::snap(ui, editor);
    }
}
