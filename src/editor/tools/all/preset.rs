use egui::{Key, Ui};
use hillwright_engine::grid::Point;
use hillwright_engine::map::{MapLayer, Snippet};

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::place::{Place, Placement};
use crate::editor::tools::options;

const HINT: &str = "Click to place the hill, or drag from its middle to size and turn it.";
/// The icon and key of each built-in preset.
const BUTTONS: [(&str, &str, Key); 5] = [
    ("Ridge", "▬", Key::Num1),
    ("Boomerang", "◗", Key::Num2),
    ("Elbow", "◣", Key::Num3),
    ("Ring", "◎", Key::Num4),
    ("Mound", "●", Key::Num5),
];

/// Places the preset with this index, built-in ones first.
pub struct PresetTool(pub usize);

impl Place for PresetTool {
    fn info(&self) -> ToolInfo {
        let index = self.0;
        let name = crate::presets::hills().get(index).map_or("Own preset", |preset| &preset.name);
        let info = match BUTTONS.into_iter().find(|&(preset, ..)| preset == name) {
            Some((_, icon, key)) => ToolInfo::new(ToolGroup::Hills, name, icon, key, HINT),
            None => ToolInfo { shortcut: None, ..ToolInfo::new(ToolGroup::Hills, name, icons::HILL, Key::Num0, HINT) },
        };
        ToolInfo { preset: Some(index), ..info.changing(MapLayer::Terrain) }
    }

    fn elements(&self, placement: Placement, editor: &EditorContext) -> impl IntoIterator<Item = Snippet> {
        let preset = editor.presets().nth(self.0)?;
        let Placement { centre, pull, grid } = placement;
        Some(preset.placed(centre.round(), pull.map(Point::length), placement.heading().unwrap_or(0.0), grid))
    }

    fn noun<'a>(&self, editor: &EditorContext<'a>) -> &'a str {
        editor.presets().nth(self.0).map_or("hill", |preset| &preset.name)
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        options::snap(ui, editor);
        options::freeze_twins(ui, editor);
    }
}
