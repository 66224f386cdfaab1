use egui::{Key, Ui};
use hillwright_engine::map::Snippet;
use hillwright_engine::shaping::Stamp;

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::place::{Place, Placement};
use crate::editor::tools::options;

const HINT: &str = "Click to place it, or drag to turn it as you do. Edit > Save as a stamp adds your own.";
pub const INFO: ToolInfo = ToolInfo::new(ToolGroup::Forces, "Stamp", icons::STAMP, Key::S, HINT).with_shift();

pub struct StampTool;

/// One of the user's own takes the place of a built-in one with its name.
pub fn stamps<'a>(editor: &EditorContext<'a>) -> impl Iterator<Item = &'a Stamp> + use<'a> {
    let own = editor.own.stamps;
    crate::presets::stamps().iter().filter(|stamp| own.iter().all(|own| own.name != stamp.name)).chain(own)
}

pub fn chosen<'a>(editor: &EditorContext<'a>) -> &'a Stamp {
    let named = stamps(editor).find(|stamp| stamp.name == editor.settings.tools.stamp);
    named.or(stamps(editor).next()).expect("there are built-in stamps")
}

impl Place for StampTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn elements(&self, placement: Placement, editor: &EditorContext) -> impl IntoIterator<Item = Snippet> {
        let degrees = placement.heading().unwrap_or(0.0);
        chosen(editor).at(placement.centre, degrees, editor.settings.tools.player, placement.grid).unwrap_or_default()
    }

    fn noun<'a>(&self, editor: &EditorContext<'a>) -> &'a str {
        &chosen(editor).name
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        options::player(ui, editor);
        options::snap(ui, editor);
    }
}
