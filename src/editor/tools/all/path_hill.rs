use egui::{Key, Ui};
use hillwright_engine::map::{MapLayer, kinds};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::trace::{TRACING_HINT, Trace, TracedLine, adding};
use crate::editor::tools::{Proposal, options};

/// In cells.
const THICKNESS: f64 = 10.0;
/// In world units.
const HEIGHT: f64 = 3.0;
const INFO: ToolInfo =
    ToolInfo::new(ToolGroup::Hills, "Path hill", icons::PATH, Key::P, TRACING_HINT).changing(MapLayer::Terrain);

pub struct PathHillTool;

impl Trace for PathHillTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn propose(&self, line: &TracedLine, editor: &EditorContext) -> Option<Proposal> {
        let snippets = vec![kinds::hill::new_path(line, THICKNESS, HEIGHT, editor.map().grid)];
        adding(self, snippets, editor)
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        options::snap(ui, editor);
        options::freeze_twins(ui, editor);
    }
}
