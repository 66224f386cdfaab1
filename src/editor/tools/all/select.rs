//! Selecting, moving and reshaping.

use egui::{CursorIcon, Response, Stroke, StrokeKind, Ui};
use hillwright_engine::grid::{MapGrid, Motion, OnMap, Point, Rect};
use hillwright_engine::map::text::{Change, Edit, JsonPath};
use hillwright_engine::map::{Element, Grip, Handle, kinds};
use hillwright_engine::shaping;

use crate::editor::state::{Action, Command, EditorContext, ToolInfo};
use crate::editor::support::CanvasPainter;
use crate::editor::support::theme::SELECTION;
use crate::editor::tools::outlines::{draw_handle, outline};
use crate::editor::tools::pick::{element_at, handle_at, handles};
use crate::editor::tools::{Pointer, PointerContext, Proposal, Tool, options};

#[derive(Default)]
pub struct SelectTool {
    drag: Option<Drag>,
    proposal: Option<Proposal>,
}

enum Drag {
    /// `shift` is `None` while it is still only a click.
    Move {
        from: Point,
        paths: Vec<JsonPath>,
        clicked: JsonPath,
        shift: Option<Point>,
    },
    Reshape {
        from: Point,
        handle: Handle,
    },
    Box {
        from: Point,
        to: Point,
    },
}

impl SelectTool {
    fn drag_to(&mut self, at: Point, context: PointerContext, editor: &EditorContext) {
        match &mut self.drag {
            Some(Drag::Box { to, .. }) => *to = at,
            Some(Drag::Move { from, paths, shift, .. }) if shift.is_some() || at.distance(*from) > context.slop() => {
                let by = snapped_shift(at - *from, paths, editor);
                if shift.replace(by) != Some(by) {
                    self.proposal = Some(moving(paths.clone(), by, editor));
                }
            }
            Some(Drag::Reshape { from, handle }) if self.proposal.is_some() || at.distance(*from) > context.slop() => {
                self.proposal = reshaping(*handle, handle.at + (at - *from), context, editor);
            }
            Some(Drag::Move { .. } | Drag::Reshape { .. }) | None => {}
        }
    }

    fn release(&mut self, context: PointerContext, editor: &mut EditorContext) {
        match self.drag.take() {
            Some(Drag::Box { from, to }) => select_within(from, to, context, editor),
            Some(Drag::Move { clicked, shift: None, .. }) if !context.shift => {
                editor.act(Action::Select(vec![clicked]))
            }
            Some(Drag::Move { .. } | Drag::Reshape { .. }) | None => {}
        }
        editor.actions.extend(self.proposal.take().map(Action::from));
    }
}

impl Tool for SelectTool {
    fn info(&self) -> ToolInfo {
        ToolInfo::SELECT
    }

    fn handle(&mut self, pointer: Pointer, context: PointerContext, editor: &mut EditorContext) {
        match pointer {
            Pointer::Press { at, secondary } if self.is_idle() => {
                self.drag = press(at, context, editor).filter(|_| !secondary)
            }
            Pointer::DoubleClick(at) if self.is_idle() && !context.shift => {
                if let Some(element) = element_at(editor, at, context.pixel) {
                    editor.act(Action::EditJson(element.path.clone()));
                }
            }
            Pointer::StepBack if self.is_idle() => editor.act(Command::Delete),
            Pointer::Move(at) => self.drag_to(at, context, editor),
            Pointer::Release(_) => self.release(context, editor),
            _ => {}
        }
    }

    fn is_idle(&self) -> bool {
        self.drag.is_none()
    }

    fn cancel(&mut self) {
        *self = Self::default();
    }

    fn proposal(&self) -> Option<&Proposal> {
        self.proposal.as_ref()
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        options::snap(ui, editor);
    }

    fn paint(&self, canvas: &CanvasPainter, editor: &EditorContext, pointer: Option<Point>) {
        if let Some(Drag::Box { from, to }) = self.drag {
            let rect = egui::Rect::from_two_pos(canvas.at(from), canvas.at(to));
            canvas.painter.rect(
                rect,
                0.0,
                SELECTION.gamma_multiply(0.12),
                Stroke::new(1.0, SELECTION),
                StrokeKind::Inside,
            );
        }
        let pixel = 1.0 / canvas.view.scale;
        let pointer = pointer.filter(|_| self.is_idle());
        let hovered_handle = pointer.and_then(|at| handle_at(editor, at, pixel));
        if hovered_handle.is_none()
            && let Some(element) = pointer.and_then(|at| element_at(editor, at, pixel))
        {
            outline(canvas, editor, editor.map(), element, Stroke::new(1.5, SELECTION.gamma_multiply(0.5)));
        }
        for handle in handles(editor, editor.open_map.shown_map(), pixel) {
            draw_handle(canvas, handle, hovered_handle == Some(handle));
        }
    }

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Default
    }

    fn context_menu(&self, canvas: &Response, editor: &mut EditorContext, at: Point, pixel: f64) {
        canvas.context_menu(|ui| {
            if let Some(element) = editor.open_map.only_selected() {
                let edit = point_menu_item(ui, element, handle_at(editor, at, pixel), at, editor.map().grid);
                let draft = edit.map(|edit| editor.with_twins(|| edit));
                editor.actions.extend(draft.map(Action::from));
            }
            editor.element_menu(ui);
        });
    }
}

