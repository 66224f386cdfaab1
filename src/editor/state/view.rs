//! How one map is being looked at. None of it is saved, and none of it outlives the map.

use std::collections::BTreeSet;
use std::sync::Arc;

use hillwright_engine::analysis::Sight;
use hillwright_engine::grid::{Cell, OnMap, Point};
use hillwright_engine::map::{Element, Map, MapLayer, Player};
use hillwright_render::overlay::Origin;
use hillwright_render::{ChokeOptions, Overlay, OverlayChoice, overlay};

use super::figure::Figure;
use super::finding_filter::FindingFilter;
use super::open_map::OpenMap;

/// How one map is being looked at, and which of its layers may be edited.
pub struct ViewState {
    pub overlay: Overlay,
    /// The cell that the reach, flow and line-of-fire overlays start from.
    pub probe: Option<Cell>,
    pub figure: Figure,
    pub sight: Sight,
    pub sight_target: Option<Cell>,
    pub route_start: Option<Cell>,
    pub route_goal: Option<Cell>,
    /// Profiles whose routes are shown beside the main one's.
    pub compared: BTreeSet<String>,
    pub shows_second_route: bool,
    pub chokes: ChokeOptions,
    /// The two bases whose approaches are drawn.
    pub picked_pair: Option<[Player; 2]>,
    pub baseline: Baseline,
    pub loose_end_filter: FindingFilter,
    pub advice_filter: FindingFilter,
    /// Whose forces the user commands in a playtest; the lowest player's if none.
    pub playtest_player: Option<Player>,
    pub hidden: BTreeSet<MapLayer>,
    pub locked: BTreeSet<MapLayer>,
    /// The cell under the pointer.
    pub hovered: Option<Cell>,
    /// Where the pointer last was on the map, in either view. A paste goes there, and a context menu is about it.
    pub last_hovered: Option<Point>,
    /// That of the orbiting camera, which a chase begins with.
    pub orbit_yaw: f32,
    /// The place on the map that a plot's hover points at.
    pub pointed: Option<Cell>,
}

/// What the Compare tab holds the map against.
pub enum Baseline {
    Saved,
    /// With what it is called.
    Other(String, Arc<Map>),
}

impl Baseline {
    /// `None` if it is not known what the file holds.
    pub fn map<'a>(&'a self, open_map: &'a OpenMap) -> Option<&'a Arc<Map>> {
        match self {
            Self::Saved => open_map.saved.as_ref(),
            Self::Other(_, map) => Some(map),
        }
    }
}

impl Default for ViewState {
    fn default() -> Self {
        Self {
            overlay: overlay::DEFAULT,
            probe: None,
            figure: Figure::default(),
            sight: Sight::default(),
            sight_target: None,
            route_start: None,
            route_goal: None,
            compared: BTreeSet::new(),
            shows_second_route: false,
            chokes: ChokeOptions::default(),
            picked_pair: None,
            baseline: Baseline::Saved,
            loose_end_filter: FindingFilter::default(),
            advice_filter: FindingFilter::default(),
            playtest_player: None,
            hidden: BTreeSet::new(),
            locked: BTreeSet::new(),
            hovered: None,
            last_hovered: None,
            orbit_yaw: 0.0,
            pointed: None,
        }
    }
}

impl ViewState {
    /// The chosen player if `map` has that one, or else its lowest.
    pub fn find_playtest_player(&self, map: &Map) -> Option<Player> {
        let seats = map.seats();
        self.playtest_player.filter(|player| seats.contains(player)).or(seats.first().copied())
    }

    pub fn hover(&mut self, at: Option<Point>, map: &Map) {
        let at = at.filter(|at| map.grid.area().contains(at.cell()));
        self.hovered = at.map(Point::cell);
        self.last_hovered = at.or(self.last_hovered);
    }

    pub fn overlay_choice(&self) -> OverlayChoice {
        self.overlay.starting_at(self.probe, self.sight).with_chokes(self.chokes)
    }

    /// The ends of the line of fire, while one is shown.
    pub fn line_of_sight(&self) -> Option<(Cell, Cell)> {
        self.probe.zip(self.sight_target).filter(|_| self.overlay.origin == Some(Origin::Eye))
    }

    /// Why the layer cannot be edited, if it cannot.
    pub fn refusal(&self, layer: MapLayer) -> Option<String> {
        (!self.is_editable(layer))
            .then(|| format!("The {} layer is hidden or locked. The Outline tab has its switches.", layer.name()))
    }

    /// The layers that no edit may change.
    pub fn protected(&self) -> Vec<MapLayer> {
        self.hidden.union(&self.locked).copied().collect()
    }

    pub fn can_edit(&self, element: &Element) -> bool {
        self.is_editable(element.kind.layer)
    }

    pub fn is_editable(&self, layer: MapLayer) -> bool {
        !self.hidden.contains(&layer) && !self.locked.contains(&layer)
    }
}
