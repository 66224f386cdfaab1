//! Where the game builds the shrine of each undead zone. Its figures are in world units, which it takes for cells.

use std::f64::consts::TAU;

use super::{Owned, cells_of};
use crate::grid::{CellSet, OnMap, Point, Segment};
use crate::map::catalog::Catalog;
use crate::map::kinds::building::Building;
use crate::map::kinds::prop::{FIRECAMP, GOLD_VEIN, PLANT, Prop, SHRINE};
use crate::map::kinds::undead_zone::UndeadZone;
use crate::map::{Extent, Frame, Map, MapLayer};
use crate::terrain::Terrain;

/// The radius that a shrine needs clear.
const ROOM: f64 = 2.6;
const BETWEEN_RINGS: f64 = 0.75;
/// No honest zone is larger, and the search grows with its area.
const FARTHEST: f64 = 200.0;
/// The nations whose barracks the game builds at a shrine and at a gold vein.
const SHRINE_NATION: &str = "iron_sepulcher";
const VEIN_NATION: &str = "roman_republic";

/// A barracks that the game adds.
#[derive(Clone, PartialEq)]
pub struct Site {
    pub barracks: Building,
    /// That of the undead zone or the gold vein that it stands for.
    pub layer: MapLayer,
    /// The shrine that the game puts there, if the map has none.
    pub(super) new_shrine: Option<Prop>,
}

/// At each undead zone's shrine, and then at each gold vein.
pub(super) fn choose(map: &Map, terrain: &Terrain, blocks: &[Owned]) -> Vec<Site> {
    let props = || map.all::<Prop>().map(|(_, prop)| prop);
    let mut sites = Vec::new();
    if map.all::<UndeadZone>().next().is_some() {
        let built_on = cells_of(blocks.iter().map(|(block, _)| block.footprint.covered()), map.grid.area());
        let (free_shrines, mut solid): (Vec<Prop>, Vec<Prop>) =
            props().cloned().partition(|prop| prop.has_type(SHRINE));
        solid.retain(|prop| !prop.has_type(PLANT) && !prop.has_type(FIRECAMP));
        let mut search = SiteSearch { catalog: &map.catalog, terrain, blocks, built_on, free_shrines, solid, sites };
        for (_, zone) in map.all::<UndeadZone>() {
            let own = search.take_shrine(zone);
            let is_new = own.is_none();
            let Some(shrine) = own.or_else(|| search.new_shrine(zone)) else { continue };
            let barracks = Building::new_barracks(shrine.centre, SHRINE_NATION, &map.catalog);
            search.sites.push(Site { barracks, layer: MapLayer::Markers, new_shrine: is_new.then(|| shrine.clone()) });
            search.solid.push(shrine);
        }
        sites = search.sites;
    }
    let veins = props().filter(|prop| prop.has_type(GOLD_VEIN));
    let barracks = veins.map(|vein| Building::new_barracks(vein.centre, VEIN_NATION, &map.catalog));
    sites.extend(barracks.map(|barracks| Site { barracks, layer: MapLayer::Props, new_shrine: None }));
    sites
}

struct SiteSearch<'a> {
    catalog: &'a Catalog,
    terrain: &'a Terrain,
    blocks: &'a [Owned],
    built_on: CellSet,
    /// Those that no zone has taken.
    free_shrines: Vec<Prop>,
    /// The props that a new shrine keeps away from.
    solid: Vec<Prop>,
    sites: Vec<Site>,
}

impl SiteSearch<'_> {
    /// The nearest in the zone, and of equals the later.
    fn take_shrine(&mut self, zone: &UndeadZone) -> Option<Prop> {
        let distances = self.free_shrines.iter().map(|shrine| shrine.centre.distance(zone.centre)).enumerate().rev();
        let within = distances.filter(|&(_, distance)| distance <= zone.radius.max(3.5));
        let (index, _) = within.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(self.free_shrines.remove(index))
    }

    /// At the centre, or else at the first clear point on rings round it.
    fn new_shrine(&self, zone: &UndeadZone) -> Option<Prop> {
        let radii = (1..).map(|ring| BETWEEN_RINGS * f64::from(ring));
        let on_rings = radii.take_while(|&radius| radius <= zone.radius.clamp(6.0, FARTHEST)).flat_map(|radius| {
            let count = (TAU * radius / BETWEEN_RINGS).ceil().max(8.0);
            (0..count as u32).map(move |step| zone.centre + Point::from_angle(TAU * f64::from(step) / count) * radius)
        });
        let centre = [zone.centre].into_iter().chain(on_rings).find(|&point| self.is_clear(point))?;
        Some(Prop::from_built_in(SHRINE, centre, self.catalog))
    }

    fn is_clear(&self, point: Point) -> bool {
        const CORNER: f64 = 1.8385;
        const BESIDE_ROAD: f64 = 1.2;
        let Terrain { grid, water, .. } = self.terrain;
        let half_map = Point::new(grid.width.into(), grid.depth.into()) / 2.0;
        let is_firm = |at: Point| self.terrain.is_firm(at.cell()) && !self.built_on.contains(at.cell());
        let is_clear_of = |line: Segment, half_width: f64| line.distance(point) > half_width + ROOM;
        (point - grid.middle()).abs().cmple(half_map - ROOM).all()
            && is_firm(point)
            && Frame::from(Extent::square(point, CORNER)).corners().into_iter().all(is_firm)
            && water.rivers.iter().all(|river| is_clear_of(river.line, river.width / (2.0 * grid.tile)))
            && water.decks.iter().all(|deck| is_clear_of(deck.axis, deck.half_width))
            && !self.terrain.is_by_road(point, BESIDE_ROAD)
            && !water.is_in_lake(point, ROOM)
            && self.blocks.iter().all(|(block, _)| block.footprint.distance(point) > ROOM)
            && self.sites.iter().all(|site| site.barracks.centre.distance(point) >= 2.0 * ROOM)
            && self.solid.iter().all(|prop| prop.centre.distance(point) >= ROOM + (0.35 * prop.size(*grid)).max(0.5))
    }
}
