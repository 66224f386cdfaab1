//! Heights and classes of cells, exactly as Standard of Iron builds them.
//!
//! Three stages, each redone only where an edit reaches: `land` (the entries of `terrain`, in order), `water`
//! (lakes, rivers and bridges) and the woods and roads on top.

mod bridge;
mod curves;
mod erosion;
mod features;
mod flat;
mod ford;
mod heightmap;
pub mod hill;
mod inset;
mod lake;
mod land;
mod mountain;
mod noise;
mod outlines;
mod river;
mod scale;
mod simd;
mod water;
mod woods;

use std::sync::Arc;

pub use bridge::Deck;
pub use features::{
    Body, Bridge, Entrance, Feature, Flat, Footprint, Ford, Hill, Lake, LakeShape, Mountain, River, Road, Shape, Wood,
};
pub use flat::half_axes as flat_half_axes;
pub use ford::Shallows;
pub use heightmap::{Bedrock, ByteOrder, Heightmap, RawLayout};
pub use hill::RaisedHill;
pub use inset::Inset;
pub use lake::Shore;
use land::{Access, Cover, Land, LandCell};
pub use mountain::{Massif, Peaks};
pub use river::Stretch;
pub use scale::Scale;
pub use water::Water;
pub use woods::WoodOutline;
use woods::Woods;

use crate::grid::{Cell, Grid, Layer, MapGrid, Point, Rect};

/// How many cells a feature's own heights are kept for; none for those that are worked out as they are laid.
pub fn cells_kept_for(feature: Feature, grid: MapGrid) -> usize {
    match feature {
        Feature::Hill(hill) => hill::RaisedBody::area(&hill.body, grid).area(),
        Feature::Mountain(mountain) => Massif::of(mountain, &Peaks::default(), grid).area(grid).area(),
        _ => 0,
    }
}

/// What a cell is to the game. The numbers are those of `export --layer kind`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Class {
    #[default]
    Ground = 0,
    /// The slope of a hill, or a crown that no ramp reaches.
    Rim = 1,
    Crown = 2,
    Ramp = 3,
    Mountain = 4,
    Water = 5,
    Bridge = 6,
    Wood = 7,
    Ford = 8,
}

impl Class {
    /// For light troops.
    #[inline]
    pub fn is_walkable(self) -> bool {
        !matches!(self, Self::Rim | Self::Mountain | Self::Water)
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What lies on a cell without changing its class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Dressing {
    #[default]
    None,
    Road,
    Farmland,
    Scrub,
}

/// One cell as the game builds it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TerrainCell {
    /// World units; under a bridge, the river bed.
    pub height: f32,
    pub class: Class,
    pub dressing: Dressing,
    /// Within a river or a lake.
    pub in_water: Inset,
    /// Within a road or a deck.
    pub in_way: Inset,
}

/// The heights and classes of a map's cells, as the game builds them.
#[derive(Clone)]
pub struct Terrain {
    pub grid: MapGrid,
    pub cells: Layer<TerrainCell>,
    land: Land,
    pub water: Arc<Water>,
    woods: Arc<Woods>,
}

impl Terrain {
    /// Before its first update.
    pub fn bare(grid: MapGrid, bedrock: Option<Bedrock>) -> Self {
        let cells = Layer::filled(grid.area(), TerrainCell::default());
        Self { grid, cells, land: Land::bare(grid, bedrock), water: Arc::default(), woods: Arc::default() }
    }

    pub fn build(grid: MapGrid, features: &[Feature]) -> Self {
        let mut terrain = Self::bare(grid, None);
        terrain.update(features);
        terrain
    }

    /// Follows another version of the map on the same grid. `features` are in the order of building.
    pub fn update(&mut self, features: &[Feature]) {
        let mut stale = self.land.update(features, self.grid);
        let water = Water::lay(features, self.grid, Some(&self.land));
        if self.land.has_bedrock() {
            // A bank or a ford takes its height from the middle of the river, which may lie outside what has changed.
            let rivers = water.rivers.iter().map(|river| (river, river.bounds()));
            let fords = water.fords.iter().flatten().map(|ford| (&ford.host, ford.bounds()));
            let moved = rivers.chain(fords).filter(|(river, _)| stale.overlaps(river.bounds()));
            stale.extend(moved.map(|(_, cells)| cells).collect::<Vec<_>>());
        }
        let woods = Woods::lay(features, self.grid);
        water.add_differences(&self.water, &mut stale);
        woods.add_differences(&self.woods, &mut stale);
        self.cells.repaint(&stale, |area| finish(area, &self.land, &water, &woods));
        self.water = Arc::new(water);
        self.woods = Arc::new(woods);
    }

    /// `None` off the map.
    #[inline]
    pub fn class(&self, cell: Cell) -> Option<Class> {
        Some(self.cells.get(cell)?.class)
    }

    /// For light troops.
    #[inline]
    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.class(cell).is_some_and(Class::is_walkable)
    }

    /// Whether the game would put a troop or a shrine down here. It is stricter about that than about walking.
    pub fn is_firm(&self, cell: Cell) -> bool {
        /// In world units: the edge of a deck, which counts as the water under it.
        const RAILING: f64 = 0.6;
        let at = cell.centre();
        let is_inside = |deck: &Deck| {
            let aside = (at - deck.axis.start).dot(deck.axis.direction().perp()).abs();
            deck.cells.contains(cell) && aside <= deck.half_width - RAILING / self.grid.tile
        };
        match self.class(cell) {
            Some(Class::Ramp) => !self.water.is_in_margin(at),
            Some(Class::Bridge) => self.decks().iter().any(is_inside) || !self.water.is_wet(at),
            class => class.is_some_and(Class::is_walkable),
        }
    }

    /// Whether a point is within `reach` cells of a road's edge.
    pub fn is_by_road(&self, point: Point, reach: f64) -> bool {
        self.woods.is_by_road(point, reach)
    }

    /// In the order of the map's hills.
    pub fn hills(&self) -> impl Iterator<Item = &Arc<RaisedHill>> {
        self.land.hills()
    }

    /// In the order of the map's mountains.
    pub fn mountains(&self) -> impl Iterator<Item = &Massif> {
        self.land.mountains()
    }

    /// In the order of the map's bridges.
    pub fn decks(&self) -> &[Deck] {
        &self.water.decks
    }
}

fn finish(area: Rect, land: &Land, water: &Water, woods: &Woods) -> Grid<TerrainCell> {
    let mut cells = land.cells.cut(area, TerrainCell::default(), |land| TerrainCell {
        height: land.height,
        class: land.class,
        dressing: land.dressing,
        ..TerrainCell::default()
    });
    if land.has_bedrock() {
        land.lifts.read_into(&mut cells, |cell, lift| cell.height += lift);
    }
    water.flood(&mut cells, land);
    woods.plant(&mut cells);
    cells
}