/// Offers to remove the point at a handle, or with no handle there to add an entrance.
fn point_menu_item(ui: &mut Ui, element: &Element, handle: Option<Handle>, at: Point, grid: MapGrid) -> Option<Edit> {
    let Some(handle) = handle else {
        let is_wanted = element.kind == kinds::hill::KIND && ui.button("Add an entrance here").clicked();
        return is_wanted.then(|| Edit::new("Add entrance", [kinds::hill::add_entrance(element, at.cell(), grid)]));
    };
    let Grip::Item(list, index) = handle.grip else { return None };
    let is_wanted = ui.button(format!("Remove this {}", handle.name())).clicked();
    is_wanted
        .then(|| Edit::new(format!("Remove {}", handle.name()), [Change::Remove(element.path.key(list).index(index))]))
}

/// Selects what is at `at`, and gives the drag that would begin there.
fn press(at: Point, context: PointerContext, editor: &mut EditorContext) -> Option<Drag> {
    if let Some(handle) = handle_at(editor, at, context.pixel) {
        return Some(Drag::Reshape { from: at, handle });
    }
    let Some(clicked) = element_at(editor, at, context.pixel).map(|element| element.path.clone()) else {
        return Some(Drag::Box { from: at, to: at });
    };
    let mut paths = editor.open_map.selection.clone();
    if !paths.contains(&clicked) {
        if !context.shift {
            paths.clear();
        }
        paths.push(clicked.clone());
    } else if context.shift {
        paths.retain(|path| *path != clicked);
    }
    editor.act(Action::Select(paths.clone()));
    paths.retain(|path| editor.map().element(path).is_some_and(|element| editor.view.can_edit(element)));
    paths.contains(&clicked).then_some(Drag::Move { from: at, paths, clicked, shift: None })
}

/// A mask can only move by whole cells, and the rest should keep its place beside it.
fn snapped_shift(shift: Point, paths: &[JsonPath], editor: &EditorContext) -> Point {
    let mut elements = paths.iter().filter_map(|path| editor.map().element(path));
    let snapped = shift.map(|cells| editor.settings.snapped(cells));
    if elements.any(|element| element.data.cells().is_some()) { snapped.map(f64::round) } else { snapped }
}

fn moving(paths: Vec<JsonPath>, by: Point, editor: &EditorContext) -> Proposal {
    let map = editor.map().clone();
    Proposal::of(editor.with_twins(move || {
        let elements: Vec<&Element> = paths.iter().filter_map(|path| map.element(path)).collect();
        shaping::transform(&map, &elements, Motion::Shift(by))
    }))
}

fn reshaping(handle: Handle, to: Point, context: PointerContext, editor: &EditorContext) -> Option<Proposal> {
    let map = editor.map().clone();
    let element = editor.open_map.only_selected()?.clone();
    let to = if handle.is_position() { to.map(|axis| editor.settings.snapped(axis)) } else { to };
    let angle_step = if context.shift { 15.0 } else { 1.0 };
    Some(Proposal::of(editor.with_twins(move || {
        let reshaped = Change::Set(element.path.clone(), handle.drag(&element, &map, to, angle_step).json);
        Edit::new(format!("Drag {} of {}", handle.name(), element.name), [reshaped])
    })))
}

fn select_within(from: Point, to: Point, context: PointerContext, editor: &mut EditorContext) {
    let area = if from.distance(to) > context.slop() { Rect::between(from.cell(), to.cell()) } else { Rect::EMPTY };
    let is_wanted = |element: &&Element| {
        let is_kept = context.shift && editor.open_map.selection.contains(&element.path);
        let places = element.data.course().unwrap_or(vec![element.centre]);
        is_kept || places.iter().all(|place| area.contains(place.cell())) && editor.view.can_edit(element)
    };
    let paths = editor.map().elements.iter().filter(is_wanted).map(|element| element.path.clone()).collect();
    editor.act(Action::Select(paths));
}
