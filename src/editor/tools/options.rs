//! The controls for options that several tools share.

use egui::Ui;
use hillwright_engine::map::Player;
use hillwright_engine::words;
use hillwright_engine::words::counted;
use hillwright_render::colour::of_player;

use crate::editor::state::{Command, EditorContext, ToolOptions, controls};
use crate::editor::support::theme::colour;
use crate::editor::support::widgets;

/// The list of the types that a tool can place.
pub fn kind(ui: &mut Ui, chosen: &mut String, type_names: &[&str]) {
    choose_kind(ui, chosen, type_names.iter().map(|&name| name.to_owned()), |name| name);
}

pub fn choose_kind<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    kinds: impl Iterator<Item = T>,
    get_name: fn(&T) -> &str,
) {
    widgets::choice(ui, "Kind", "What the tool places", words::plain(get_name(chosen)), |ui| {
        for kind in kinds {
            let label = words::plain(get_name(&kind));
            ui.selectable_value(chosen, kind, label);
        }
    });
}

/// The size, if the tool in hand has a brush.
pub fn brush(ui: &mut Ui, editor: &mut EditorContext) {
    let options = &mut editor.settings.tools;
    let Some(kind) = options.tool.brush.filter(|_| options.stamped().is_none()) else { return };
    ui.spacing_mut().slider_width = 110.0;
    let slider = egui::Slider::new(options.brush(kind), 1..=ToolOptions::WIDEST_BRUSH).logarithmic(true);
    widgets::labelled(ui, "Across", "Cells across  ([ and ])", slider);
}

pub fn erase(ui: &mut Ui, editor: &mut EditorContext) {
    let switch = editor.control(ui, Command::ToggleErase, egui::Button::new("Erase"));
    switch.on_hover_text(controls::tooltip(ui, Command::ToggleErase));
}

/// For tools that place hills, while symmetry is on.
pub fn freeze_twins(ui: &mut Ui, editor: &mut EditorContext) {
    if editor.map().symmetry.is_some() {
        let help =
            "A hill's outline depends on where it stands, so twins differ. Frozen into masks, they mirror exactly.";
        ui.checkbox(&mut editor.settings.tools.freezes, "Freeze twins").on_hover_text(help);
    }
}

pub fn snap(ui: &mut Ui, editor: &mut EditorContext) {
    let snap = &mut editor.settings.snap;
    let name = |cells: u8| if cells == 0 { "off".to_owned() } else { counted(cells.into(), "cell") };
    widgets::choice(ui, "Snap", "The step by which things are placed, dragged and nudged", name(*snap), |ui| {
        for cells in [0, 1, 2, 4, 8] {
            ui.selectable_value(snap, cells, name(cells));
        }
    });
}

pub fn player(ui: &mut Ui, editor: &mut EditorContext) {
    let chosen = &mut editor.settings.tools.player;
    let name = |player: Option<Player>| player.map_or("none".to_owned(), |Player(number)| number.to_string());
    ui.spacing_mut().combo_width = 40.0;
    widgets::choice(ui, "Player", "Whose it is", name(*chosen), |ui| {
        for player in [None].into_iter().chain((1..=8).map(Player).map(Some)) {
            let swatch = egui::RichText::new("●").color(colour(of_player(player)));
            let words = player.map_or("Neutral".to_owned(), |Player(number)| format!("Player {number}"));
            ui.selectable_value(chosen, player, (swatch, words));
        }
    });
}
