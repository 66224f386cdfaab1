//! The tabs of the side and bottom panels.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Side(SideTab),
    Bottom(BottomTab),
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum SideTab {
    Inspector,
    Outline,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum BottomTab {
    LooseEnds,
    Advice,
    #[serde(alias = "Fairness")]
    Tactics,
    Route,
    Slopes,
    LineOfFire,
    Compare,
    History,
}
