//! Selecting painted cells, and dragging them.

use egui::{Key, Stroke, Ui};
use hillwright_engine::grid::{Cell, CellSet, Motion, OnMap, Point, Rect};
use hillwright_engine::map::Flag;
use hillwright_engine::shaping::{GroundSelection, ground};

use crate::editor::state::{Action, Command, EditorContext, Ink, ToolGroup, ToolInfo, controls, move_with_ground};
use crate::editor::support::theme::SELECTION;
use crate::editor::support::{CanvasPainter, icons};
use crate::editor::tools::{Pointer, PointerContext, Proposal, Tool};

const LIKE: ToolInfo = ToolInfo::new(
    ToolGroup::Ground,
    "Select like",
    icons::SELECT_LIKE,
    Key::A,
    "Click a patch, then move it. Shift adds, right-click takes away.",
)
.with_shift();

/// How cells are chosen.
#[derive(Clone, Copy, PartialEq)]
pub enum Choosing {
    Rectangle,
    Likeness,
}

pub struct SelectGroundTool {
    choosing: Choosing,
    /// With the cell that it began on.
    drag: Option<(Cell, Drag)>,
    to: Cell,
    proposal: Option<Proposal>,
}

enum Drag {
    Replace,
    Add,
    TakeAway,
    Move(GroundSelection),
}

impl SelectGroundTool {
    pub fn by(choosing: Choosing) -> Self {
        Self { choosing, drag: None, to: Cell::default(), proposal: None }
    }

    fn shift(&self, from: Cell) -> Motion {
        Motion::Shift(self.to.centre() - from.centre())
    }

    fn chosen(&self, from: Cell, editor: &EditorContext) -> CellSet {
        let map = editor.map();
        let is_meant =
            |&flag: &Flag| editor.settings.tools.ink == Ink::Flag(flag) || !map.painting.hexagrams.contains(from);
        match (
            self.choosing,
            Flag::ALL.into_iter().filter(is_meant).find(|&flag| map.painting.flags[flag].contains(from)),
        ) {
            (Choosing::Rectangle, _) => CellSet::of_rect(Rect::between(from, self.to).intersection(map.grid.area())),
            (Choosing::Likeness, Some(flag)) => ground::patch_at(&map.painting.flags[flag], map.grid.area(), from),
            (Choosing::Likeness, None) => ground::patch_at(&map.painting.hexagrams, map.grid.area(), from),
        }
    }

    fn release(&mut self, editor: &mut EditorContext) {
        let Some((from, drag)) = self.drag.take() else { return };
        let present = editor.open_map.selected_cells().cloned().unwrap_or_default();
        let is_click = from == self.to;
        self.proposal = None;
        editor.act(match drag {
            Drag::Move(_) if is_click => return,
            Drag::Move(_) => Action::MoveGround(self.shift(from)),
            // A click beside a selection lets it go.
            Drag::Replace if is_click && self.choosing == Choosing::Rectangle && !present.is_empty() => {
                Action::Select(Vec::new())
            }
            Drag::Replace => Action::SelectGround(self.chosen(from, editor)),
            Drag::Add => Action::SelectGround(present.painted(&self.chosen(from, editor))),
            Drag::TakeAway => Action::SelectGround(present.erased(&self.chosen(from, editor))),
        });
    }
}

impl Tool for SelectGroundTool {
    fn info(&self) -> ToolInfo {
        match self.choosing {
            Choosing::Rectangle => ToolInfo::SELECT_GROUND,
            Choosing::Likeness => LIKE,
        }
    }

    fn handle(&mut self, pointer: Pointer, context: PointerContext, editor: &mut EditorContext) {
        match pointer {
            Pointer::Press { at, secondary } if self.is_idle() => {
                self.to = at.cell();
                let drag = match editor.open_map.selected_ground().filter(|ground| ground.cells.contains(self.to)) {
                    _ if secondary => Drag::TakeAway,
                    _ if context.shift => Drag::Add,
                    Some(ground) => Drag::Move(ground),
                    None => Drag::Replace,
                };
                self.drag = Some((self.to, drag));
            }
            Pointer::Move(at) if at.cell() != self.to => {
                self.to = at.cell();
                if let Some((from, Drag::Move(ground))) = &self.drag {
                    let paths = &editor.open_map.selection;
                    let draft = move_with_ground(editor.map(), ground, paths, self.shift(*from), &editor.images());
                    self.proposal = Some(Proposal::of(draft));
                }
            }
            Pointer::Release(_) => self.release(editor),
            Pointer::StepBack if self.is_idle() => editor.act(Command::Delete),
            _ => {}
        }
    }

    fn is_idle(&self) -> bool {
        self.drag.is_none()
    }

    fn cancel(&mut self) {
        *self = Self::by(self.choosing);
    }

    fn proposal(&self) -> Option<&Proposal> {
        self.proposal.as_ref()
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let switch = ui.checkbox(&mut editor.settings.tools.takes_elements, "With elements");
        if switch.on_hover_text("Also select the hills, troops, buildings and props on it").changed() {
            editor.actions.extend(editor.open_map.selected_cells().cloned().map(Action::SelectGround));
        }
        let command = Command::PaintWithSelection;
        editor.control(ui, command, egui::Button::new("Use as brush")).on_hover_text(controls::tooltip(ui, command));
    }

    fn paint(&self, canvas: &CanvasPainter, editor: &EditorContext, _: Option<Point>) {
        let cells = match &self.drag {
            Some((from, Drag::Move(ground))) => self.shift(*from).cells(&ground.cells),
            Some((from, _)) if self.choosing == Choosing::Rectangle => self.chosen(*from, editor),
            _ => return,
        };
        canvas.outline_cells(&cells, Stroke::new(2.0, SELECTION));
    }
}
