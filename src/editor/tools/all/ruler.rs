use egui::{Color32, Key, Pos2, Stroke, Ui};
use hillwright_engine::grid::{Cell, OnMap, Point, Segment};
use hillwright_render::colour::INK;
use hillwright_render::labels::Label;

use crate::editor::state::{EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::theme::SELECTION;
use crate::editor::support::{CanvasPainter, icons};
use crate::editor::tools::gestures::ends::{End, Ends};
use crate::editor::tools::{Pointer, PointerContext, Tool};

const INFO: ToolInfo = ToolInfo::new(
    ToolGroup::General,
    "Ruler",
    icons::RULER,
    Key::Q,
    "Drag to measure, then drag either end. The right button clears it.",
)
.with_shift();

#[derive(Default)]
pub struct RulerTool {
    start: Option<Cell>,
    end: Option<Cell>,
    held: Option<End>,
}

impl RulerTool {
    fn line(&self) -> Option<Segment> {
        let (start, end) = self.start.zip(self.end).filter(|(start, end)| start != end)?;
        Some(Segment { start: start.centre(), end: end.centre() })
    }

    /// Such as "5.0 cells · 3 east, 4 south · climbs 1.2".
    fn reading(&self, editor: &EditorContext) -> Option<String> {
        let line = self.line()?;
        let tile = editor.map().grid.tile;
        let run = line.end - line.start;
        let leg = |cells: f64, [back, forth]: [&str; 2]| {
            (cells != 0.0).then(|| format!("{} {}", cells.abs(), if cells < 0.0 { back } else { forth }))
        };
        let legs: Vec<String> =
            [leg(run.x, ["west", "east"]), leg(run.y, ["north", "south"])].into_iter().flatten().collect();
        let height = |point: Point| editor.open_map.shown.as_ref()?.checked.landscape.standing_height(point.cell());
        let rise =
            height(line.end).zip(height(line.start)).map(|(end, start)| end - start).filter(|rise| rise.abs() >= 0.05);
        let parts = [
            Some(format!("{:.1} cells", line.length())),
            (tile != 1.0).then(|| format!("{:.1} units", line.length() * tile)),
            Some(legs.join(", ")),
            rise.map(|rise| format!("{} {:.1}", if rise > 0.0 { "climbs" } else { "falls" }, rise.abs())),
        ];
        Some(parts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
    }
}

impl Tool for RulerTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn handle(&mut self, pointer: Pointer, context: PointerContext, editor: &mut EditorContext) {
        let is_half_laid = self.start.is_some() && self.start == self.end;
        let ends = Ends { start: &mut self.start, goal: &mut self.end, area: editor.map().grid.area() };
        if let Pointer::Press { at, secondary: false } = pointer {
            // Two clicks serve as well as a drag.
            self.held = ends.at(at, context).filter(|_| !is_half_laid).or_else(|| {
                if !is_half_laid {
                    *ends.start = Some(ends.area.nearest(at.cell()));
                }
                Some(End::Goal)
            });
        }
        ends.follow(pointer, &mut self.held);
    }

    fn is_idle(&self) -> bool {
        self.held.is_none()
    }

    fn cancel(&mut self) {
        self.held = None;
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        ui.add(egui::Label::new(self.reading(editor).unwrap_or_default()).truncate());
    }

    fn paint(&self, canvas: &CanvasPainter, editor: &EditorContext, _: Option<Point>) {
        let ends: Vec<Pos2> = self.start.iter().chain(&self.end).map(|cell| canvas.at(cell.centre())).collect();
        canvas.haloed(ends.clone(), Stroke::new(2.0, SELECTION));
        for &end in &ends {
            canvas.painter.circle(end, 4.0, Color32::WHITE, Stroke::new(2.0, SELECTION));
        }
        if let Some((line, text)) = self.line().zip(self.reading(editor)) {
            let [x, y] = canvas.view.pixel(line.at(0.5));
            canvas.labels([Label::on_plate([x, y - 16.0], text, INK)]);
        }
    }
}
