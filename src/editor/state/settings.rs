//! What the editor remembers from one run to the next.

use std::path::{Path, PathBuf};

use hillwright_render::Chase;
use serde::{Deserialize, Serialize};

use super::tabs::{BottomTab, SideTab};
use super::tool_options::ToolOptions;
use crate::editor::support::theme::size;

/// The preferences, which are kept from one run to the next, and the tool options, which are not.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub dark: bool,
    pub legend: bool,
    pub grid: bool,
    #[serde(rename = "views")]
    pub view_mode: ViewMode,
    pub side_tab: SideTab,
    pub bottom_tab: BottomTab,
    /// `None` until it is chosen: folded in a low window.
    pub is_bottom_folded: Option<bool>,
    pub classes_in_3d: bool,
    #[serde(skip)]
    pub is_map_alone: bool,
    /// Cells; 0 for none.
    pub snap: u8,
    pub chase: Chase,
    pub recent: Vec<PathBuf>,
    #[serde(skip)]
    pub tools: ToolOptions,
}

/// Which views of the map are open.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ViewMode {
    Map,
    Both,
    Solid,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            dark: true,
            legend: true,
            grid: true,
            view_mode: ViewMode::Map,
            side_tab: SideTab::Inspector,
            bottom_tab: BottomTab::LooseEnds,
            is_bottom_folded: None,
            classes_in_3d: false,
            is_map_alone: false,
            snap: 1,
            chase: Chase::default(),
            recent: Vec::new(),
            tools: ToolOptions::default(),
        }
    }
}

impl Settings {
    pub fn open_tab(&mut self, tab: BottomTab) {
        self.bottom_tab = tab;
        self.is_bottom_folded = Some(false);
    }

    pub fn is_folded(&self, context: &egui::Context) -> bool {
        self.is_bottom_folded.unwrap_or(context.content_rect().height() < size::LOW_WINDOW)
    }

    /// Whether the Compare tab is in view, which shows the changes in place of any overlay.
    pub fn is_comparing(&self, context: &egui::Context) -> bool {
        self.bottom_tab == BottomTab::Compare && !self.is_folded(context) && !self.is_map_alone
    }

    pub fn remember(&mut self, file: &Path) {
        const MOST_RECENT: usize = 10;
        self.recent.retain(|other| other != file);
        self.recent.insert(0, file.to_owned());
        self.recent.truncate(MOST_RECENT);
    }

    pub fn snapped(&self, value: f64) -> f64 {
        let step = if self.snap == 0 { 0.01 } else { self.snap.into() };
        (value / step).round() * step
    }
}
