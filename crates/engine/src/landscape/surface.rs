//! The surface that units stand on: its heights, slopes and cliffs.

use super::SlopeBand;
use crate::grid::{Around, Direction, Directions, Grid, Layer, OnMap, Point, Rect};
use crate::ground::{Grade, Ground, Surfacing};
use crate::map::Map;
use crate::terrain::{Deck, Terrain, TerrainCell};

/// A step climbs when it gains more than this many tile sizes.
const LEAST_CLIMB: f32 = 0.001;

/// What a unit that stands on a cell finds there, whatever its profile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfaceCell {
    /// The standing height, in world units.
    pub height: f32,
    /// The slope in whole degrees, rounded down.
    pub degrees: u8,
    /// The steps that a change of level forbids. Those to a side are cliffs.
    pub level_blocked: Directions,
    /// The neighbours that stand higher.
    pub uphill: Directions,
    /// Unless the game has reopened the cell. It is here so that a search finds all that it needs in one place.
    pub(crate) surfacing: Surfacing,
}

impl SurfaceCell {
    pub(super) const LEVEL: Self = Self {
        height: 0.0,
        degrees: 0,
        level_blocked: Directions::empty(),
        uphill: Directions::empty(),
        surfacing: Surfacing::Ground,
    };

    #[inline]
    pub fn band(self) -> SlopeBand {
        SlopeBand::of_degrees(self.degrees)
    }

    #[inline]
    pub fn cliffs(self) -> Directions {
        self.level_blocked & Directions::SIDES
    }
}

/// A deck, with the terrain's height at its two ends.
#[derive(Clone, PartialEq)]
pub struct Walkway {
    pub deck: Deck,
    ends: [f32; 2],
}

impl Walkway {
    pub fn over(deck: &Deck, terrain: &Layer<TerrainCell>) -> Self {
        Self {
            ends: [deck.axis.start, deck.axis.end].map(|end| terrain.nearest(end.cell()).height),
            deck: deck.clone(),
        }
    }

    #[inline]
    pub fn height_at(&self, point: Point) -> f32 {
        let [start, end] = self.ends;
        start + (end - start) * self.deck.share_at(point) as f32
    }

    pub fn bounds(&self) -> Rect {
        self.deck.cells.bounds()
    }
}

#[derive(Clone, Copy, PartialEq)]
struct SlopeSample {
    height: f32,
    grade: Grade,
    passability: Passability,
}

/// A slope is measured only among cells that are alike in this, so that a rim does not steepen the ramp beside it.
#[derive(Clone, Copy, PartialEq)]
enum Passability {
    OffMap,
    Open,
    Blocked,
}

pub fn surface(area: Rect, map: &Map, terrain: &Terrain, ground: &Ground, walkways: &[Walkway]) -> Grid<SurfaceCell> {
    let tile = map.grid.tile as f32;
    let off_map = SlopeSample { height: f32::MIN, grade: Grade::default(), passability: Passability::OffMap };
    let mut samples = terrain.cells.cut(area.grown(1), off_map, |cell| SlopeSample {
        height: cell.height,
        grade: Grade::default(),
        passability: if cell.class.is_walkable() { Passability::Open } else { Passability::Blocked },
    });
    for walkway in walkways {
        for cell in walkway.deck.cells.within(samples.area()).cells() {
            samples[cell].height = walkway.height_at(cell.centre());
        }
    }
    let is_unpainted = !ground.hexagrams.has_any_in(samples.area().rows());
    if !is_unpainted {
        ground.cells.read_into(&mut samples, |sample, cell| {
            sample.grade = cell.grade;
            sample.height += ground.rise(cell, map);
        });
    }
    let mut surface = samples.map_around(|_, around| {
        let height = around.centre().height;
        // Most of a map is level, and needs none of what follows.
        if is_unpainted && Directions::matching(|way| around.towards(way).height != height).is_empty() {
            return SurfaceCell { height, ..SurfaceCell::LEVEL };
        }
        let level_blocked = if is_unpainted { Directions::empty() } else { level_blocked(around) };
        SurfaceCell {
            height,
            degrees: degrees(around, level_blocked, tile),
            level_blocked,
            uphill: Directions::matching(|way| around.towards(way).height - height > LEAST_CLIMB * tile),
            ..SurfaceCell::LEVEL
        }
    });
    for z in area.rows() {
        let beneath = terrain.cells.row(z).iter().zip(ground.cells.row(z)).skip(area.west as usize);
        for (cell, (&terrain, &ground)) in surface.stretch_mut(z, area.columns()).iter_mut().zip(beneath) {
            cell.surfacing = super::surfacing(terrain, ground);
        }
    }
    surface
}

#[inline]
fn level_blocked(around: Around<SlopeSample>) -> Directions {
    let own = around.centre().grade;
    let level_with = |way: Direction| matches!(own, Grade::Flat(_)) && around.towards(way).grade == own;
    if Directions::matching(level_with) == Directions::all() {
        return Directions::empty();
    }
    Directions::matching(|way| match around.towards(way) {
        SlopeSample { passability: Passability::OffMap, .. } => false,
        _ if way.is_diagonal() => ![way.turned(7), way, way.turned(1)].into_iter().all(level_with),
        beside => !own.meets(way, beside.grade),
    })
}

#[inline]
fn degrees(around: Around<SlopeSample>, cliffs: Directions, tile: f32) -> u8 {
    let own = around.centre();
    let gradient = |way: Direction| {
        let height = |way| {
            Some(around.towards(way))
                .filter(|beside| beside.passability == own.passability && !cliffs.has(way))
                .map(|beside| beside.height)
        };
        match (height(way.opposite()), height(way)) {
            (Some(behind), Some(ahead)) => (ahead - behind) / 2.0,
            (behind, ahead) => ahead.unwrap_or(own.height) - behind.unwrap_or(own.height),
        }
    };
    let steepness = gradient(Direction::East).powi(2) + gradient(Direction::South).powi(2);
    // Below one degree, the costly arc tangent is not needed.
    if steepness < (0.017 * tile).powi(2) { 0 } else { (steepness.sqrt() / tile).atan().to_degrees() as u8 }
}
