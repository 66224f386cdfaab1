//! Clicking out a line.

use egui::{Color32, Stroke, Ui};
use hillwright_engine::grid::Point;
use hillwright_engine::map::Snippet;
use hillwright_engine::map::text::JsonPath;
use hillwright_render::colour::INK;
use hillwright_render::labels::Label;

use crate::editor::state::{Action, EditorContext, ToolInfo};
use crate::editor::support::CanvasPainter;
use crate::editor::support::theme::SELECTION;
use crate::editor::tools::{Pointer, PointerContext, Proposal, Tool, options};

pub const TRACING_HINT: &str = "Click out its course. Double-click or Enter ends it; Backspace takes a point back.";

/// The points that have been clicked, and then the one under the pointer.
#[derive(Clone, Default)]
pub struct TracedLine {
    points: Vec<Point>,
    /// For each point, whether Shift was held.
    pub with_shift: Vec<bool>,
}

impl TracedLine {
    fn push(&mut self, point: Option<Point>, context: PointerContext) {
        self.points.extend(point);
        self.with_shift.resize(self.points.len(), context.shift);
    }

    fn pop(&mut self) {
        self.points.pop();
        self.with_shift.pop();
    }
}

impl std::ops::Deref for TracedLine {
    type Target = [Point];

    fn deref(&self) -> &[Point] {
        &self.points
    }
}

/// A tool that makes elements of a line of points.
pub trait Trace: Sized + 'static {
    /// The line ends by itself at so many points.
    const MOST_POINTS: usize = usize::MAX;

    fn info(&self) -> ToolInfo;

    /// `line` has at least two points. Most tools give it to [`adding`].
    fn propose(&self, line: &TracedLine, editor: &EditorContext) -> Option<Proposal>;

    /// The thing at `_clicked` that the line has to begin on, if it needs one, or why it cannot begin there.
    fn anchor(&self, _clicked: Point, _editor: &EditorContext) -> Result<Option<Point>, &'static str> {
        Ok(None)
    }

    /// The nearest place to `at` where the point after `_last` may be.
    fn constrain(&self, at: Point, _last: Option<Point>) -> Point {
        at
    }

    /// A place within `_reach` cells that the pointer is drawn to, and what it is called.
    fn magnet(
        &self,
        _at: Point,
        _reach: f64,
        _is_click: bool,
        _editor: &EditorContext,
    ) -> Option<(Point, &'static str)> {
        None
    }

    /// Frees what was kept for a line that is over.
    fn let_go(&mut self) {}

    /// Draws the line over the map.
    fn sketch(&self, canvas: &CanvasPainter, line: &[Point]) {
        canvas.haloed(line.iter().map(|&point| canvas.at(point)).collect(), Stroke::new(1.5, SELECTION));
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        options::snap(ui, editor);
    }

    fn into_tool(self) -> Box<dyn Tool> {
        Box::new(LineTracing { tool: self, points: TracedLine::default(), pressed_at: Point::ZERO, proposal: None })
    }
}

struct LineTracing<T> {
    tool: T,
    points: TracedLine,
    pressed_at: Point,
    proposal: Option<Proposal>,
}

impl<T: Trace> LineTracing<T> {
    /// The point that a click at `at` would add, unless that is too near to the last.
    fn next_point(&self, at: Point, is_click: bool, context: PointerContext, editor: &EditorContext) -> Option<Point> {
        let area = editor.map().grid.area();
        // Clicking beyond the edge is how a river is led right to it.
        let magnet = self.magnet(at, is_click, context, editor);
        let at = magnet.map_or(at.map(|axis| editor.settings.snapped(axis)), |(place, _)| place);
        let at = at.clamp(area.first().centre(), area.last().centre());
        let last = self.points.last().copied();
        let at = self.tool.constrain(at, last);
        last.is_none_or(|last| last.distance(at) > (2.0 * context.slop()).max(0.9)).then_some(at)
    }

    fn magnet(
        &self,
        at: Point,
        is_click: bool,
        context: PointerContext,
        editor: &EditorContext,
    ) -> Option<(Point, &'static str)> {
        self.tool.magnet(at, (10.0 * context.pixel).max(1.5), is_click, editor).filter(|_| !context.shift)
    }
}

/// Adds the elements that have been made of a line.
pub fn adding(tool: &impl Trace, snippets: Vec<Snippet>, editor: &EditorContext) -> Option<Proposal> {
    let grid = editor.map().grid;
    let lists: Vec<JsonPath> = snippets.iter().map(|snippet| snippet.list.clone()).collect();
    let with_entrances = move || snippets.into_iter().map(|snippet| snippet.with_an_entrance(grid)).collect();
    (!lists.is_empty()).then(|| Proposal::adding_later(editor, tool.info().name, &lists, with_entrances))
}

impl<T: Trace> Tool for LineTracing<T> {
    fn info(&self) -> ToolInfo {
        self.tool.info()
    }

    fn handle(&mut self, pointer: Pointer, context: PointerContext, editor: &mut EditorContext) {
        let mut hovered = None;
        let mut is_finished = false;
        match pointer {
            Pointer::Press { at, secondary: false } => {
                if self.is_idle() {
                    match self.tool.anchor(at, editor) {
                        Ok(anchor) => {
                            self.points.push(anchor.or_else(|| self.next_point(at, true, context, editor)), context)
                        }
                        Err(refusal) => return editor.act(Action::Tell(refusal.into())),
                    }
                } else if at.distance(self.pressed_at) > context.slop() {
                    self.points.push(self.next_point(at, true, context, editor), context);
                }
                self.pressed_at = at;
            }
            Pointer::Release(at) if !self.is_idle() && at.distance(self.pressed_at) > 2.0 * context.slop() => {
                self.points.push(self.next_point(at, true, context, editor), context);
            }
            Pointer::Move(at) if !self.is_idle() => hovered = self.next_point(at, false, context, editor),
            Pointer::StepBack => {
                self.points.pop();
            }
            Pointer::DoubleClick(_) | Pointer::Finish | Pointer::Press { secondary: true, .. } => is_finished = true,
            Pointer::Release(_) | Pointer::Move(_) | Pointer::Leave => return,
        }
        let mut line = self.points.clone();
        line.push(hovered, context);
        self.proposal = if line.len() < 2 { None } else { self.tool.propose(&line, editor) };
        if is_finished || self.points.len() >= T::MOST_POINTS {
            editor.actions.extend(self.proposal.take().map(Action::from));
            self.cancel();
        }
    }

    fn is_idle(&self) -> bool {
        self.points.is_empty()
    }

    fn cancel(&mut self) {
        self.points = TracedLine::default();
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
        let stroke = Stroke::new(1.5, SELECTION);
        if !self.is_idle() {
            self.tool.sketch(canvas, &self.points.iter().copied().chain(pointer).collect::<Vec<_>>());
        }
        for &point in self.points.iter() {
            canvas.painter.circle(canvas.at(point), 3.5, Color32::WHITE, stroke);
        }
        let shift = canvas.painter.ctx().input(|input| input.modifiers.shift);
        let context = PointerContext { shift, pixel: 1.0 / canvas.view.scale };
        if let Some((place, name)) = pointer.and_then(|at| self.magnet(at, false, context, editor)) {
            let [x, y] = canvas.view.pixel(place);
            canvas.painter.circle_stroke(canvas.at(place), 7.0, Stroke::new(2.5, SELECTION));
            canvas.labels([Label::on_plate([x, y - 18.0], name.into(), INK)]);
        }
    }
}
