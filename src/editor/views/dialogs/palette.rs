//! The command palette: any command, by a few letters of its name.

use egui::{Button, Key, Modifiers, Ui};
use hillwright_engine::ground::Hexagram;

use crate::editor::state::{Command, CommandPalette, EditorContext, controls};
use crate::editor::support::widgets;
use crate::editor::views::menus;
use crate::editor::views::panels::describe_hexagram;

const MOST_SHOWN: usize = 12;

/// Returns whether a command has been chosen.
pub fn show(ui: &mut Ui, editor: &mut EditorContext, form: &mut CommandPalette) -> bool {
    let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
        .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
    let input =
        ui.add(egui::TextEdit::singleline(&mut form.search).hint_text("Type a command…").desired_width(f32::INFINITY));
    input.request_focus();
    let matches = matches(form, editor);
    let moved = if input.accessible_name("Command").changed() {
        0
    } else {
        (form.highlighted + usize::from(down)).saturating_sub(up.into())
    };
    form.highlighted = moved.min(matches.len().saturating_sub(1));

    let mut chosen = matches.get(form.highlighted).filter(|_| enter).map(|(_, command)| *command);
    for (index, (name, command)) in matches.iter().enumerate() {
        let button =
            Button::selectable(index == form.highlighted, name).shortcut_text(controls::shortcut_text(ui, *command));
        if ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0))).clicked() {
            chosen = Some(*command);
        }
    }
    if matches.is_empty() {
        ui.weak("No command of that name can be used now.");
    }
    editor.actions.extend(chosen.map(Into::into));
    chosen.is_some()
}

/// Those whose own name begins with the search come first.
fn matches(form: &CommandPalette, editor: &EditorContext) -> Vec<(String, Command)> {
    let search = form.search.trim().to_lowercase();
    let mut matches = Vec::new();
    for menu in menus::all() {
        for (place, command) in menu
            .groups
            .iter()
            .flat_map(|group| group.commands.iter().map(|&command| (group.name.unwrap_or(menu.name), command)))
        {
            let name = format!("{place}: {}", command.label());
            if command.is_possible(editor.open_map) && widgets::matches(&search, &name) {
                matches.push((name, command));
            }
        }
    }
    matches.sort_by_key(|(_, command)| {
        let label = command.label().to_lowercase();
        (label != search, !label.starts_with(&search))
    });
    let chips = Hexagram::all().map(|hexagram| {
        (format!("Hexagram {}", describe_hexagram(editor.open_map.palette(), hexagram)), Command::UseHexagram(hexagram))
    });
    matches.extend(chips.filter(|(name, _)| widgets::matches(&search, name)));
    matches.truncate(MOST_SHOWN);
    matches
}
