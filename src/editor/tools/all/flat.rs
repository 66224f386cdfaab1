use egui::Key;
use hillwright_engine::grid::OnMap;
use hillwright_engine::map::{MapLayer, Snippet, kinds};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::place::{Place, Placement, SIZING_HINT};

/// In world units.
const HEIGHT: f64 = 2.0;
const TAPER: f64 = 0.6;
const INFO: ToolInfo =
    ToolInfo::new(ToolGroup::Land, "Flat", icons::FLAT, Key::F, SIZING_HINT).changing(MapLayer::Terrain);

pub struct FlatTool;

impl Place for FlatTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn elements(&self, placement: Placement, editor: &EditorContext) -> impl IntoIterator<Item = Snippet> {
        // On a heightmap it levels the ground at the height that it has there.
        let height = if editor.map().links.heightmap.is_some() {
            let ground = editor.open_map.landscape()?.terrain.cells.nearest(placement.centre.cell());
            (f64::from(ground.height) * 10.0).round() / 10.0
        } else {
            HEIGHT
        };
        Some(kinds::flat::new(placement.centre, placement.size(), height, TAPER, placement.grid))
    }
}
