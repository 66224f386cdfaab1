use egui::Key;
use hillwright_engine::grid::Point;
use hillwright_engine::map::text::Edit;
use hillwright_engine::map::{Element, Map, MapLayer, kinds};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::Proposal;
use crate::editor::tools::gestures::trace::{Trace, TracedLine};

const INFO: ToolInfo = ToolInfo::new(
    ToolGroup::Forces,
    "Patrol",
    icons::PATROL,
    Key::P,
    "Click a troop, then its waypoints. Double-click or Enter ends the route.",
)
.with_shift()
.changing(MapLayer::Spawns);

pub struct PatrolTool;

impl Trace for PatrolTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn propose(&self, line: &TracedLine, editor: &EditorContext) -> Option<Proposal> {
        let map = editor.map();
        let (&start, waypoints) = line.split_first()?;
        let troop = troop_near(map, start)?;
        let edit = Edit::new(
            format!("Set the patrol of {}", troop.name),
            kinds::spawn::set_patrol(troop, waypoints, map.grid),
        );
        Some(Proposal::of(editor.with_twins(|| edit)))
    }

    fn anchor(&self, clicked: Point, editor: &EditorContext) -> Result<Option<Point>, &'static str> {
        troop_near(editor.map(), clicked).map(|troop| Some(troop.centre)).ok_or("Start on a troop.")
    }
}

fn troop_near(map: &Map, point: Point) -> Option<&Element> {
    /// In cells.
    const CLOSE_BY: f64 = 3.0;
    let distance = |troop: &&Element| troop.centre.distance(point);
    let near = map.spawns().map(|(troop, _)| troop).filter(|troop| distance(troop) <= CLOSE_BY);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
