//! Panning and zooming the map, and handing the rest of its input to the tool.

use egui::{CursorIcon, PointerButton, Pos2, Response, Ui};

use crate::editor::state::EditorContext;
use crate::editor::support::widgets;
use crate::editor::tools::Toolset;
use crate::editor::views::Canvas;
use crate::editor::views::relay::Surface;

impl Canvas {
    pub(super) fn take_input(
        &mut self,
        ui: &Ui,
        response: &Response,
        editor: &mut EditorContext,
        tools: &mut Toolset,
        is_free: bool,
    ) {
        let is_panning = self.navigate(ui, response);
        let pixel = 1.0 / self.scale;
        tools.in_hand().context_menu(response, editor, editor.view.last_hovered.unwrap_or_default(), pixel);
        if !is_free {
            return self.relay.stand_by(tools);
        }
        if let Some(at) = response.hover_pos().map(|position| self.on_map(position)) {
            editor.view.hover(Some(at), editor.map());
            ui.set_cursor_icon(if is_panning { CursorIcon::Grabbing } else { tools.in_hand().cursor() });
        }
        let view = self.view();
        let buttons: &[PointerButton] =
            if is_panning { &[] } else { &[PointerButton::Primary, PointerButton::Secondary] };
        let on_map = &|position: Pos2| Some(view.position(position.into()));
        self.relay.pass_on(ui, &Surface { response, on_map, pixel, buttons, takes_keys: true }, editor, tools);
    }

    /// Returns whether the pointer is given over to panning.
    fn navigate(&mut self, ui: &Ui, response: &Response) -> bool {
        let is_panning = !self.relay.is_held() && widgets::is_panning(ui, response);
        if is_panning && response.dragged() {
            self.pan_by(-response.drag_delta());
        }
        if let Some((factor, position)) = widgets::wheel_zoom(ui, response) {
            self.zoom_by(factor.into(), Some(position));
        }
        is_panning
    }
}
