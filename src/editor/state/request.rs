//! What the editor asks of the background worker, and what it gets back.

use std::collections::BTreeSet;
use std::sync::Arc;

use hillwright_engine::checks::{CheckProfiles, CheckedMap};
use hillwright_engine::grid::{Cell, Rect};
use hillwright_engine::landscape::Assets;
use hillwright_engine::map::{Map, MapLayer};
use hillwright_engine::movement::{NoRoute, Profile, Route};
use hillwright_render::colour::Rgb;
use hillwright_render::scenery::Piece;
use hillwright_render::{OverlayChoice, Raster, Shading};
use image::RgbaImage;

use super::draft::Draft;
use crate::editor::support::study::Same;

/// All that should be on screen.
#[derive(Clone)]
pub struct Request {
    pub map: Arc<Map>,
    pub draft: Option<Draft>,
    pub assets: Assets,
    pub check_profiles: Arc<CheckProfiles>,
    pub overlay: OverlayChoice,
    /// A map whose differences from this one are shown in place of the overlay.
    pub baseline: Option<Same<Map>>,
    pub hidden: BTreeSet<MapLayer>,
    /// A sharper picture of the part in view.
    pub close_up: Option<Raster>,
    pub route: Option<(Cell, Cell)>,
    pub wants_second_route: bool,
    pub compared: Vec<Profile>,
    pub wants_3d: bool,
    pub classes_in_3d: bool,
}

impl Request {
    pub(super) fn is_of_same_map(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.map, &other.map) && self.draft == other.draft && self.assets == other.assets
    }

    pub(super) fn has_same_shading(&self, other: &Self) -> bool {
        self.overlay == other.overlay && self.baseline == other.baseline
    }

    pub(super) fn has_same_routes(&self, other: &Self) -> bool {
        (self.route, self.wants_second_route, &self.compared)
            == (other.route, other.wants_second_route, &other.compared)
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.is_of_same_map(other)
            && self.has_same_shading(other)
            && self.has_same_routes(other)
            && (&self.check_profiles, &self.hidden, self.close_up, self.wants_3d, self.classes_in_3d)
                == (&other.check_profiles, &other.hidden, other.close_up, other.wants_3d, other.classes_in_3d)
    }
}

/// The answer to a request.
pub struct Outcome {
    pub shown: Shown,
    pub pictures: PictureUpdate,
}

/// Patches build on one another, so every update must be taken up, in order.
pub struct PictureUpdate {
    pub overview: Vec<RasterPatch>,
    pub close_up: Vec<RasterPatch>,
    /// Whether the close-up is still being kept up to date.
    pub has_close_up: bool,
    pub scene: Option<SceneUpdate>,
}

/// What is on screen. It lags the document by a moment, and may show a draft.
#[derive(Clone)]
pub struct Shown {
    pub checked: Arc<CheckedMap>,
    pub shading: Arc<Shading>,
    pub routes: Arc<Vec<Traced>>,
    pub is_draft: bool,
}

/// One profile's route.
pub struct Traced {
    pub profile: String,
    pub is_second_best: bool,
    pub colour: Rgb,
    pub result: Result<Route, NoRoute>,
}

impl Traced {
    pub fn name(&self) -> String {
        if self.is_second_best { format!("{}, second best", self.profile) } else { self.profile.clone() }
    }

    /// To the goal, or as near as it gets.
    pub fn way(&self) -> &Route {
        self.result.as_ref().unwrap_or_else(|stop| &stop.approach)
    }
}

/// New pixels for a raster. The first patch of a raster is all of it.
pub struct RasterPatch {
    pub raster: Raster,
    pub pixels: Rect,
    pub image: RgbaImage,
}

/// What has changed in the 3D view.
pub struct SceneUpdate {
    pub drape: Vec<RasterPatch>,
    pub strips: Vec<(usize, Piece)>,
    /// Whether further strips will come if the request is made again.
    pub has_more: bool,
    pub standing: Piece,
}
