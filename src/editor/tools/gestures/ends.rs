//! Setting and dragging the two ends of a route or a line of fire.

use hillwright_engine::grid::{Cell, OnMap, Point, Rect};

use crate::editor::tools::{Pointer, PointerContext};

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Start,
    Goal,
}

pub struct Ends<'a> {
    pub start: &'a mut Option<Cell>,
    pub goal: &'a mut Option<Cell>,
    /// Where they may be.
    pub area: Rect,
}

impl Ends<'_> {
    /// The end that a press at `at` picks up.
    pub fn at(&self, at: Point, context: PointerContext) -> Option<End> {
        /// In pixels.
        const GRAB: f64 = 12.0;
        let is_there =
            |end: Option<Cell>| end.is_some_and(|end| end.centre().distance(at) <= (GRAB * context.pixel).max(0.7));
        if is_there(*self.start) {
            Some(End::Start)
        } else {
            (self.start.is_some() && is_there(*self.goal)).then_some(End::Goal)
        }
    }

    /// Moves the end that is `held`, which a press has just chosen. The right button clears both.
    pub fn follow(self, pointer: Pointer, held: &mut Option<End>) {
        match (pointer, *held) {
            (Pointer::Press { secondary: true, .. }, _) => {
                *self.start = None;
                *self.goal = None;
            }
            (Pointer::Press { at, .. } | Pointer::Move(at), Some(End::Start)) => {
                *self.start = Some(self.area.nearest(at.cell()))
            }
            (Pointer::Press { at, .. } | Pointer::Move(at), Some(End::Goal)) => {
                *self.goal = Some(self.area.nearest(at.cell()))
            }
            (Pointer::Release(_), _) => *held = None,
            _ => {}
        }
    }
}
