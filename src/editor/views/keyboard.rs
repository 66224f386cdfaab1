//! From keys to commands.

use egui::{Context, Event, Key, Modifiers};
use hillwright_engine::grid::Point;

use super::menus;
use crate::editor::state::{Action, Command, OpenMap};

const FINISH_LINE: &str = "First finish the line with Enter, or drop it with Escape.";

/// What this frame's keys ask for. A paste goes to `pointed_at`, and while a figure `is_chased` the arrows steer it.
/// With nothing to nudge, they pan. While a line `is_tracing`, no key makes an edit, which would drop the line.
pub fn actions(
    context: &Context,
    pointed_at: Option<Point>,
    is_chased: bool,
    is_tracing: bool,
    open_map: &OpenMap,
) -> Vec<Action> {
    let mut actions = Vec::new();
    let is_typing = context.text_edit_focused();
    for event in context.input(|input| input.events.clone()) {
        match event {
            Event::Key { key, pressed: true, modifiers, .. } => {
                let command = command_for(key, modifiers).filter(|command| !is_typing || command.works_while_typing());
                // Undo is left for the tool, which takes back the line's last point.
                let Some(command) = command.filter(|&command| !is_tracing || command != Command::Undo) else {
                    continue;
                };
                context.input_mut(|input| input.consume_key(modifiers, key));
                context.memory_mut(|memory| memory.stop_text_input());
                actions.extend(match command {
                    // The clipboard comes as an event of its own.
                    Command::Paste => None,
                    Command::Nudge(arrow) if is_chased => Some(Command::Steer(arrow).into()),
                    Command::Nudge(way) | Command::LongNudge(way) if is_tracing || !command.is_possible(open_map) => {
                        Some(Command::Pan(way).into())
                    }
                    command if is_tracing && command.edits_immediately() => Some(Action::Tell(FINISH_LINE.into())),
                    command => Some(command.into()),
                });
            }
            Event::Copy if !is_typing => actions.push(Command::Copy.into()),
            Event::Cut | Event::Paste(_) if !is_typing && is_tracing => actions.push(Action::Tell(FINISH_LINE.into())),
            Event::Cut if !is_typing => actions.push(Command::Cut.into()),
            Event::Paste(text) if !is_typing => actions.push(Action::Paste(text, pointed_at)),
            _ => {}
        }
    }
    actions
}

fn command_for(key: Key, modifiers: Modifiers) -> Option<Command> {
    match key {
        Key::Y if modifiers.command => return Some(Command::Redo),
        Key::Equals => return Some(if modifiers.command { Command::LargerInterface } else { Command::ZoomIn }),
        _ => {}
    }
    let is_pressed = |command: &Command| {
        // Shift makes a nudge longer, and many keyboards need it for a plus.
        let ignores_shift = matches!(command, Command::Nudge(_) | Command::ZoomIn | Command::LargerInterface);
        let held = Modifiers { shift: modifiers.shift && !ignores_shift, ..modifiers };
        command.shortcut().is_some_and(|shortcut| shortcut.logical_key == key && held.matches_exact(shortcut.modifiers))
    };
    let mut commands =
        menus::all().iter().flat_map(|menu| &menu.groups).flat_map(|group| group.commands.iter().copied());
    match commands.find(is_pressed)? {
        Command::Nudge(way) if modifiers.shift => Some(Command::LongNudge(way)),
        command => Some(command),
    }
}
