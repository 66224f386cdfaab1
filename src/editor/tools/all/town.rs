use egui::{Key, Ui};
use hillwright_engine::grid::Point;
use hillwright_engine::map::MapLayer;
use hillwright_engine::shaping;

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::{CanvasPainter, icons};
use crate::editor::tools::gestures::trace::{Trace, TracedLine};
use crate::editor::tools::{Proposal, options};

const HINT: &str = "Drag out a walled ring. It gets towers, and a gate wherever a road crosses it.";
const INFO: ToolInfo =
    ToolInfo::new(ToolGroup::Forces, "Town", icons::TOWN, Key::Y, HINT).with_shift().changing(MapLayer::Structures);

pub struct TownTool;

impl Trace for TownTool {
    const MOST_POINTS: usize = 2;

    fn info(&self) -> ToolInfo {
        INFO
    }

    fn propose(&self, line: &TracedLine, editor: &EditorContext) -> Option<Proposal> {
        let town = shaping::walled_town(editor.map(), [line[0], line[1]], editor.settings.tools.player);
        Some(Proposal::adding(editor, INFO.name, town))
    }

    /// The ring itself is shown.
    fn sketch(&self, _: &CanvasPainter, _: &[Point]) {}

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        options::player(ui, editor);
        options::snap(ui, editor);
    }
}
