use egui::{Key, Ui};
use hillwright_engine::grid::{Point, Segment};
use hillwright_engine::map::{MapLayer, kinds, post_at};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::trace::{TRACING_HINT, Trace, TracedLine, adding};
use crate::editor::tools::{Proposal, options};

const INFO: ToolInfo =
    ToolInfo::new(ToolGroup::Forces, "Wall", icons::WALL, Key::W, TRACING_HINT).changing(MapLayer::Structures);

pub struct WallTool;

impl Trace for WallTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn propose(&self, line: &TracedLine, editor: &EditorContext) -> Option<Proposal> {
        let player = editor.settings.tools.player;
        let snippets = Segment::along(line).map(|span| kinds::wall::new(span, player, editor.map().grid)).collect();
        adding(self, snippets, editor)
    }

    /// Its ends are on even cells, where the game builds blocks. One that is nearly along an axis is put on it.
    fn constrain(&self, at: Point, last: Option<Point>) -> Point {
        /// The tangent of 12°.
        const NEARLY_STRAIGHT: f64 = 0.21;
        let at = post_at(at);
        let Some(last) = last else { return at };
        let run = (at - last).abs();
        if run.y <= NEARLY_STRAIGHT * run.x {
            at.with_y(last.y)
        } else if run.x <= NEARLY_STRAIGHT * run.y {
            at.with_x(last.x)
        } else {
            at
        }
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        options::snap(ui, editor);
        options::player(ui, editor);
    }
}
