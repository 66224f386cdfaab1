//! The terrain, the tile layer and what is built on them, as one surface.

mod assets;
mod ferries;
mod obstacles;
mod slope_band;
mod surface;

use std::sync::Arc;

pub use assets::Assets;
pub use ferries::{Ferry, NoFerry};
pub use obstacles::{Blocker, BuiltGate, Obstacles, Site};
pub use slope_band::SlopeBand;
use strum::VariantArray;
pub use surface::{SurfaceCell, Walkway};

use crate::grid::{Cell, DirtyRegion, Layer, Rect};
use crate::ground::{Ground, GroundCell, Hexagram, Surfacing};
use crate::map::kinds::building::Building;
use crate::map::kinds::prop::Prop;
use crate::map::{Element, Map, MapLayer};
use crate::terrain::{Bedrock, Class, Dressing, Feature, Terrain, TerrainCell};

/// All that follows from a map before a unit is chosen.
#[derive(Clone)]
pub struct Landscape {
    pub map: Arc<Map>,
    pub assets: Assets,
    pub terrain: Terrain,
    pub ground: Ground,
    pub surface: Layer<SurfaceCell>,
    pub obstacles: Arc<Obstacles>,
    /// In the order of the map's rafts.
    pub ferries: Vec<Result<Ferry, NoFerry>>,
    pub walkways: Vec<Walkway>,
    /// Shared only with its copies.
    identity: Arc<()>,
    /// The landscape that it was derived from, and where it differs from that. Every later stage asks.
    changes: Option<(Arc<()>, DirtyRegion)>,
}

impl Landscape {
    pub fn new(map: Arc<Map>, assets: impl Into<Assets>) -> Self {
        let assets: Assets = assets.into();
        let bedrock = assets.heightmap.clone().zip(map.links.heightmap.as_ref());
        let bedrock = bedrock.map(|(heightmap, link)| Bedrock { heightmap, range: link.range });
        let area = map.grid.area();
        let bare = Self {
            terrain: Terrain::bare(map.grid, bedrock),
            ground: Ground::bare(area, assets.palette.clone()),
            assets,
            surface: Layer::filled(area, SurfaceCell::LEVEL),
            obstacles: Arc::default(),
            ferries: Vec::new(),
            walkways: Vec::new(),
            identity: Arc::new(()),
            changes: None,
            map: map.clone(),
        };
        bare.derive(map, area.into())
    }

    /// The landscape of another version of the map, at the cost of what differs.
    pub fn after(&self, map: Arc<Map>) -> Self {
        let has_same_catalog = Arc::ptr_eq(&map.catalog, &self.map.catalog);
        if map.grid != self.map.grid || map.links.heightmap != self.map.links.heightmap || !has_same_catalog {
            return Self::new(map, self.assets.clone());
        }
        let stale = if map.level_height == self.map.level_height { DirtyRegion::default() } else { self.area().into() };
        self.derive(map, stale)
    }

    /// With one cell's hexagram changed, for a game that changes ground as it runs. Its `map` stays as it was, since writing
    /// and reading the text would take most of the time.
    pub fn with_hexagram(&self, cell: Cell, hexagram: Option<Hexagram>) -> Self {
        let mut own = Self { identity: Arc::new(()), ..self.clone() };
        let mut changes = own.ground.set(cell, hexagram);
        let surface = |area| surface::surface(area, &own.map, &own.terrain, &own.ground, &own.walkways);
        changes.extend(own.surface.repaint(&changes.grown(1), surface).rects());
        Self { changes: Some((self.identity.clone(), changes)), ..own }
    }

    fn derive(&self, map: Arc<Map>, mut stale: DirtyRegion) -> Self {
        let mut terrain = self.terrain.clone();
        let mut ground = self.ground.clone();
        let mut surface = self.surface.clone();
        terrain.update(&map.features());
        ground.update(&map);
        let walkways: Vec<Walkway> = terrain.decks().iter().map(|deck| Walkway::over(deck, &terrain.cells)).collect();
        let is_first = Arc::ptr_eq(&map, &self.map);
        let mut changes = DirtyRegion::default();
        if !is_first {
            changes = terrain.cells.differences(&self.terrain.cells);
            changes.extend(ground.cells.differences(&self.ground.cells).rects());
            stale.extend(changes.rects());
            stale.add_differences(&self.walkways, &walkways, Walkway::bounds);
        }
        let (repainted, obstacles) = rayon::join(
            || surface.repaint(&stale.grown(1), |area| surface::surface(area, &map, &terrain, &ground, &walkways)),
            || {
                let layers = MapLayer::VARIANTS.iter().filter(|&&layer| layer != MapLayer::Ground);
                let (under, over): (Vec<MapLayer>, _) = layers.partition(|layer| layer.shapes_terrain());
                let differ = |layers: &[MapLayer]| layers.iter().any(|layer| layer.differs(&self.map, &map));
                if is_first || differ(&over) {
                    Arc::new(Obstacles::of(&map, &terrain, None))
                } else if differ(&under) {
                    Arc::new(Obstacles::of(&map, &terrain, Some(&self.obstacles)))
                } else {
                    self.obstacles.clone()
                }
            },
        );
        let ferries = ferries::of(&map, &terrain, obstacles.footprints());
        changes.extend(repainted.rects());
        changes.extend(obstacles.differences(&self.obstacles).rects());
        let changes = (!is_first).then(|| (self.identity.clone(), changes));
        let identity = Arc::new(());
        Self {
            assets: self.assets.clone(),
            obstacles,
            ferries,
            map,
            terrain,
            ground,
            surface,
            walkways,
            identity,
            changes,
        }
    }

