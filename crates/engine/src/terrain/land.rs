//! The entries of `terrain`, laid over one another in order.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::Bedrock;
use super::curves::lerp;
use super::erosion::Wear;
use super::flat::{Ellipse, Filling};
use super::hill::RaisedHill;
use super::mountain::{Massif, Peaks, RaisedMountain};
use crate::grid::{Cell, CellSet, DirtyRegion, Grid, Layer, MapGrid, OnMap, Point, Rect};
use crate::interruption::checkpoint;
use crate::terrain::{Class, Dressing, Feature, Footprint};

/// What a cell of land is part of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Cover {
    #[default]
    Ground,
    Hill,
    Mountain,
    Water,
    Scrub,
}

/// What lets troops onto hill cover. A later hill never lowers it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    #[default]
    None,
    Open,
    Ramp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LandCell {
    /// As the game has it.
    pub height: f32,
    /// What a heightmap adds to that. Kept apart, it changes no cell's class.
    pub lift: f32,
    pub wear: Wear,
    pub cover: Cover,
    pub access: Access,
    pub farmland: bool,
}

/// What is kept of a cell once all has been laid on it, but for its lift.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(Rust, packed(2))]
pub struct SettledCell {
    pub height: f32,
    pub class: Class,
    pub dressing: Dressing,
}

impl LandCell {
    fn settled(self) -> SettledCell {
        SettledCell {
            height: self.height - self.wear.depth(),
            class: match (self.cover, self.access) {
                (Cover::Mountain, _) => Class::Mountain,
                (Cover::Water, _) => Class::Water,
                (_, Access::Ramp) => Class::Ramp,
                (Cover::Hill, Access::None) => Class::Rim,
                (Cover::Hill, Access::Open) => Class::Crown,
                (Cover::Ground | Cover::Scrub, _) => Class::Ground,
            },
            dressing: match self.cover {
                Cover::Ground if self.farmland => Dressing::Farmland,
                Cover::Scrub => Dressing::Scrub,
                _ => Dressing::None,
            },
        }
    }
}

/// One entry, ready to be laid. The costly ones are kept from one version of the map to the next.
#[derive(Clone)]
enum Stamp {
    Hill(Arc<RaisedHill>),
    Mountain(Arc<RaisedMountain>),
    Ellipse(Arc<Ellipse>),
}

impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Hill(own), Self::Hill(other)) => Arc::ptr_eq(own, other),
            (Self::Mountain(own), Self::Mountain(other)) => own.massif == other.massif,
            (Self::Ellipse(own), Self::Ellipse(other)) => own == other,
            _ => false,
        }
    }
}

impl Stamp {
    fn bounds(&self) -> Rect {
        match self {
            Self::Hill(hill) => hill.bounds,
            Self::Mountain(mountain) => mountain.cells.area(),
            Self::Ellipse(ellipse) => ellipse.bounds,
        }
    }
}

/// The entries of `terrain`, laid over one another in order, before water and woods.
#[derive(Clone)]
pub struct Land {
    stamps: Vec<Stamp>,
    /// For each stamp that is a hill, the cells that its ramps open. With them a part of it can be laid again.
    opened: Vec<Arc<CellSet>>,
    bedrock: Option<Bedrock>,
    /// Whether the cells have been laid once.
    is_laid: bool,
    pub cells: Layer<SettledCell>,
    /// Without a heightmap it takes no memory.
    pub lifts: Layer<f32>,
}

impl Land {
    pub fn bare(grid: MapGrid, bedrock: Option<Bedrock>) -> Self {
        Self {
            stamps: Vec::new(),
            opened: Vec::new(),
            is_laid: bedrock.is_none(),
            bedrock,
            cells: Layer::filled(grid.area(), SettledCell::default()),
            lifts: Layer::filled(grid.area(), 0.0),
        }
    }

    pub fn has_bedrock(&self) -> bool {
        self.bedrock.is_some()
    }

    /// Between the four nearest cells.
    #[inline]
    pub fn lift_at(&self, point: Point) -> f32 {
        if !self.has_bedrock() {
            return 0.0;
        }
        let corner = point.floor();
        let lift = |east, south| f64::from(self.lifts.nearest(corner.cell().offset(east, south)));
        let in_row = |south| lerp(lift(0, south), lift(1, south), point.x - corner.x);
        lerp(in_row(0), in_row(1), point.y - corner.y) as f32
    }

    pub fn hills(&self) -> impl Iterator<Item = &Arc<RaisedHill>> {
        self.stamps.iter().filter_map(|stamp| if let Stamp::Hill(hill) = stamp { Some(hill) } else { None })
    }

    pub fn mountains(&self) -> impl Iterator<Item = &Massif> {
        self.stamps
            .iter()
            .filter_map(|stamp| if let Stamp::Mountain(mountain) = stamp { Some(&mountain.massif) } else { None })
    }

