//! Lakes, rivers and bridges: where they lie and how high, given the land.

use std::collections::HashMap;

use petgraph::unionfind::UnionFind;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::ford::{self, Shallows};
use super::land::Land;
use super::river::{Bank, Stretch};
use super::{Class, Deck, Shore, TerrainCell, bridge};
use crate::grid::{DirtyRegion, Grid, MapGrid, OnMap, Point, Rect, Segment};
use crate::interruption::checkpoint;
use crate::terrain::{Bridge, Feature, Ford, River};

/// How far a bed lies below its water, in world units.
const DEPTH: f32 = 0.1;
/// Dry ground within this many cells of a lake is lowered to its bed.
const BEACH: f64 = 0.85;
/// A river that ends within this many cells of a lake takes the lake's level.
const MOUTH: f64 = 1.25;

#[derive(Clone, Copy, PartialEq)]
struct Basin {
    shore: Shore,
    level: f32,
    /// What a heightmap adds to that; `None` if the lake has a height of its own.
    lift: Option<f32>,
}

impl Basin {
    fn bed(&self) -> f32 {
        self.level + self.lift.unwrap_or(0.0) - DEPTH
    }
}

/// Finds the few lakes that a stretch of river may meet.
struct LakeIndex<'a> {
    lakes: &'a [Basin],
    boxes: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
}

impl<'a> LakeIndex<'a> {
    fn of(lakes: &'a [Basin]) -> Self {
        let boxed = |(place, Basin { shore, .. }): (usize, &Basin)| {
            let [low, high] = [-1.0, 1.0].map(|side| (shore.centre + side * (shore.reach() + MOUTH)).to_array());
            GeomWithData::new(Rectangle::from_corners(low, high), place)
        };
        Self { lakes, boxes: RTree::bulk_load(lakes.iter().enumerate().map(boxed).collect()) }
    }

    /// In the map's order.
    fn near(&self, Segment { start, end }: Segment) -> impl Iterator<Item = &'a Basin> {
        let found = self.boxes.locate_in_envelope_intersecting(AABB::from_corners(start.to_array(), end.to_array()));
        let mut places: Vec<usize> = found.map(|own| own.data).collect();
        places.sort_unstable();
        places.into_iter().map(|place| &self.lakes[place])
    }
}

/// Lakes, rivers, fords and bridges, ready to be laid on the land.
#[derive(Default)]
pub struct Water {
    lakes: Vec<Basin>,
    pub rivers: Vec<Stretch>,
    /// One for each ford; `None` where the game skips it.
    pub fords: Vec<Option<Shallows>>,
    pub decks: Vec<Deck>,
}

impl Water {
    /// Where the water lies, which does not depend on the land. Its levels are all zero.
    pub fn in_plan(features: &[Feature], grid: MapGrid) -> Self {
        Self::lay(features, grid, None)
    }

    pub(super) fn lay(features: &[Feature], grid: MapGrid, land: Option<&Land>) -> Self {
        let ground = |point: Point| land.and_then(|land| land.cells.get(point.cell())).map_or(0.0, |land| land.height);
        let lifted = land.filter(|land| land.has_bedrock());
        let mut fords = Vec::new();
        let mut lakes = Vec::new();
        let mut courses = Vec::new();
        let mut bridges = Vec::new();
        for feature in features {
            match *feature {
                Feature::Lake(lake) => {
                    let shore = Shore::of(lake, grid);
                    // Any higher, and it would hang over its lower shore.
                    let lowest = |land: &Land| shore.samples().map(|at| land.lift_at(at)).fold(f32::MAX, f32::min);
                    let level = lake.level.map_or(ground(lake.centre), |level| level as f32);
                    lakes.push(Basin { shore, level, lift: lake.level.is_none().then(|| lifted.map_or(0.0, lowest)) });
                }
                Feature::River(river) => courses.push(river),
                Feature::Ford(ford) => fords.push(ford),
                Feature::Bridge(bridge) => bridges.push(bridge),
                Feature::Hill(_)
                | Feature::Mountain(_)
                | Feature::Flat(_)
                | Feature::Scrub(_)
                | Feature::Pond(_)
                | Feature::Road(_)
                | Feature::Wood(_) => {}
            }
        }

        let index = LakeIndex::of(&lakes);
        let mut stretches = Vec::new();
        for river in courses {
            let trimmed = Segment::along(&river.course)
                .map(|line| index.near(line).fold(line, |line, lake| lake.shore.trim(line)));
            let drowned = |line: &Segment| {
                checkpoint();
                index.near(*line).any(|lake| lake.shore.contains(line.start) && lake.shore.contains(line.end))
            };
            stretches.extend(trimmed.filter(|line| !drowned(line) && line.length() > 1e-6).map(|line| (line, river)));
        }
        let level_at = |point: Point| {
            checkpoint();
            let beside = |lake: &&Basin| {
                lake.shore.contains(point + (lake.shore.centre - point).normalize_or(Point::X) * MOUTH)
                    || lake.shore.contains(point)
            };
            match (index.near(Segment { start: point, end: point }).find(beside), lifted) {
                // The river will be lifted, and this lake is not.
                (Some(lake @ Basin { lift: None, .. }), Some(land)) => lake.level - land.lift_at(point),
                (lake, _) => lake.map_or(ground(point), |lake| lake.level),
            }
        };
        let levels = shared_levels(&stretches.iter().map(|(line, _)| *line).collect::<Vec<_>>(), level_at);
        let stretch = |(&(line, river), level): (&(Segment, &River), f32)| Stretch {
            line,
            width: river.width,
            bed: river.level.map_or(level, |level| level as f32) - DEPTH,
            follows_bedrock: river.level.is_none(),
            ford_depth: river.ford_depth,
            grid,
        };
        let rivers: Vec<Stretch> = stretches.iter().zip(levels).map(stretch).collect();
        let decks = bridges.into_iter().map(|bridge| Deck::fit(bridge, &rivers, grid)).collect();
        let fords = fords.into_iter().map(|ford| Shallows::fit(ford, &rivers)).collect();
        Self { lakes, rivers, fords, decks }
    }

