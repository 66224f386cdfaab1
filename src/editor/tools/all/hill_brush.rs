use egui::Key;
use hillwright_engine::grid::{Cell, Rect};
use hillwright_engine::map::text::JsonPath;
use hillwright_engine::map::{Element, MapLayer};
use hillwright_engine::terrain::Hill;

use crate::editor::state::{Action, EditorContext, SideTab, Tab, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::paint::Paint;
use crate::editor::tools::{BrushStroke, HillLayer, Proposal, hill_draft};

const HINT: &str = "Drag on a hill, or beside the selected one. The right button erases.";
pub const BODY: ToolInfo = ToolInfo::new(ToolGroup::Hills, "Hill body", icons::BRUSH, Key::B, HINT)
    .changing(MapLayer::Terrain)
    .with_brush(HillLayer::Body.brush())
    .showing(Tab::Side(SideTab::Inspector));
const ENTRANCES: ToolInfo = ToolInfo::new(ToolGroup::Hills, "Entrance", icons::ENTRANCE, Key::E, HINT)
    .changing(MapLayer::Terrain)
    .with_brush(HillLayer::Entrances.brush())
    .showing(Tab::Side(SideTab::Inspector));

pub struct HillBrushTool {
    layer: HillLayer,
    /// The hill that the stroke began on.
    hill: JsonPath,
}

impl HillBrushTool {
    pub fn of(layer: HillLayer) -> Self {
        Self { layer, hill: JsonPath::ROOT }
    }
}

impl Paint for HillBrushTool {
    fn info(&self) -> ToolInfo {
        match self.layer {
            HillLayer::Body => BODY,
            HillLayer::Entrances => ENTRANCES,
        }
    }

    fn propose(&self, stroke: &BrushStroke, editor: &EditorContext) -> Option<Proposal> {
        let hill = editor.map().element(&self.hill)?;
        hill_draft(editor, hill, self.layer, stroke).map(Proposal::of)
    }

    fn begin(&mut self, dab: BrushStroke, editor: &mut EditorContext) -> Option<BrushStroke> {
        let Some(hill) = hill_to_paint(editor, dab.first) else {
            editor.act(Action::Tell("Start on a hill, or select one first.".into()));
            return None;
        };
        self.hill = hill.path.clone();
        editor.act(Action::Select(vec![hill.path.clone()]));
        Some(dab)
    }
}

/// The hill under the brush, or else one close by, or else the selected one. Of several, the selected one comes first.
fn hill_to_paint<'a>(editor: &EditorContext<'a>, cell: Cell) -> Option<&'a Element> {
    const CLOSE_BY: i32 = 8;
    let is_within = |element: &Element, reach: i32| {
        let around = Rect::of(cell).grown(reach);
        editor.open_map.raised(element).is_some_and(|hill| !hill.body.footprint.within(around).is_empty())
    };
    let selected = editor.open_map.only_selected().filter(|element| element.get::<Hill>().is_some());
    let within =
        |reach| selected.into_iter().chain(editor.map().elements.iter().rev()).find(|hill| is_within(hill, reach));
    within(0).or_else(|| within(CLOSE_BY)).or(selected)
}
