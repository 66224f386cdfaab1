//! From egui's events to the tool in hand, for the map and the 3D view alike.

use std::collections::VecDeque;

use egui::{Event, Key, PointerButton, Pos2, Response, Ui};
use hillwright_engine::grid::Point;

use crate::editor::state::{Action, EditorContext};
use crate::editor::tools::{Pointer, PointerContext, Toolset};

/// A view, as the pointer finds it in this frame.
pub struct Surface<'a> {
    pub response: &'a Response,
    /// `None` where it shows no ground.
    pub on_map: &'a dyn Fn(Pos2) -> Option<Point>,
    /// Cells to a pixel.
    pub pixel: f64,
    /// Those that are not busy with moving the view.
    pub buttons: &'a [PointerButton],
    /// Only one view may, or a key would count twice.
    pub takes_keys: bool,
}

#[derive(Default)]
pub struct Relay {
    /// Events that wait for the edit before them to be made.
    backlog: VecDeque<(Pointer, PointerContext)>,
    /// While a button is down: where the pointer last was on the map.
    held_at: Option<Point>,
    is_inside: bool,
}

impl Relay {
    pub fn is_held(&self) -> bool {
        self.held_at.is_some()
    }

    pub fn has_backlog(&self) -> bool {
        !self.backlog.is_empty()
    }

    /// For a view that tells clicks from drags itself.
    pub fn click(&mut self, at: Point, context: PointerContext) {
        self.backlog
            .extend([Pointer::Press { at, secondary: false }, Pointer::Release(at)].map(|pointer| (pointer, context)));
    }

    pub fn pass_on(&mut self, ui: &Ui, surface: &Surface, editor: &mut EditorContext, tools: &mut Toolset) {
        self.gather(ui, surface, editor);
        // Each edit must be made before the next event is read, or a slow frame would build two on one version.
        let is_caught_up = |editor: &EditorContext| !editor.is_behind && editor.actions.iter().all(Action::is_preview);
        while let Some((pointer, context)) = self.backlog.pop_front_if(|_| is_caught_up(editor)) {
            tools.handle(pointer, context, editor);
        }
    }

    /// It reads the raw events, since a quick click or stroke can begin and end within one frame.
    fn gather(&mut self, ui: &Ui, surface: &Surface, editor: &mut EditorContext) {
        let &Surface { response, on_map, pixel, buttons, takes_keys } = surface;
        let takes_keys = takes_keys && !ui.text_edit_focused();
        // The edges belong to the panels' resize handles.
        let inner = response.rect.shrink(5.0);
        let is_ours = |position: Pos2| {
            inner.contains(position) && ui.layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
        };
        let (events, held) = ui.input(|input| (input.events.clone(), input.modifiers));
        let mut events = events.into_iter().peekable();
        while let Some(event) = events.next() {
            // Finding the ground takes long in the 3D view, and with no button down only the last place matters.
            if !self.is_held()
                && matches!((&event, events.peek()), (Event::PointerMoved(_), Some(Event::PointerMoved(_))))
            {
                continue;
            }
            let shift = if let Event::PointerButton { modifiers, .. } = event { modifiers.shift } else { held.shift };
            let pointer = match event {
                Event::PointerButton { pos, button, pressed: true, .. }
                    if buttons.contains(&button) && is_ours(pos) && !self.is_held() =>
                {
                    self.held_at = on_map(pos);
                    self.held_at.map(|at| Pointer::Press { at, secondary: button == PointerButton::Secondary })
                }
                Event::PointerButton { pos, button, pressed: false, .. } if button != PointerButton::Middle => {
                    self.held_at.take().map(|last| Pointer::Release(on_map(pos).unwrap_or(last)))
                }
                Event::PointerMoved(position) if self.is_held() || is_ours(position) => {
                    let at = on_map(position);
                    self.is_inside = true;
                    self.held_at = self.held_at.map(|last| at.unwrap_or(last));
                    editor.view.hover(at, editor.map());
                    at.map(Pointer::Move)
                }
                Event::PointerMoved(_) | Event::PointerGone
                    if !self.is_held() && std::mem::take(&mut self.is_inside) =>
                {
                    editor.view.hovered = None;
                    Some(Pointer::Leave)
                }
                Event::Key { key: Key::Enter, pressed: true, .. } if takes_keys => Some(Pointer::Finish),
                Event::Key { key: Key::Backspace, pressed: true, .. } if takes_keys => Some(Pointer::StepBack),
                Event::Key { key: Key::Z, pressed: true, modifiers, .. } if takes_keys && modifiers.command_only() => {
                    Some(Pointer::StepBack)
                }
                _ => None,
            };
            self.backlog.extend(pointer.map(|pointer| (pointer, PointerContext { shift, pixel })));
        }
        // A click elsewhere just before counts towards a triple click.
        let doubled =
            response.interact_pointer_pos().filter(|_| response.double_clicked() || response.triple_clicked());
        self.backlog.extend(
            doubled.and_then(on_map).map(|at| (Pointer::DoubleClick(at), PointerContext { shift: held.shift, pixel })),
        );
    }

    /// While a menu or a prompt is up. A line that has been clicked out waits for it, and any other gesture is dropped.
    pub fn stand_by(&mut self, tools: &mut Toolset) {
        if self.is_held() || tools.in_hand().is_idle() {
            self.let_go(tools);
        }
        self.backlog.clear();
    }

    pub fn let_go(&mut self, tools: &mut Toolset) {
        tools.in_hand_mut().cancel();
        self.held_at = None;
        self.backlog.clear();
    }
}
