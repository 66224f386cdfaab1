//! What can be shown over the map, a module for each.

pub mod flow;
pub mod line_of_fire;
pub mod out_of_reach;
pub mod reach;
pub mod regions;
mod shader;
pub mod slope;
pub mod step_cost;
pub mod territory;
pub mod walkable;

use hillwright_engine::analysis::{Sight, WIDEST_CHOKE};
use hillwright_engine::grid::Cell;
use shader::Shader;
pub use shader::{Decoration, Shading, Tint};

/// In the order of the menu.
pub const ALL: &[Overlay] = &[
    NONE,
    out_of_reach::OVERLAY,
    walkable::OVERLAY,
    slope::OVERLAY,
    step_cost::OVERLAY,
    reach::OVERLAY,
    flow::OVERLAY,
    regions::OVERLAY,
    territory::OVERLAY,
    line_of_fire::OVERLAY,
];
pub const NONE: Overlay =
    Overlay { is_local: true, covers_map: false, ..Overlay::new("No overlay", "none", 'N', |_| {}) };
pub const DEFAULT: Overlay = out_of_reach::OVERLAY;

/// One way of tinting the map.
#[derive(Clone, Copy, Debug)]
pub struct Overlay {
    pub name: &'static str,
    /// What the command line calls it.
    pub id: &'static str,
    pub other_id: Option<&'static str>,
    /// Chooses it in the editor, with Alt.
    pub key: char,
    /// What the cell that it starts from is to it, if it needs one.
    pub origin: Option<Origin>,
    /// Whether it hides the map's own colours.
    pub covers_map: bool,
    pub reads_chokes: bool,
    /// Whether a cell's tint depends only on that cell, so that an edit need repaint no others.
    is_local: bool,
    shade: fn(&mut Shader),
}

/// What the cell that an overlay starts from stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Where a way begins or ends, so that a unit must be able to stand there.
    WayEnd,
    /// Where a line of sight begins.
    Eye,
}

impl Overlay {
    const fn new(name: &'static str, id: &'static str, key: char, shade: fn(&mut Shader)) -> Self {
        Self {
            name,
            id,
            other_id: None,
            key,
            origin: None,
            covers_map: true,
            reads_chokes: false,
            is_local: false,
            shade,
        }
    }

    /// One that needs a cell shows nothing until it has one.
    pub fn starting_at(self, cell: Option<Cell>, sight: Sight) -> OverlayChoice {
        match (self.origin, cell) {
            (None, _) => self.into(),
            (Some(_), None) => NONE.into(),
            (Some(Origin::WayEnd), Some(origin)) => OverlayChoice { origin, ..self.into() },
            (Some(Origin::Eye), Some(origin)) => OverlayChoice { origin, sight, ..self.into() },
        }
    }
}

impl PartialEq for Overlay {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// An overlay with all the settings that it reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OverlayChoice {
    overlay: Overlay,
    origin: Cell,
    sight: Sight,
    chokes: ChokeOptions,
}

/// Which chokes are looked for, and how they are shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChokeOptions {
    /// In cells.
    pub widest: u32,
    pub has_graph: bool,
}

impl Default for ChokeOptions {
    fn default() -> Self {
        Self { widest: WIDEST_CHOKE, has_graph: false }
    }
}

impl OverlayChoice {
    /// Whether an edit leaves the tints of all other cells as they are.
    pub fn is_local(self) -> bool {
        self.overlay.is_local
    }

    pub fn with_chokes(self, chokes: ChokeOptions) -> Self {
        if self.overlay.reads_chokes { Self { chokes, ..self } } else { self }
    }
}

impl From<Overlay> for OverlayChoice {
    fn from(overlay: Overlay) -> Self {
        Self { overlay, origin: Cell::default(), sight: Sight::default(), chokes: ChokeOptions::default() }
    }
}
