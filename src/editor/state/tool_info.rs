use egui::{Key, KeyboardShortcut, Modifiers};
use hillwright_engine::map::MapLayer;

use super::tabs::Tab;
use crate::editor::support::icons;

/// What there is to know of a tool without using it. It also stands for the tool, in commands and settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ToolInfo {
    pub group: ToolGroup,
    pub name: &'static str,
    pub icon: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
    /// How it is used.
    pub hint: &'static str,
    /// The layer that it changes.
    pub layer: Option<MapLayer>,
    pub brush: Option<BrushKind>,
    /// Whether it lays what is chosen among the hexagrams.
    pub takes_ink: bool,
    /// Comes forward when the tool is taken up.
    pub tab: Option<Tab>,
    /// Its place among the hill presets, built-in ones first.
    pub preset: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum ToolGroup {
    /// These build nothing, and are above the toolbox's tabs.
    General,
    Hills,
    Land,
    Forces,
    Props,
    Ground,
}

/// A hill's body wants a broad brush; entrances and hexagrams want a fine one. Each keeps its own size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BrushKind {
    Broad,
    Fine,
}

impl ToolInfo {
    /// The tool that the editor falls back to.
    pub const SELECT: Self = Self::new(
        ToolGroup::General,
        "Select",
        icons::SELECT,
        Key::V,
        "Click to select, drag to move or box, double-click for JSON. Shift adds.",
    );
    /// The tool that an overlay takes up when it needs a cell.
    pub const PROBE: Self = Self::new(
        ToolGroup::General,
        "Probe",
        icons::PROBE,
        Key::C,
        "Click the cell that the overlay starts from. For line of fire, Shift-click a target.",
    );

    /// The tool that choosing a hexagram takes up.
    pub const BRUSH: Self = Self::new(
        ToolGroup::Ground,
        "Brush",
        icons::BRUSH,
        Key::G,
        "Drag to paint; the right button erases. The game ignores this layer.",
    )
    .with_ink()
    .with_brush(BrushKind::Fine);
    /// The tool that pasting ground takes up.
    pub const SELECT_GROUND: Self = Self::new(
        ToolGroup::Ground,
        "Select ground",
        icons::SELECT_GROUND,
        Key::A,
        "Drag a box, then move it. Shift adds, right-drag takes away.",
    );

    pub const fn new(group: ToolGroup, name: &'static str, icon: &'static str, key: Key, hint: &'static str) -> Self {
        let shortcut = Some(KeyboardShortcut::new(Modifiers::NONE, key));
        Self { group, name, icon, shortcut, hint, layer: None, brush: None, takes_ink: false, tab: None, preset: None }
    }

    pub const fn changing(self, layer: MapLayer) -> Self {
        Self { layer: Some(layer), ..self }
    }

    pub const fn with_ink(self) -> Self {
        Self { takes_ink: true, ..self.changing(MapLayer::Ground) }
    }

    pub const fn with_brush(self, brush: BrushKind) -> Self {
        Self { brush: Some(brush), ..self }
    }

    pub const fn showing(self, tab: Tab) -> Self {
        Self { tab: Some(tab), ..self }
    }

    pub const fn with_shift(mut self) -> Self {
        if let Some(shortcut) = &mut self.shortcut {
            shortcut.modifiers = Modifiers::SHIFT;
        }
        self
    }
}
