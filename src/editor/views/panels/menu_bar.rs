use egui::{Align, Layout, Ui};
use hillwright_engine::map::Player;
use hillwright_engine::shaping::Symmetry;
use hillwright_render::overlay;

use crate::editor::state::{Action, Command, EditorContext, FileAction, Purpose, ViewMode, controls};
use crate::editor::support::widgets;
use crate::editor::views::menus;

const BY_TROOP: &str = "by troop type";

pub fn show(ui: &mut Ui, editor: &mut EditorContext) {
    ui.horizontal(|ui| {
        ui.allocate_ui(egui::vec2(280.0, ui.available_height()), |ui| {
            egui::MenuBar::new().ui(ui, |ui| menus(ui, editor))
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (mode, label) in [(ViewMode::Solid, "3D"), (ViewMode::Both, "Both"), (ViewMode::Map, "2D")] {
                let command = Command::Arrange(mode);
                editor.control(ui, command, egui::Button::new(label)).on_hover_text(controls::tooltip(ui, command));
            }
            ui.separator();
            // As wide as the longest name, so that the controls beside it hold still.
            let usual = std::mem::replace(&mut ui.spacing_mut().combo_width, 148.0);
            widgets::choice(ui, "Overlay", "What is shown over the map", editor.view.overlay.name, |ui| {
                for &overlay in overlay::ALL {
                    editor.menu_item(ui, Command::Show(overlay));
                }
            });
            ui.spacing_mut().combo_width = usual;
            ui.separator();
            editor
                .control(ui, Command::Multiplayer, egui::Button::new("mp"))
                .on_hover_text("Turns on the pather.set's mp mod: humans then ignore SlopeUp");
            player(ui, editor);
            profile(ui, editor);
            ui.separator();
            widgets::choice(
                ui,
                "Symmetry",
                "Gives twins to what you place and paint, and keeps them alike",
                editor.map().symmetry.map_or("None", Symmetry::name),
                |ui| {
                    for command in menus::symmetries() {
                        editor.menu_item(ui, command);
                    }
                    ui.separator();
                    editor.menu_item(ui, Command::MakeSymmetric);
                },
            );
        });
    });
}

fn menus(ui: &mut Ui, editor: &mut EditorContext) {
    for menu in menus::all() {
        ui.menu_button(menu.name, |ui| {
            for (index, group) in menu.groups.iter().enumerate() {
                if index > 0 && (group.name.is_none() || menu.groups[index - 1].name.is_none()) {
                    ui.separator();
                }
                let mut items = |ui: &mut Ui| {
                    for &command in &group.commands {
                        editor.menu_item(ui, command);
                    }
                };
                match group.name {
                    Some(name) => {
                        ui.menu_button(name, items);
                    }
                    None => items(ui),
                }
                if group.commands.contains(&Command::Open) {
                    recent_files(ui, editor);
                }
            }
        });
    }
}

fn recent_files(ui: &mut Ui, editor: &mut EditorContext) {
    ui.add_enabled_ui(!editor.settings.recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for file in editor.settings.recent.clone() {
                if ui
                    .button(file.file_name().unwrap_or_default().to_string_lossy())
                    .on_hover_text(file.to_string_lossy())
                    .clicked()
                {
                    editor.act(FileAction::Picked(Purpose::OpenMap, file));
                }
            }
        });
    });
}

fn player(ui: &mut Ui, editor: &mut EditorContext) {
    let chosen = editor.open_map.units.check_profiles.player;
    let name = |player: Option<Player>| player.map_or("anyone".to_owned(), |Player(number)| format!("player {number}"));
    ui.scope(|ui| {
        ui.spacing_mut().combo_width = 70.0;
        widgets::choice(ui, "as", "Whose gates are open for overlays, routes and exports", name(chosen), |ui| {
            let on_map: std::collections::BTreeSet<_> =
                editor.map().elements.iter().map(|element| element.player).chain([None]).collect();
            for player in on_map {
                if ui.selectable_label(player == chosen, name(player)).clicked() {
                    editor.act(Action::ChoosePlayer(player));
                }
            }
        });
    });
}

fn profile(ui: &mut Ui, editor: &mut EditorContext) {
    let units = &editor.open_map.units;
    let chosen = units.choice.profile.as_ref().map(|_| units.check_profiles.main.name());
    let list = widgets::searchable(ui, "Profile", chosen.unwrap_or(BY_TROOP), |ui, matches| {
        let by_troop = (
            None,
            format!("Each spawn is judged as light or heavy, and all else by {}", units.profiles.usual().name()),
        );
        let named = units.profiles.iter().map(|profile| (Some(profile.name()), profile.summary()));
        let found = [by_troop].into_iter().chain(named).filter(|(name, _)| matches(name.unwrap_or(BY_TROOP)));
        for (index, (name, help)) in found.enumerate() {
            let is_entered = index == 0 && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if ui.selectable_label(chosen == name, name.unwrap_or(BY_TROOP)).on_hover_text(help).clicked() || is_entered
            {
                editor.act(Action::ChooseProfile(name.map(str::to_owned)));
                ui.close();
            }
        }
        ui.separator();
        if editor.button(ui, Command::UseProfiles).clicked() {
            ui.close();
        }
    });
    list.on_hover_text("The kind of unit that overlays, routes and loose ends go by");
    ui.label("Profile");
}
