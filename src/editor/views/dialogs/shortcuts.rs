//! The shortcut sheet, made from the menus' own table.

use egui::{RichText, Ui};

use crate::editor::state::controls;
use crate::editor::views::menus;

const MOUSE: [(&str, &str); 6] = [
    ("Pan", "middle drag, Space drag"),
    ("Zoom", "wheel"),
    ("Add to the selection", "Shift click"),
    ("Erase with a brush", "right drag"),
    ("Nudge ten times as far", "Shift arrow"),
    ("Drop a gesture or tool", "Escape"),
];
const COLUMNS: usize = 4;

/// Returns whether it is done with.
pub fn show(ui: &mut Ui) -> bool {
    let mut rows: Vec<(String, Option<String>)> = Vec::new();
    for menu in menus::all() {
        rows.push((menu.name.to_owned(), None));
        let commands = menu
            .groups
            .iter()
            .flat_map(|group| group.commands.iter().copied())
            .filter(|command| command.shortcut().is_some());
        rows.extend(commands.map(|command| (command.label(), Some(controls::shortcut_text(ui, command)))));
    }
    rows.push(("Mouse".to_owned(), None));
    rows.extend(MOUSE.map(|(what, how)| (what.to_owned(), Some(how.to_owned()))));

    let room = ui.content_rect().height() - 160.0;
    egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 15.0;
        ui.columns(COLUMNS, |columns| {
            for (ui, rows) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(COLUMNS))) {
                for (name, keys) in rows {
                    match keys {
                        Some(keys) => {
                            egui::Sides::new().show(ui, |ui| ui.label(name), |ui| (ui.add_space(12.0), ui.weak(keys)));
                        }
                        None => {
                            ui.label(RichText::new(name.to_uppercase()).strong());
                        }
                    }
                }
            }
        });
    });
    ui.add_space(8.0);
    ui.button("Close").clicked()
}
