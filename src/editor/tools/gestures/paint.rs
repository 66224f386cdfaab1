//! Painting cells.

use egui::Ui;
use hillwright_engine::grid::{Cell, OnMap, Point};

use crate::editor::state::{EditorContext, ToolInfo};
use crate::editor::support::CanvasPainter;
use crate::editor::support::theme::BRUSH;
use crate::editor::tools::{BrushStroke, Pointer, PointerContext, Proposal, Tool, brush_at, options};

/// A tool that makes an edit of each stroke of cells.
pub trait Paint: Sized + 'static {
    fn info(&self) -> ToolInfo;

    fn propose(&self, stroke: &BrushStroke, editor: &EditorContext) -> Option<Proposal>;

    /// The stroke that a press begins, if it begins one. `dab` is the brush at the pointer.
    fn begin(&mut self, dab: BrushStroke, _editor: &mut EditorContext) -> Option<BrushStroke> {
        Some(dab)
    }

    /// Returns whether the stroke may have changed.
    fn extend(&self, stroke: &mut BrushStroke, to: Cell, brush_size: i32) -> bool {
        stroke.extend(to, brush_size)
    }

    /// After a stroke's edit has been asked for.
    fn on_painted(&self, _editor: &mut EditorContext) {}

    /// Frees what was kept for a stroke that is over.
    fn let_go(&mut self) {}

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        options::brush(ui, editor);
        options::erase(ui, editor);
    }

    fn into_tool(self) -> Box<dyn Tool> {
        Box::new(Painting { tool: self, stroke: None, proposal: None })
    }
}

struct Painting<T> {
    tool: T,
    stroke: Option<BrushStroke>,
    proposal: Option<Proposal>,
}

impl<T: Paint> Tool for Painting<T> {
    fn info(&self) -> ToolInfo {
        self.tool.info()
    }

    fn handle(&mut self, pointer: Pointer, _: PointerContext, editor: &mut EditorContext) {
        let size = editor.settings.tools.brush_size();
        let near_map = editor.map().grid.area().grown(size);
        match (&mut self.stroke, pointer) {
            (None, Pointer::Press { at, secondary }) => {
                let dab =
                    BrushStroke::begin(near_map.nearest(at.cell()), size, secondary || editor.settings.tools.erases);
                self.stroke = self.tool.begin(dab, editor);
                self.proposal = self.stroke.as_ref().and_then(|stroke| self.tool.propose(stroke, editor));
            }
            (Some(stroke), Pointer::Move(at)) => {
                let to = near_map.nearest(at.cell());
                if to != stroke.last && self.tool.extend(stroke, to, size) {
                    self.proposal = self.tool.propose(stroke, editor);
                }
            }
            (Some(_), Pointer::Release(_)) => {
                if let Some(proposal) = self.proposal.take() {
                    editor.act(proposal);
                    self.tool.on_painted(editor);
                }
                self.cancel();
            }
            _ => {}
        }
    }

    fn is_idle(&self) -> bool {
        self.stroke.is_none()
    }

    fn cancel(&mut self) {
        self.stroke = None;
        self.proposal = None;
        self.tool.let_go();
    }

    fn proposal(&self) -> Option<&Proposal> {
        self.proposal.as_ref()
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        self.tool.options(ui, editor);
    }

    fn paint(&self, canvas: &CanvasPainter, editor: &EditorContext, pointer: Option<Point>) {
        let Some(at) = pointer else { return };
        let brush = brush_at(at.cell(), editor.settings.tools.brush_size());
        let brush = editor.settings.tools.stamped().map_or(brush.clone(), |shape| super::ink::swept(&brush, shape));
        canvas.outline_cells(&editor.images().cells(&brush), egui::Stroke::new(1.5, BRUSH));
    }
}