    /// What the game would build for this bridge.
    pub fn deck(&self, bridge: &Bridge, grid: MapGrid) -> Deck {
        Deck::fit(bridge, &self.rivers, grid)
    }

    /// Where the game would put the ends of this bridge, to a hundredth of a cell.
    pub fn refitted(&self, bridge: &Bridge) -> Segment {
        let Segment { start, end } = bridge::refitted(bridge, &self.rivers).unwrap_or(bridge.span);
        Segment { start: (start * 100.0).round() / 100.0, end: (end * 100.0).round() / 100.0 }
    }

    /// `None` if the game would skip this ford.
    pub fn shallows(&self, ford: &Ford) -> Option<Shallows> {
        Shallows::fit(ford, &self.rivers)
    }

    /// The middle of the water that is nearest to a point, with its stretch.
    pub fn nearest_river(&self, point: Point) -> Option<(Point, &Stretch)> {
        let middles = self.rivers.iter().map(|river| (river.water_beside(point).0, river));
        middles.min_by(|(a, _), (b, _)| a.distance(point).total_cmp(&b.distance(point)))
    }

    pub fn is_in_margin(&self, point: Point) -> bool {
        self.rivers.iter().any(|river| river.is_in_margin(point))
    }

    /// With each lake's half-axes longer by `reach` cells.
    pub fn is_in_lake(&self, point: Point, reach: f64) -> bool {
        self.lakes.iter().any(|lake| lake.shore.grown(reach).contains(point))
    }

    /// Whether there is water at a point, under any deck.
    pub fn is_wet(&self, point: Point) -> bool {
        self.is_in_margin(point)
            || self.is_in_lake(point, 0.0)
            || self.rivers.iter().any(|river| river.is_in_channel(point))
    }

    pub(super) fn add_differences(&self, old: &Self, stale: &mut DirtyRegion) {
        stale.add_differences(&old.fords, &self.fords, |ford| ford.as_ref().map_or(Rect::EMPTY, Shallows::bounds));
        stale.add_differences(&old.lakes, &self.lakes, |lake| lake.shore.bounds());
        stale.add_differences(&old.rivers, &self.rivers, Stretch::bounds);
        stale.add_differences(&old.decks, &self.decks, Deck::bounds);
    }

    pub(super) fn flood(&self, cells: &mut Grid<TerrainCell>, land: &Land) {
        let area = cells.area();
        for lake in &self.lakes {
            let beach = lake.shore.grown(BEACH);
            cells.update(lake.shore.bounds(), |at, cell| {
                if cell.class == Class::Mountain {
                    return;
                }
                cell.in_water.unite(lake.shore.inset(at.centre()));
                if lake.shore.contains(at.centre()) {
                    cell.class = Class::Water;
                    cell.height = lake.bed();
                } else if beach.contains(at.centre()) {
                    cell.height = cell.height.min(lake.bed());
                }
            });
        }
        let mut banks = None;
        for river in self.rivers.iter().filter(|river| river.bounds().overlaps(area)) {
            river.cut(cells, land, banks.get_or_insert_with(|| Grid::filled(area, Bank { pull: 0.0, bed: 0.0 })));
        }
        if let Some(mut banks) = banks {
            // A river that comes down a heightmap would tilt the lake that it runs into.
            for lake in self.lakes.iter().filter(|_| land.has_bedrock()) {
                banks.update(lake.shore.bounds(), |at, bank| bank.pull *= f32::from(!lake.shore.contains(at.centre())));
            }
            cells.combine(&banks, |_, cell, bank| cell.height = cell.height * (1.0 - bank.pull) + bank.bed * bank.pull);
        }
        for river in &self.rivers {
            ford::lay_whole(river, |at| river.bed_beside(at, land) + DEPTH, cells);
        }
        for ford in self.fords.iter().flatten().filter(|ford| ford.bounds().overlaps(area)) {
            ford.lay(&self.rivers, |at| ford.host.bed_beside(at, land) + DEPTH, cells);
        }
        for deck in &self.decks {
            deck.cells.draw(cells, |cell, ()| cell.class = Class::Bridge);
            for row in deck.axis.rows_within(1.5 * (deck.half_width + 1.0), area.intersection(deck.bounds())) {
                cells.update(row, |at, cell| cell.in_way.unite(deck.inset(at.centre())));
            }
        }
    }
}

/// For each line, the lowest level at any end of the lines that hang together with it.
fn shared_levels(lines: &[Segment], level_at: impl Fn(Point) -> f32) -> Vec<f32> {
    let mut joined = UnionFind::<usize>::new(lines.len());
    let mut first_at = HashMap::new();
    for (index, line) in lines.iter().enumerate() {
        for end in [line.start, line.end] {
            joined.union(index, *first_at.entry((end * 100.0).cell()).or_insert(index));
        }
    }
    let systems = joined.into_labeling();
    let mut lowest = vec![f32::MAX; lines.len()];
    for (line, &system) in lines.iter().zip(&systems) {
        lowest[system] = lowest[system].min(level_at(line.start)).min(level_at(line.end));
    }
    systems.iter().map(|&system| lowest[system]).collect()
}
