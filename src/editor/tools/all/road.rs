use std::sync::{Arc, OnceLock};

use egui::Key;
use hillwright_engine::grid::Point;
use hillwright_engine::map::text::JsonPath;
use hillwright_engine::map::{MapLayer, kinds};
use hillwright_engine::planning;
use hillwright_engine::planning::{RoadPlanner, Works};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::{CanvasPainter, icons};
use crate::editor::tools::Proposal;
use crate::editor::tools::gestures::trace::{Trace, TracedLine};

const HINT: &str = "Click its stops; Enter ends it. It finds its way, or with Shift goes straight.";
const INFO: ToolInfo = ToolInfo::new(ToolGroup::Land, "Road", icons::ROAD, Key::D, HINT).changing(MapLayer::Roads);

#[derive(Default)]
pub struct RoadTool {
    /// For the line in hand. It is made when first needed, which is off the UI thread.
    planner: Arc<OnceLock<RoadPlanner>>,
}

impl Trace for RoadTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn propose(&self, line: &TracedLine, editor: &EditorContext) -> Option<Proposal> {
        let (planner, line, grid) = (self.planner.clone(), line.clone(), editor.map().grid);
        let landscape = editor.open_map.landscape_later();
        Some(Proposal::adding_later(editor, INFO.name, &[JsonPath::of(kinds::road::LIST)], move || {
            let planner = planner.get_or_init(|| RoadPlanner::new(landscape()));
            let mut works = Works::default();
            let course = planner.course(&line, |stop| line.with_shift[stop], &mut works);
            [kinds::road::new(&course, grid)].into_iter().chain(works.into_snippets()).collect()
        }))
    }

    fn magnet(&self, at: Point, reach: f64, is_click: bool, editor: &EditorContext) -> Option<(Point, &'static str)> {
        let landscape = if is_click { &editor.open_map.landscape()? } else { editor.open_map.last_landscape()? };
        planning::snap(landscape, at, reach)
    }

    fn let_go(&mut self) {
        self.planner = Arc::default();
    }

    /// The road itself is shown, and does not follow the straight lines.
    fn sketch(&self, _: &CanvasPainter, _: &[Point]) {}
}
