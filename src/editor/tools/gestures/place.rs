//! Placing one thing with a click, and sizing or turning it with a drag.

use egui::Ui;
use hillwright_engine::grid::{MapGrid, Motion, OnMap, Point};
use hillwright_engine::map::Snippet;
use hillwright_engine::terrain::{Stretch, Water};

use crate::editor::state::{Action, EditorContext, ToolInfo};
use crate::editor::tools::{Pointer, PointerContext, Proposal, Tool, options};

pub const SIZING_HINT: &str = "Click to place it, or drag from its middle to size it.";

/// A tool that puts something down.
pub trait Place: Sized + 'static {
    fn info(&self) -> ToolInfo;

    fn elements(&self, placement: Placement, editor: &EditorContext) -> impl IntoIterator<Item = Snippet>;

    /// What the history calls the element.
    fn noun<'a>(&self, _editor: &EditorContext<'a>) -> &'a str {
        self.info().name
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        options::snap(ui, editor);
    }

    fn into_tool(self) -> Box<dyn Tool> {
        Box::new(Placing { tool: self, pressed_at: None, pointed_at: None, proposal: None })
    }
}

/// Where an element goes. Positions and sizes are in cells.
#[derive(Clone, Copy)]
pub struct Placement {
    pub centre: Point,
    /// How far the pointer has been dragged from the centre.
    pub pull: Option<Point>,
    pub grid: MapGrid,
}

impl Placement {
    pub fn size(self) -> Point {
        let size = self.pull.map(|pull| pull.map(|side| (2.0 * side.abs()).max(0.5 * pull.length())));
        whole_size(size.unwrap_or(Point::new(20.0, 14.0)))
    }

    pub fn radius(self, usual: f64) -> f64 {
        self.pull.map_or(usual, Point::length).round()
    }

    /// In the middle of the water, if a river is close by.
    pub fn on_river(self, editor: &EditorContext) -> Point {
        /// In cells from the water's edge.
        const CLOSE_BY: f64 = 5.0;
        let water = Water::in_plan(&editor.map().features(), self.grid);
        let is_close = |(middle, river): &(Point, &Stretch)| {
            middle.distance(self.centre) <= river.width / (2.0 * self.grid.tile) + CLOSE_BY
        };
        water.nearest_river(self.centre).filter(is_close).map_or(self.centre, |(middle, _)| middle.round())
    }

    /// The way that the pointer was dragged, in steps of 15°.
    pub fn heading(self) -> Option<f64> {
        self.pull.map(|pull| (pull.degrees() / 15.0).round() * 15.0)
    }

    /// Turned to face that way.
    pub fn aimed(self, snippet: Snippet) -> Snippet {
        let Some(heading) = self.heading() else { return snippet };
        let degrees = heading - snippet.kind.rotation().and_then(|field| field.unit()?.heading(0.0)).unwrap_or(0.0);
        if degrees == 0.0 { snippet } else { snippet.moved(Motion::Turn { degrees, pivot: self.centre }, self.grid) }
    }
}

pub fn whole_size(size: Point) -> Point {
    size.map(|cells| cells.round().max(2.0))
}

struct Placing<T> {
    tool: T,
    /// While the button is down.
    pressed_at: Option<Point>,
    pointed_at: Option<Point>,
    proposal: Option<Proposal>,
}

impl<T: Place> Placing<T> {
    fn propose(&mut self, at: Point, context: PointerContext, editor: &EditorContext) {
        let grid = editor.map().grid;
        let centre = self.pressed_at.unwrap_or(at);
        if !grid.area().contains(centre.cell()) {
            return self.cancel();
        }
        self.pointed_at = Some(at);
        let pull = Some(at - centre).filter(|pull| pull.length() > (2.0 * context.slop()).max(1.5));
        let snippets = Vec::from_iter(self.tool.elements(Placement { centre, pull, grid }, editor));
        self.proposal = (!snippets.is_empty()).then(|| Proposal::adding(editor, self.tool.noun(editor), snippets));
    }
}

impl<T: Place> Tool for Placing<T> {
    fn info(&self) -> ToolInfo {
        self.tool.info()
    }

    fn handle(&mut self, pointer: Pointer, context: PointerContext, editor: &mut EditorContext) {
        let images = editor.images();
        let snapped = |at: Point| images.snapped(at.map(|axis| editor.settings.snapped(axis)), 3.0 * context.slop());
        match pointer {
            Pointer::Press { at, secondary: false } => {
                self.pressed_at = Some(snapped(at));
                self.propose(snapped(at), context, editor);
            }
            Pointer::Move(at) if self.pointed_at != Some(snapped(at)) => self.propose(snapped(at), context, editor),
            Pointer::Release(_) if !self.is_idle() => {
                editor.actions.extend(self.proposal.take().map(Action::from));
                self.cancel();
            }
            Pointer::Leave if self.is_idle() => self.cancel(),
            _ => {}
        }
    }

    fn is_idle(&self) -> bool {
        self.pressed_at.is_none()
    }

    fn cancel(&mut self) {
        self.pressed_at = None;
        self.pointed_at = None;
        self.proposal = None;
    }

    fn proposal(&self) -> Option<&Proposal> {
        self.proposal.as_ref()
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        self.tool.options(ui, editor);
    }
}
