//! Answers one request, redoing only what differs from the one before.

use std::collections::BTreeSet;
use std::sync::Arc;

use hillwright_engine::checks::{CheckedMap, Inputs};
use hillwright_engine::comparison::Comparison;
use hillwright_engine::grid::Cell;
use hillwright_engine::interruption::StopSwitch;
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::Map;
use hillwright_engine::map::text::{Change, Edit, JsonPath};
use hillwright_engine::movement::{Movement, Profile};
use hillwright_render::scenery::Piece;
use hillwright_render::{Raster, RasterCache, Shading, colour, scenery, view3d};
use rayon::prelude::*;

use super::Draft;
use super::request::{Outcome, PictureUpdate, RasterPatch, Request, SceneUpdate, Shown, Traced};
use crate::editor::support::study::Same;
use crate::editor::support::{StoppableThreads, in_turn};

/// Builds, checks and paints the map, on threads of its own so that a dab never waits for slower work.
pub struct Worker {
    threads: StoppableThreads,
    kept: Kept,
}

impl Worker {
    pub fn new(switch: StopSwitch) -> Self {
        Self { threads: StoppableThreads::new(switch), kept: Kept::default() }
    }

    /// `None` if it has been called off.
    pub fn answer(&mut self, request: Request) -> Option<Outcome> {
        // A draft keeps its result for others, so it must not be interrupted.
        _ = request.draft.as_ref().map(Draft::edit);
        // What an interruption or a panic leaves half changed is dropped.
        let mut kept = std::mem::take(&mut self.kept);
        let outcome = self.threads.run(|| kept.work_out(request))?;
        self.kept = kept;
        Some(outcome)
    }

    /// Frees the results that nobody holds any more. That can wait until the answer has been sent.
    pub fn tidy(&mut self) {
        self.kept.handed_out.retain(|old| Arc::strong_count(old) > 1);
    }

    /// The same, when no request has come for a moment. Returns whether the window still holds an old result.
    pub(super) fn tidy_in_a_lull(&mut self) -> bool {
        let before = self.kept.handed_out.len();
        self.tidy();
        let left = &self.kept.handed_out;
        if left.len() < before && left.iter().any(|checked| checked.map().grid.is_vast()) {
            #[cfg(all(target_os = "linux", target_env = "gnu"))]
            crate::editor::support::heap::give_back();
        }
        left.len() > 1
    }
}

/// What the next request can use again.
#[derive(Default)]
struct Kept {
    last: Option<(Request, Shown)>,
    /// The landscape without the hidden layers, if there are any.
    visible: Option<Arc<Landscape>>,
    compared: Vec<Movement>,
    baseline: Option<CheckedMap>,
    overview: RasterCache,
    close_up: RasterCache,
    drape: RasterCache,
    /// What the 3D view shows, but for the strips that it has still to be sent.
    meshed: Option<(Arc<Landscape>, BTreeSet<usize>)>,
    /// Results that the window may still hold. Whoever lets go last has to free them, and that should not be the window.
    handed_out: Vec<Arc<CheckedMap>>,
}

impl Kept {
    fn work_out(&mut self, request: Request) -> Outcome {
        let last = self.last.take();
        let checked = checked(&request, last.as_ref());
        self.handed_out.retain(|old| !Arc::ptr_eq(old, &checked));
        self.handed_out.push(checked.clone());
        // They would keep another version of the map alive.
        self.baseline.take_if(|_| request.baseline.is_none());
        self.compared.retain(|_| request.route.is_some());
        let unchanged = last.as_ref().filter(|(_, shown)| Arc::ptr_eq(&shown.checked, &checked));
        let grid = checked.map().grid;
        let shading = match last.as_ref().filter(|(last, _)| last.has_same_shading(&request)) {
            Some((_, shown)) if unchanged.is_some() => shown.shading.clone(),
            _ if let Some(Same(baseline)) = &request.baseline => Arc::new(self.changes(baseline, &checked)),
            _ if !request.overlay.is_local() => {
                Arc::new(in_turn(grid, || Shading::new(request.overlay, &checked.analysis)))
            }
            Some((_, shown)) => {
                Arc::new(shown.shading.after(request.overlay, shown.checked.movement(), &checked.analysis))
            }
            None => Arc::new(Shading::new(request.overlay, &checked.analysis)),
        };
        let routes = match unchanged.filter(|(last, _)| last.has_same_routes(&request)) {
            Some((_, shown)) => shown.routes.clone(),
            None if let Some(ends) = request.route => Arc::new(in_turn(grid, || self.routes(ends, &request, &checked))),
            None => Arc::default(),
        };

        let landscape = self.without_hidden(&request, &checked.landscape);
        let paint = |cache: &mut RasterCache, raster: Option<Raster>| {
            let patches = cache.follow(raster, &landscape, &shading.tints).into_iter();
            patches
                .filter_map(|(pixels, image)| Some(RasterPatch { raster: raster?, pixels, image }))
                .collect::<Vec<_>>()
        };
        let overview = paint(&mut self.overview, Some(Raster::overview(landscape.area())));
        let close_raster = request.close_up.filter(|raster| landscape.area().covers(raster.area));
        let close_up = paint(&mut self.close_up, close_raster);
        let drape =
            paint(&mut self.drape, request.wants_3d.then(|| view3d::drape(&landscape.map, request.classes_in_3d)));
        self.meshed.take_if(|_| !request.wants_3d);
        let scene = request.wants_3d.then(|| {
            let (strips, has_more) = self.next_strips(&landscape);
            let ways: Vec<_> = routes.iter().map(|traced| (&traced.way().cells[..], traced.colour)).collect();
            let standing =
                scenery::standing(&landscape, &checked.findings, &ways, |layer| !request.hidden.contains(&layer));
            SceneUpdate { drape, strips, has_more, standing }
        });

        let is_draft = request.draft.is_some();
        let shown = Shown { checked, shading, routes, is_draft };
        self.last = Some((request, shown.clone()));
        Outcome { shown, pictures: PictureUpdate { overview, close_up, has_close_up: close_raster.is_some(), scene } }
    }

