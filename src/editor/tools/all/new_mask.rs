use egui::{Key, Ui};
use hillwright_engine::map::text::JsonPath;
use hillwright_engine::map::{MapLayer, kinds};

use crate::editor::state::{Action, BrushKind, Command, EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::paint::Paint;
use crate::editor::tools::{BrushStroke, Proposal, options};

/// In world units.
const HEIGHT: f64 = 3.0;
const INFO: ToolInfo =
    ToolInfo::new(ToolGroup::Hills, "Paint hill", icons::NEW_MASK, Key::H, "Drag to paint a new hill, cell by cell.")
        .changing(MapLayer::Terrain)
        .with_brush(BrushKind::Broad);

pub struct NewMaskTool;

impl Paint for NewMaskTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn propose(&self, stroke: &BrushStroke, editor: &EditorContext) -> Option<Proposal> {
        let grid = editor.map().grid;
        let cells = stroke.cells.within(grid.area());
        if cells.is_empty() {
            return None;
        }
        let hill = move || vec![kinds::hill::new_mask(&cells, HEIGHT, grid).with_an_entrance(grid)];
        Some(Proposal::adding_later(editor, "painted hill", &[JsonPath::of(kinds::hill::KIND.list)], hill))
    }

    fn begin(&mut self, dab: BrushStroke, editor: &mut EditorContext) -> Option<BrushStroke> {
        editor.act_if(dab.erases, Action::Tell("This tool only makes new hills. Hill body (B) erases.".into()));
        editor.settings.tools.erases = false;
        Some(dab).filter(|dab| !dab.erases)
    }

    /// Further strokes grow the new hill and do not each make another.
    fn on_painted(&self, editor: &mut EditorContext) {
        editor.act(Command::Use(super::hill_brush::BODY));
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        options::brush(ui, editor);
    }
}
