use std::sync::Arc;

use egui::Key;
use hillwright_engine::grid::{Cell, Motion, Rect};
use hillwright_engine::ground::{Hexagram, Mix};
use hillwright_engine::map::{Flag, Painting, Player, kinds};

use super::tool_info::{BrushKind, ToolInfo};

/// What the ground tools lay.
#[derive(Clone, PartialEq)]
pub enum Ink {
    Hexagram(Hexagram),
    Mix(Mix),
    Flag(Flag),
    /// A piece of ground, whose north-west corner is cell (0, 0).
    Pattern(Arc<Painting>),
}

impl Ink {
    pub fn pattern(piece: &Painting) -> Self {
        Self::Pattern(piece.moved(Motion::Shift(-piece.cells().bounds().first().centre())).into())
    }
}

/// The tool in hand, and the options that several tools share.
pub struct ToolOptions {
    pub tool: ToolInfo,
    /// Cells across.
    broad_brush: i32,
    fine_brush: i32,
    pub erases: bool,
    pub ink: Ink,
    /// The hexagram that was last in hand.
    pub hexagram: Hexagram,
    /// Each keeps its place, and so its key, until it is the one that has lain longest.
    pub recent: Vec<Hexagram>,
    /// Which of those is replaced next.
    oldest: usize,
    /// Whether selecting ground selects the elements on it too.
    pub takes_elements: bool,
    pub player: Option<Player>,
    /// Names in the catalog.
    pub troop: String,
    pub building: String,
    pub prop: String,
    /// Whether hills placed with symmetry on become masks, which mirror exactly.
    pub freezes: bool,
    /// By name. The first is placed if there is none of that name.
    pub stamp: String,
}

impl Default for ToolOptions {
    fn default() -> Self {
        let hexagram = crate::presets::palette().plateau().expect("the built-in palette has a plateau");
        Self {
            tool: ToolInfo::SELECT,
            broad_brush: 7,
            fine_brush: 1,
            erases: false,
            ink: Ink::Hexagram(hexagram),
            hexagram,
            recent: Vec::new(),
            oldest: 0,
            takes_elements: false,
            player: Some(Player(1)),
            troop: "spearman".into(),
            building: kinds::building::BARRACKS.into(),
            prop: "pine_tree".into(),
            freezes: true,
            stamp: String::new(),
        }
    }
}

impl ToolOptions {
    pub const WIDEST_BRUSH: i32 = 41;

    pub const RECENT_KEYS: [Key; 5] = [Key::Num6, Key::Num7, Key::Num8, Key::Num9, Key::Num0];

    /// Takes up an ink, and the brush unless the tool in hand lays ink.
    pub fn dip(&mut self, ink: Ink) {
        if let Ink::Hexagram(hexagram) = ink {
            self.hexagram = hexagram;
            if self.recent.len() < Self::RECENT_KEYS.len() && !self.recent.contains(&hexagram) {
                self.recent.push(hexagram);
            } else if !self.recent.contains(&hexagram) {
                self.recent[self.oldest] = hexagram;
                self.oldest = (self.oldest + 1) % self.recent.len();
            }
        }
        self.ink = ink;
        self.erases = false;
        if !self.tool.takes_ink {
            self.tool = ToolInfo::BRUSH;
        }
    }

    /// The cells of the pattern in hand, round (0, 0), if the tool stamps it whole.
    pub fn stamped(&self) -> Option<Rect> {
        let Ink::Pattern(pattern) = &self.ink else { return None };
        let last = pattern.cells().bounds().last();
        let first = Cell::new(-last.x / 2, -last.z / 2);
        (self.tool.takes_ink && self.tool.brush.is_some() && !self.erases)
            .then(|| Rect::between(first, last.offset(first.x, first.z)))
    }

    pub fn brush(&mut self, kind: BrushKind) -> &mut i32 {
        match kind {
            BrushKind::Broad => &mut self.broad_brush,
            BrushKind::Fine => &mut self.fine_brush,
        }
    }

    /// Of the tool in hand; one cell if it has no brush.
    pub fn brush_size(&self) -> i32 {
        match self.tool.brush.filter(|_| self.stamped().is_none()) {
            Some(BrushKind::Broad) => self.broad_brush,
            Some(BrushKind::Fine) => self.fine_brush,
            None => 1,
        }
    }

    pub(super) fn grow_brush(&mut self, cells: i32) {
        let size = self.brush(self.tool.brush.unwrap_or(BrushKind::Fine));
        *size = (*size + cells).clamp(1, Self::WIDEST_BRUSH);
    }
}
