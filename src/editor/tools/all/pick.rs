use egui::{Key, Ui};
use hillwright_engine::ground::Hexagram;
use hillwright_engine::map::Flag;

use crate::editor::state::{EditorContext, Ink, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::paint::Paint;
use crate::editor::tools::{BrushStroke, Proposal};

const INFO: ToolInfo = ToolInfo::new(
    ToolGroup::Ground,
    "Pick",
    icons::PICK,
    Key::I,
    "Click a cell to paint with its hexagram, or its flag.",
);

pub struct PickTool;

impl Paint for PickTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn propose(&self, _: &BrushStroke, _: &EditorContext) -> Option<Proposal> {
        None
    }

    fn begin(&mut self, dab: BrushStroke, editor: &mut EditorContext) -> Option<BrushStroke> {
        let painting = &editor.map().painting;
        let hexagram = painting.hexagrams.get(dab.first).and_then(Hexagram::new).map(Ink::Hexagram);
        let flag = Flag::ALL.into_iter().find(|&flag| painting.flags[flag].contains(dab.first)).map(Ink::Flag);
        let tools = &mut editor.settings.tools;
        tools.dip(if matches!(tools.ink, Ink::Flag(_)) { flag.or(hexagram) } else { hexagram.or(flag) }?);
        None
    }

    fn options(&mut self, _: &mut Ui, _: &mut EditorContext) {}
}
