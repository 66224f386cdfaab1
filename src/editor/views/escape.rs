//! Whose Escape it is. One press ends one thing: a list, a field, a drag, a window, or the gesture on the map.

use egui::{Context, Id, Key, LayerId, Order};

/// What a press of Escape is for, where egui does not deal with it.
#[derive(Clone, Copy, PartialEq)]
pub enum EscapeFor {
    Map,
    Window(Id),
    /// One of its fields had the keyboard.
    FieldOf(Id),
}

/// What had the input when the last frame ended. egui lets go of a field or a drag as soon as it sees Escape.
#[derive(Default)]
pub struct Escape {
    typed_in: Option<LayerId>,
    was_dragging: bool,
}

impl Escape {
    /// At the start of a frame in which no prompt or list is open. `windows` are those that it could close.
    pub fn pressed_for(&self, context: &Context, is_held_on_map: bool, windows: &[Id]) -> Option<EscapeFor> {
        let is_ours = |layer: &LayerId| layer.order == Order::Middle && windows.contains(&layer.id);
        let front = context.memory(|memory| memory.layer_ids().filter(is_ours).last());
        match (self.typed_in, front) {
            _ if !context.input(|input| input.key_pressed(Key::Escape)) => None,
            _ if is_held_on_map => Some(EscapeFor::Map),
            _ if self.was_dragging => None,
            (Some(layer), _) => Some(EscapeFor::FieldOf(layer.id)),
            (None, Some(window)) => Some(EscapeFor::Window(window.id)),
            (None, None) => Some(EscapeFor::Map),
        }
    }

    /// At the end of each frame.
    pub fn note_input(&mut self, context: &Context) {
        let field = context.memory(|memory| memory.focused()).filter(|_| context.text_edit_focused());
        self.typed_in = field.and_then(|field| context.read_response(field)).map(|field| field.layer_id);
        self.was_dragging = context.dragged_id().is_some();
    }
}
