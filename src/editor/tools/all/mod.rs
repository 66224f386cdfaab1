//! The tools, a module for each.

mod bridge;
use select_ground::{Choosing, SelectGroundTool};
mod brush;
pub mod building;
mod eraser;
mod fill;
mod flat;
mod ford;
mod gate;
mod hill_brush;
mod lake;
mod line;
mod mountain;
mod new_mask;
mod path_hill;
mod patrol;
mod pick;
mod preset;
mod probe;
pub mod prop;
mod raft;
mod rectangle;
mod ring_river;
mod river;
mod road;
mod rockfall;
pub mod route;
mod ruler;
mod select;
mod select_ground;
pub mod spawn;
pub mod stamp;
pub mod strew;
mod town;
mod undead_zone;
mod wall;
mod wildlife;
mod wood;

use hillwright_engine::shaping::HillPreset;

use super::gestures::paint::Paint;
use super::gestures::place::Place;
use super::gestures::trace::Trace;
use crate::editor::state::{ToolGroup, ToolInfo};
use crate::editor::tools::{HillLayer, Tool};

/// In the order of the toolbox, within each group. The first is in hand at the start.
pub(super) fn new(own_presets: &[HillPreset]) -> Vec<Box<dyn Tool>> {
    let mut tools: Vec<Box<dyn Tool>> = vec![Box::new(select::SelectTool::default())];
    let presets = 0..crate::presets::hills().len() + own_presets.len();
    tools.extend(presets.map(|index| preset::PresetTool(index).into_tool()));
    tools.extend([
        Box::new(route::RouteTool::default()) as Box<dyn Tool>,
        Box::new(probe::ProbeTool::default()),
        Box::new(ruler::RulerTool::default()),
        path_hill::PathHillTool.into_tool(),
        new_mask::NewMaskTool.into_tool(),
        hill_brush::HillBrushTool::of(HillLayer::Body).into_tool(),
        hill_brush::HillBrushTool::of(HillLayer::Entrances).into_tool(),
        mountain::MountainTool.into_tool(),
        flat::FlatTool.into_tool(),
        wood::WoodTool.into_tool(),
        lake::LakeTool::default().into_tool(),
        river::RiverTool.into_tool(),
        ring_river::RingRiverTool.into_tool(),
        bridge::BridgeTool.into_tool(),
        ford::FordTool.into_tool(),
        raft::RaftTool.into_tool(),
        road::RoadTool::default().into_tool(),
        spawn::SpawnTool.into_tool(),
        building::BuildingTool.into_tool(),
        wall::WallTool.into_tool(),
        gate::GateTool.into_tool(),
        town::TownTool.into_tool(),
        stamp::StampTool.into_tool(),
        patrol::PatrolTool.into_tool(),
        prop::PropTool.into_tool(),
        strew::StrewTool::default().into_tool(),
        undead_zone::UndeadZoneTool.into_tool(),
        wildlife::WildlifeTool::default().into_tool(),
        rockfall::RockfallTool.into_tool(),
        brush::BrushTool.into_tool(),
        line::LineTool.into_tool(),
        rectangle::RectangleTool.into_tool(),
        fill::FillTool.into_tool(),
        eraser::EraserTool.into_tool(),
        pick::PickTool.into_tool(),
        Box::new(SelectGroundTool::by(Choosing::Rectangle)),
        Box::new(SelectGroundTool::by(Choosing::Likeness)),
    ]);
    tools
}

pub fn in_group(group: ToolGroup, own_presets: &[HillPreset]) -> Vec<ToolInfo> {
    new(own_presets).iter().map(|tool| tool.info()).filter(|info| info.group == group).collect()
}