    /// Returns where cells changed.
    pub fn update(&mut self, features: &[Feature], grid: MapGrid) -> DirtyRegion {
        let kept = EarlierStamps::new(&self.stamps);
        let peaks = Peaks::at(features.iter().filter_map(|feature| match *feature {
            Feature::Mountain(mountain) => Some(mountain.footprint.centre),
            _ => None,
        }));
        let stamps: Vec<Stamp> = features.par_iter().filter_map(|&feature| kept.stamp(feature, &peaks, grid)).collect();
        let mut stale = DirtyRegion::default();
        stale.add_differences(&self.stamps, &stamps, Stamp::bounds);
        if !std::mem::replace(&mut self.is_laid, true) {
            stale = grid.area().into();
        }

        let is_untouched = |stamp: &Stamp| !stamp.bounds().is_empty() && !stale.overlaps(stamp.bounds());
        let mut kept = self.stamps.iter().zip(&self.opened).filter(|(stamp, _)| is_untouched(stamp));
        let unknown = Arc::<CellSet>::default();
        let opened = |stamp: &Stamp| {
            is_untouched(stamp).then(|| kept.next()).flatten().map_or(&unknown, |(_, cells)| cells).clone()
        };
        self.opened = stamps.iter().map(opened).collect();
        self.stamps = stamps;

        // Whether a crown opens depends on all the ground under its hill, so one that is touched is laid whole.
        stale.extend(self.hills().map(|hill| hill.bounds).filter(|&hill| stale.overlaps(hill)).collect::<Vec<_>>());
        let patches: Vec<Patch> =
            stale.rects().collect::<Vec<_>>().into_par_iter().map(|area| self.compose(area, grid)).collect();
        let mut changed = DirtyRegion::default();
        for Patch { cells, opened } in patches {
            for (stamp, cells) in opened {
                self.opened[stamp] = cells.into();
            }
            changed.add(self.cells.paste_as(&cells, LandCell::settled));
            if self.has_bedrock() {
                changed.add(self.lifts.paste_as(&cells, |land| land.lift));
            }
        }
        changed
    }

    fn compose(&self, area: Rect, grid: MapGrid) -> Patch {
        let lift = |cell: Cell| self.bedrock.as_ref().map(|bedrock| bedrock.at(cell, grid));
        let mut cells = Grid::filled(area, LandCell::default());
        if self.has_bedrock() {
            cells.update(area, |cell, land| land.lift = lift(cell).unwrap_or(0.0));
        }
        let mut opened = Vec::new();
        for (index, stamp) in self.stamps.iter().enumerate().filter(|(_, stamp)| stamp.bounds().overlaps(area)) {
            checkpoint();
            match stamp {
                Stamp::Hill(hill) if area.covers(hill.bounds) => opened.push((index, hill.lay(&mut cells))),
                Stamp::Hill(hill) => hill.lay_part(&mut cells, &self.opened[index]),
                Stamp::Mountain(mountain) => mountain.lay(&mut cells),
                Stamp::Ellipse(ellipse) => ellipse.lay(&mut cells, lift),
            }
        }
        Patch { cells, opened }
    }
}

/// A part of the land, laid afresh.
struct Patch {
    cells: Grid<LandCell>,
    /// For each hill that lies wholly in it, by its place among the stamps.
    opened: Vec<(usize, CellSet)>,
}

/// The stamps of the version before, by the cell at their centre.
struct EarlierStamps<'a>(HashMap<Cell, Vec<&'a Stamp>>);

impl<'a> EarlierStamps<'a> {
    fn new(stamps: &'a [Stamp]) -> Self {
        let mut kept: HashMap<Cell, Vec<&Stamp>> = HashMap::new();
        for stamp in stamps {
            match stamp {
                Stamp::Hill(hill) => kept.entry(hill.body.size.centre.cell()).or_default().push(stamp),
                Stamp::Mountain(mountain) => kept.entry(mountain.massif.centre.cell()).or_default().push(stamp),
                Stamp::Ellipse(_) => {}
            }
        }
        Self(kept)
    }

    fn stamp(&self, feature: Feature, peaks: &Peaks, grid: MapGrid) -> Option<Stamp> {
        checkpoint();
        let at = |footprint: Footprint| self.0.get(&footprint.centre.cell()).into_iter().flatten().copied();
        let ellipse = |footprint, filling| Stamp::Ellipse(Arc::new(Ellipse::new(footprint, filling, grid)));
        Some(match feature {
            Feature::Hill(hill) => {
                let hills = || {
                    at(hill.body.footprint)
                        .filter_map(|stamp| if let Stamp::Hill(old) = stamp { Some(old) } else { None })
                };
                Stamp::Hill(hills().find(|old| old.is_of(hill)).cloned().unwrap_or_else(|| {
                    Arc::new(RaisedHill::new(
                        hill,
                        grid,
                        hills().find(|old| old.body.source == hill.body).map(Arc::as_ref),
                    ))
                }))
            }
            Feature::Mountain(mountain) => {
                let massif = Massif::of(mountain, peaks, grid);
                let old =
                    at(mountain.footprint).find(|stamp| matches!(stamp, Stamp::Mountain(old) if old.massif == massif));
                old.cloned().unwrap_or_else(|| Stamp::Mountain(Arc::new(RaisedMountain::new(massif, grid))))
            }
            Feature::Flat(flat) => ellipse(&flat.footprint, Filling::Flat(*flat)),
            Feature::Scrub(footprint) => ellipse(footprint, Filling::Scrub),
            Feature::Pond(footprint) => ellipse(footprint, Filling::Pond),
            Feature::Lake(_)
            | Feature::River(_)
            | Feature::Ford(_)
            | Feature::Bridge(_)
            | Feature::Road(_)
            | Feature::Wood(_) => {
                return None;
            }
        })
    }
}