    /// Where cells differ from another landscape's; `None` if the two have different grids or palettes.
    pub fn differences(&self, other: &Self) -> Option<DirtyRegion> {
        if let Some((parent, changes)) = &self.changes
            && Arc::ptr_eq(parent, &other.identity)
        {
            return Some(changes.clone());
        }
        (self.map.grid == other.map.grid && Arc::ptr_eq(&self.ground.palette, &other.ground.palette)).then(|| {
            let mut region = self.surface.differences(&other.surface);
            region.extend(self.terrain.cells.differences(&other.terrain.cells).rects());
            region.extend(self.ground.cells.differences(&other.ground.cells).rects());
            region.extend(self.obstacles.differences(&other.obstacles).rects());
            region
        })
    }

    #[inline]
    pub fn area(&self) -> Rect {
        self.map.grid.area()
    }

    /// The cells of the map that a building blocks, and those within `reach` of them.
    pub(crate) fn round_building(&self, building: &Building, reach: i32) -> Rect {
        building.block(self.map.grid).cells().grown(reach).intersection(self.area())
    }

    /// The cells that a piece of ore blocks, with the barracks that the game may build on it.
    pub(crate) fn round_ore(&self, ore: &Prop) -> Rect {
        let site =
            self.obstacles.sites().iter().map(|site| &site.barracks).find(|barracks| barracks.centre == ore.centre);
        let own = ore.cells(self.map.grid).map(Rect::of).fold(Rect::EMPTY, Rect::union);
        site.map_or(own, |site| own.union(self.round_building(site, 0)))
    }

    /// In world units: the terrain, plus the level, less any sink. On a bridge, the deck.
    pub fn standing_height(&self, cell: Cell) -> Option<f32> {
        self.surface.get(cell).map(|surface_cell| surface_cell.height)
    }

    pub fn height_range(&self) -> (f32, f32) {
        self.surface.values().fold((f32::MAX, f32::MIN), |(low, high), surface_cell| {
            (low.min(surface_cell.height), high.max(surface_cell.height))
        })
    }

    /// Whether light troops could stand here, flags and buildings aside.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.is_open_on(&self.terrain, cell)
    }

    /// The same, if the terrain were another.
    pub(crate) fn is_open_on(&self, terrain: &Terrain, cell: Cell) -> bool {
        (terrain.is_walkable(cell) || self.obstacles.reopened.contains(cell)) && !self.ground.cells[cell].is_crag
    }

    /// The terrain if an element were this feature. It is far quicker than editing the map and building that.
    pub(crate) fn terrain_if(&self, element: &Element, feature: Feature) -> Terrain {
        let features = self.map.elements.iter();
        let features =
            features.filter_map(|own| if std::ptr::eq(own, element) { Some(feature) } else { own.data.feature() });
        let mut terrain = self.terrain.clone();
        terrain.update(&features.collect::<Vec<_>>());
        terrain
    }

    /// The same, with props and structures in the way and every gate open.
    pub fn is_clear(&self, cell: Cell) -> bool {
        self.is_open(cell) && !self.obstacles.blocked.contains(cell)
    }

    /// The terrain as a unit finds it: a cell that the game has reopened is plain ground.
    pub(crate) fn underfoot(&self, cell: Cell) -> Option<TerrainCell> {
        let own = self.terrain.cells.get(cell)?;
        let is_changed = !matches!(own.class, Class::Ground | Class::Bridge) && self.obstacles.reopened.contains(cell);
        Some(if is_changed { TerrainCell { class: Class::Ground, ..own } } else { own })
    }
}

/// The name under which a profile gives its speed on a cell.
#[inline]
pub(crate) fn surfacing(terrain: TerrainCell, ground: GroundCell) -> Surfacing {
    match ground.surfacing {
        _ if terrain.class == Class::Water => Surfacing::Water,
        _ if terrain.class == Class::Bridge || terrain.dressing == Dressing::Road => Surfacing::Road,
        Surfacing::Ground if terrain.class == Class::Wood => Surfacing::Forest,
        Surfacing::Ground if terrain.class == Class::Ford => Surfacing::ShallowWater,
        painted => painted,
    }
}
