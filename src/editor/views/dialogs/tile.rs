//! One hexagram of the palette.

use egui::{DragValue, Ui};
use hillwright_engine::ground::{FARTHEST_LEVEL, Hexagram, Surfacing, TileEntry};
use hillwright_render::colour::of_meaning;
use strum::VariantArray;

use crate::editor::state::{Action, EditorContext};
use crate::editor::support::widgets;

/// Returns whether it is done with.
pub fn show(ui: &mut Ui, editor: &mut EditorContext, hexagram: Hexagram, entry: &mut TileEntry) -> bool {
    let tile = &editor.open_map.palette()[hexagram];
    egui::Grid::new("tile").num_columns(2).show(ui, |ui| {
        let mut name = entry.name.clone().unwrap_or_default();
        let input = egui::TextEdit::singleline(&mut name).hint_text(&tile.name);
        super::focus_if_free(&widgets::labelled(
            ui,
            "Tile name",
            "For the chip, the status bar and the Tiled export",
            input,
        ));
        entry.name = Some(name).filter(|name| !name.is_empty());
        ui.end_row();
        let mut colour = entry.colour.unwrap_or(of_meaning(tile));
        if widgets::labelled(ui, "Colour", "On the map and in exports", |ui: &mut Ui| {
            ui.color_edit_button_srgb(&mut colour)
        })
        .changed()
        {
            entry.colour = Some(colour);
        }
        ui.end_row();
        let terrain = entry.terrain.unwrap_or(tile.surfacing);
        widgets::choice(ui, "Terrain", "The name under which a profile gives its speed", terrain.name(), |ui| {
            for &surfacing in Surfacing::VARIANTS {
                if ui.selectable_label(surfacing == terrain, surfacing.name()).clicked() {
                    entry.terrain = Some(surfacing);
                }
            }
        });
        ui.end_row();
        if entry.ramp.is_none() {
            widgets::labelled(
                ui,
                "Level",
                "0 is plain ground",
                DragValue::new(&mut entry.level.0).range(-FARTHEST_LEVEL..=FARTHEST_LEVEL).speed(0.05),
            );
        }
    });
    ui.weak(match &editor.open_map.assets.files.palette {
        Some(file) => format!(
            "It is written to {} at once, for every map that names that.",
            file.file_name().unwrap_or_default().display()
        ),
        None => "The map has no palette file yet, so you will be asked where to put one.".into(),
    });
    let answer = super::confirm(ui, "Change it", true);
    editor.act_if(answer == Some(true), Action::SetTile(hexagram, entry.clone()));
    answer.is_some()
}
