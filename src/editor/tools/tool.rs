use egui::{CursorIcon, Response, Ui};
use hillwright_engine::grid::Point;

use super::proposal::Proposal;
use crate::editor::state::{EditorContext, ToolInfo};
use crate::editor::support::CanvasPainter;

/// What happens on the map. Positions are in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    Press {
        at: Point,
        secondary: bool,
    },
    Move(Point),
    Release(Point),
    DoubleClick(Point),
    /// The pointer has left the map.
    Leave,
    /// Enter.
    Finish,
    /// Backspace.
    StepBack,
}

/// The circumstances of a pointer event.
#[derive(Clone, Copy)]
pub struct PointerContext {
    pub shift: bool,
    /// Cells to a pixel.
    pub pixel: f64,
}

impl PointerContext {
    /// How far the pointer may wander, in cells, before a click becomes a drag.
    pub fn slop(self) -> f64 {
        4.0 * self.pixel
    }
}

/// One way of working on the map. A gesture is one step of the history, and dropping it leaves no trace.
pub trait Tool {
    fn info(&self) -> ToolInfo;

    fn handle(&mut self, pointer: Pointer, context: PointerContext, editor: &mut EditorContext);

    /// Whether no gesture is under way, so that keys may run commands.
    fn is_idle(&self) -> bool;

    /// Drops the gesture, and keeps the options.
    fn cancel(&mut self);

    /// The edit that it would make now, which the map shows.
    fn proposal(&self) -> Option<&Proposal> {
        None
    }

    /// One row of controls.
    fn options(&mut self, _ui: &mut Ui, _editor: &mut EditorContext) {}

    /// Draws over the map.
    fn paint(&self, _canvas: &CanvasPainter, _editor: &EditorContext, _pointer: Option<Point>) {}

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Crosshair
    }

    /// `at` is where the menu was opened, and `pixel` the size of one in cells.
    fn context_menu(&self, _canvas: &Response, _editor: &mut EditorContext, _at: Point, _pixel: f64) {}
}
