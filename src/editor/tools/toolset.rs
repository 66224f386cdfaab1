use std::sync::Arc;

use egui::Stroke;
use hillwright_engine::grid::Point;
use hillwright_engine::map::Map;
use hillwright_engine::map::text::JsonPath;

use super::all;
use super::outlines::outline;
use super::tool::{Pointer, PointerContext, Tool};
use crate::editor::state::{Action, EditorContext};
use crate::editor::support::theme::SELECTION;
use crate::editor::support::{CanvasPainter, square_lines};

/// More would hide the map and take longer than a frame, so each then gets only a dot.
const MOST_OUTLINED: usize = 3000;

/// The tools, each with its own options, and the one of them that is in hand.
pub struct Toolset {
    tools: Vec<Box<dyn Tool>>,
    in_hand: usize,
    /// The version of the map that the gesture was begun on.
    basis: Option<Arc<Map>>,
}

impl Default for Toolset {
    fn default() -> Self {
        Self { tools: all::new(&[]), in_hand: 0, basis: None }
    }
}

impl Toolset {
    pub fn in_hand(&self) -> &dyn Tool {
        &*self.tools[self.in_hand]
    }

    pub fn in_hand_mut(&mut self) -> &mut dyn Tool {
        &mut *self.tools[self.in_hand]
    }

    /// Takes up the chosen tool. A gesture is dropped if the tool or the map has changed under it.
    pub fn follow(&mut self, editor: &mut EditorContext) {
        let chosen = editor.settings.tools.tool;
        let is_same_map = self.basis.as_ref().is_some_and(|map| Arc::ptr_eq(map, editor.map()));
        if self.in_hand().info() == chosen && is_same_map {
            return;
        }
        if is_same_map && !self.in_hand().is_idle() {
            // A line that has been clicked out is kept when another tool is taken up.
            self.in_hand_mut().handle(Pointer::Finish, PointerContext { shift: false, pixel: 0.0 }, editor);
        }
        self.in_hand_mut().cancel();
        self.basis = Some(editor.map().clone());
        let is_chosen = |tool: &dyn Tool| tool.info() == chosen;
        if !self.tools.iter().any(|tool| is_chosen(&**tool)) {
            // One of the user's own presets.
            self.tools.extend(all::new(editor.own.presets).into_iter().filter(|tool| is_chosen(&**tool)));
        }
        self.in_hand = self.tools.iter().position(|tool| is_chosen(&**tool)).unwrap_or(0);
    }

    /// A tool whose layer is locked says so at the press, and not only when its edit is refused.
    pub fn handle(&mut self, pointer: Pointer, context: PointerContext, editor: &mut EditorContext) {
        match self.in_hand().info().layer.and_then(|layer| editor.view.refusal(layer)) {
            None => self.in_hand_mut().handle(pointer, context, editor),
            Some(refusal) => editor.act_if(matches!(pointer, Pointer::Press { .. }), Action::Tell(refusal)),
        }
    }

    /// What the tool is about to add, or else the selection.
    pub fn outlined<'a>(&'a self, editor: &EditorContext<'a>) -> &'a [JsonPath] {
        let added = self.in_hand().proposal().map(|proposal| &proposal.added).filter(|added| !added.is_empty());
        added.unwrap_or(&editor.open_map.selection)
    }

    /// Draws the outlines, and lets the tool draw over them.
    pub fn paint(&self, canvas: &CanvasPainter, editor: &EditorContext, pointer: Option<Point>) {
        let map = editor.open_map.shown_map();
        let outlined = self.outlined(editor).iter().filter_map(|path| map.element(path));
        let outlined: Vec<_> = outlined.filter(|element| canvas.may_show(element)).collect();
        if outlined.len() > MOST_OUTLINED {
            let dots = outlined.iter().map(|element| [canvas.at(element.centre); 2]);
            square_lines(&canvas.painter, dots, Stroke::new(4.0, SELECTION));
        } else {
            outlined.into_iter().for_each(|element| outline(canvas, editor, map, element, Stroke::new(2.0, SELECTION)));
        }
        if let Some(cells) = editor.open_map.selected_cells().filter(|_| self.in_hand().proposal().is_none()) {
            canvas.fill_cells(cells, SELECTION.gamma_multiply(0.14));
            canvas.outline_cells(cells, Stroke::new(2.0, SELECTION));
        }
        self.in_hand().paint(canvas, editor, pointer);
    }
}
