//! Buttons and menu items that stand for commands.

use egui::{Button, Response, Ui};

use super::command::Command;
use super::context::EditorContext;
use super::tool_options::Ink;

pub fn shortcut_text(ui: &Ui, command: Command) -> String {
    let spelt = |shortcut: egui::KeyboardShortcut| {
        let key = shortcut.logical_key;
        let is_punctuation = key.symbol_or_name().chars().all(|letter| letter.is_ascii_punctuation());
        ui.ctx()
            .format_shortcut(&shortcut)
            .replace(key.name(), if is_punctuation { key.symbol_or_name() } else { key.name() })
    };
    command.shortcut().map(spelt).unwrap_or_default()
}

/// The command's name, with its shortcut if it has one.
pub fn tooltip(ui: &Ui, command: Command) -> String {
    let label = command.label();
    let keys = shortcut_text(ui, command);
    if keys.is_empty() { label } else { format!("{label}  ({keys})") }
}

impl EditorContext<'_> {
    /// For a command that is a switch or one of several choices.
    pub fn is_on(&self, command: Command) -> bool {
        match command {
            Command::Use(tool) => self.settings.tools.tool == tool,
            Command::Show(overlay) => self.view.overlay == overlay,
            Command::Symmetry(symmetry) => self.map().symmetry == symmetry,
            Command::PlaytestAs(player) => self.view.find_playtest_player(self.map()) == Some(player),
            Command::Arrange(views) => self.settings.view_mode == views,
            Command::UseFlag(flag) => self.settings.tools.ink == Ink::Flag(flag),
            Command::ToggleErase => self.settings.tools.erases,
            Command::Multiplayer => self.open_map.units.is_multiplayer(),
            Command::MapAlone => self.settings.is_map_alone,
            Command::ChaseCamera => self.view.figure.is_chased,
            Command::ClassesIn3d => self.settings.classes_in_3d,
            Command::Legend => self.settings.legend,
            Command::Grid => self.settings.grid,
            Command::DarkTheme => self.settings.dark,
            Command::LightTheme => !self.settings.dark,
            _ => false,
        }
    }

    pub fn control(&mut self, ui: &mut Ui, command: Command, button: Button) -> Response {
        let response = ui.add_enabled(command.is_possible(self.open_map), button.selected(self.is_on(command)));
        if response.clicked() {
            self.act(command);
        }
        response
    }

    pub fn button(&mut self, ui: &mut Ui, command: Command) -> Response {
        self.control(ui, command, Button::new(command.label())).on_hover_text(tooltip(ui, command))
    }

    pub fn menu_item(&mut self, ui: &mut Ui, command: Command) {
        self.control(ui, command, Button::new(command.label()).shortcut_text(shortcut_text(ui, command)))
            .accessible_name(command.label());
    }

    /// The context menu of the selection: only what can be done to it.
    pub fn element_menu(&mut self, ui: &mut Ui) {
        use Command::*;
        let commands = [
            EditJson,
            Cut,
            Copy,
            Paste,
            Duplicate,
            MirrorCopy,
            TurnClockwise,
            TurnAnticlockwise,
            PaintWithSelection,
            Freeze,
            SavePreset,
            SaveStamp,
            Reroute,
            Delete,
            WallUp,
            SelectAll,
            Fit,
        ];
        for command in commands {
            let turns_nothing =
                [TurnClockwise, TurnAnticlockwise].contains(&command) && !Delete.is_possible(self.open_map);
            if command.is_possible(self.open_map) && !turns_nothing {
                self.menu_item(ui, command);
            }
        }
    }
}