    /// With whether there are more. A large mesh is sent in portions, so that it is never in memory twice.
    fn next_strips(&mut self, landscape: &Arc<Landscape>) -> (Vec<(usize, Piece)>, bool) {
        /// In bytes.
        const PORTION: usize = 32 << 20;
        let known = self.meshed.take().and_then(|(meshed, unsent)| Some((landscape.differences(&meshed)?, unsent)));
        let (stale, mut unsent) = known.unwrap_or((landscape.area().into(), BTreeSet::new()));
        unsent.extend(view3d::strips_touching(landscape, &stale));
        let mut strips = Vec::new();
        let mut bytes = 0;
        for (index, piece) in view3d::strips(landscape, unsent.clone()) {
            unsent.remove(&index);
            bytes += piece.bytes();
            strips.push((index, piece));
            if bytes > PORTION {
                break;
            }
        }
        let has_more = !unsent.is_empty();
        self.meshed = Some((landscape.clone(), unsent));
        (strips, has_more)
    }

    fn changes(&mut self, baseline: &Arc<Map>, checked: &CheckedMap) -> Shading {
        let catalog = &checked.map().catalog;
        let is_current = |old: &CheckedMap| {
            (Arc::ptr_eq(old.map(), baseline) || old.map().text() == baseline.text())
                && Arc::ptr_eq(&old.map().catalog, catalog)
                && old.check_profiles == checked.check_profiles
                && old.landscape.assets == checked.landscape.assets
        };
        let old =
            self.baseline.take().filter(is_current).unwrap_or_else(|| checked.with_map(baseline.with_catalog(catalog)));
        Shading::of_changes(Arc::new(Comparison::new(self.baseline.insert(old), checked)))
    }

    fn routes(&mut self, (start, goal): (Cell, Cell), request: &Request, checked: &CheckedMap) -> Vec<Traced> {
        let buildings = request.check_profiles.buildings();
        let follow = |profile: &Profile| match self.compared.iter().find(|earlier| earlier.is_for(profile, buildings)) {
            Some(earlier) => earlier.on(&checked.landscape),
            None => Movement::new(checked.landscape.clone(), profile.clone(), buildings),
        };
        self.compared = request.compared.iter().map(follow).collect();
        let movements: Vec<&Movement> = [&**checked.movement()].into_iter().chain(&self.compared).collect();
        let trace = |(index, movement): (usize, &Movement)| Traced {
            profile: movement.profile().name().to_owned(),
            is_second_best: false,
            colour: colour::of_route(index),
            result: movement.route(start, goal),
        };
        let mut routes: Vec<Traced> = movements.into_par_iter().enumerate().map(trace).collect();
        let best = routes[0].result.as_ref().ok().filter(|_| request.wants_second_route);
        if let Some(second) = best.and_then(|best| checked.analysis.second_route(best)) {
            let profile = routes[0].profile.clone();
            routes.push(Traced {
                profile,
                is_second_best: true,
                colour: colour::of_route(routes.len()),
                result: Ok(second),
            });
        }
        routes
    }

    /// Hiding a layer changes only the picture: loose ends and overlays still count it.
    fn without_hidden(&mut self, request: &Request, whole: &Arc<Landscape>) -> Arc<Landscape> {
        let hiding = Edit::new(
            "Hide",
            request.hidden.iter().flat_map(|layer| layer.relief_keys()).map(|key| Change::Remove(JsonPath::of(key))),
        );
        let map = if hiding.changes.is_empty() { None } else { whole.map.edited(&hiding).ok() };
        self.visible.take_if(|visible| visible.assets != whole.assets);
        self.visible = map.map(|map| Arc::new(self.visible.as_ref().unwrap_or(whole).after(Arc::new(map))));
        self.visible.as_ref().unwrap_or(whole).clone()
    }
}

fn checked(request: &Request, last: Option<&(Request, Shown)>) -> Arc<CheckedMap> {
    let map = match last.filter(|(last, _)| last.is_of_same_map(request)) {
        Some((last, shown)) if last.check_profiles == request.check_profiles => return shown.checked.clone(),
        Some((_, shown)) => shown.checked.map().clone(),
        // A draft that cannot be made is explained when it is let go; until then the map shows as it is.
        None => {
            let last_map = last.map(|(_, shown)| shown.checked.map());
            let most_alike =
                last_map.filter(|map| Arc::ptr_eq(&map.catalog, &request.map.catalog)).unwrap_or(&request.map);
            let drafted = |draft: &Draft| {
                let edit = draft.edit().ok()?;
                let result = most_alike.with_text(request.map.text_after(edit).ok()?).ok()?;
                Some(request.map.restore_target(edit, &result).ok()?.unwrap_or(result))
            };
            request.draft.as_ref().and_then(drafted).map_or(request.map.clone(), Arc::new)
        }
    };
    let inputs = Inputs { map, assets: request.assets.clone(), check_profiles: request.check_profiles.clone() };
    Arc::new(match last {
        Some((_, shown)) => shown.checked.after(inputs),
        None => CheckedMap::new(inputs),
    })
}
