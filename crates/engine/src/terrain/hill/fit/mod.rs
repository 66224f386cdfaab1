//! The mask that comes closest to a hill of another shape.
//!
//! The game builds a mask by other rules. Its rim is equally wide all round, and its ramps are narrower the narrower that
//! rim's own `crown` share is, so the same cells alone would give a much larger crown and much thinner ramps.

mod way_up;

use way_up::WayUp;

use super::mask::Mask;
use super::{Proportions, RaisedBody, RaisedHill, Ramp, gates};
use crate::grid::{Cell, CellSet, MapGrid};
use crate::terrain::{Body, Shape};

/// What to write for a hill when it becomes a mask, and what will still differ.
#[derive(Clone, Debug)]
pub struct MaskFit {
    pub crown_share: f64,
    /// In world units: a width and depth for a path, which has none and would get too thin a rim without.
    pub extent: Option<f64>,
    /// Entrances to add behind the hill's own.
    pub entrances: Vec<Cell>,
    pub crown_cells: Comparison,
    /// For each way up, its mean width in cells where it crosses the rim.
    pub ramp_widths: Vec<Comparison>,
    /// Cells of the crown and ramps that become rim.
    pub closed: CellSet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub before: f64,
    pub after: f64,
}

impl Comparison {
    /// By how much it has grown, as a share of what it was.
    pub fn change(self) -> f64 {
        self.after / self.before.max(1.0) - 1.0
    }
}

impl MaskFit {
    /// For a mask of `cells`, which are the hill's outline or close to it.
    pub fn new(hill: &RaisedHill, cells: &CellSet, grid: MapGrid) -> Self {
        let old = &hill.body;
        let mut body = Body { shape: Shape::Mask, cells: cells.clone(), ..old.source.clone() };
        let extent = path_extent(old, grid);
        if extent.is_some() {
            body.footprint.width = extent;
            body.footprint.depth = extent;
            body.exact_height = true;
        }
        let crown_share = crown_share(&body, old.crown.count(), grid);
        let mask = RaisedBody::new(&Body { crown: Some(crown_share), ..body }, grid);

        // The game would invent another entrance for the mask than it did for the hill.
        let is_invented = hill.entrances.is_empty() || hill.ramps.iter().any(|ramp| ramp.gate.entrances.is_empty());
        let gates = if is_invented {
            hill.ramps.iter().map(|ramp| ramp.gate.clone()).collect()
        } else {
            gates::of(&hill.entrances, &mask, grid)
        };
        let mut ramps: Vec<Ramp> = gates.into_iter().map(|gate| Ramp::new(gate, &mask, grid)).collect();
        let written = if is_invented { 0 } else { ramps.len() };
        let ways = WayUp::all(hill);
        for way in &ways {
            let added = way.further_ramps(&ramps, &mask, grid);
            ramps.extend(added);
        }
        let open = |body: &RaisedBody, ramps: &[Ramp]| body.crown.painted(&lanes(ramps));
        let rim = mask.footprint.erased(&open(&mask, &ramps));
        Self {
            crown_share,
            extent,
            entrances: ramps[written..].iter().map(|ramp| ramp.gate.cell).collect(),
            crown_cells: Comparison { before: old.crown.count() as f64, after: mask.crown.count() as f64 },
            ramp_widths: ways.iter().map(|way| way.widths(&ramps)).collect(),
            closed: rim.erased(&rim.erased(&open(old, &hill.ramps))),
        }
    }
}

/// A thick path's thickness, if `exact_height` then keeps it as high as it is.
fn path_extent(body: &RaisedBody, grid: MapGrid) -> Option<f64> {
    let half_thickness = body.spine().filter(|_| body.source.shape == Shape::Path)?.half_thickness;
    let exact = Proportions::of(&Body { exact_height: true, ..body.source.clone() }, grid);
    (half_thickness > body.size.half_extents.min_element() && exact.height == body.size.height)
        .then_some(2.0 * half_thickness * grid.tile)
}

/// The `crown` that leaves a mask about `wanted` crown cells. Of those that come close the greatest has the widest ramps.
fn crown_share(body: &Body, wanted: usize, grid: MapGrid) -> f64 {
    let size =
        |share: f64| Proportions::of(&Body { crown: Some(share), cells: CellSet::default(), ..body.clone() }, grid);
    let shares = || (1..=90).rev().map(|hundredths| f64::from(hundredths) / 100.0);
    // The widest rim, whose distance field reaches deep enough for all the others.
    let mask = Mask::new(&body.cells, &size(0.01), grid.area());
    let cells = body.cells.within(grid.area());
    crate::memory::make_room(2 * cells.count() * size_of::<f64>());
    let mut depths: Vec<f64> = cells.cells().map(|cell| mask.depth(cell)).collect();
    depths.sort_unstable_by(f64::total_cmp);
    let miss = |&share: &f64| {
        let rim = Mask::rim(&size(share), depths.last().copied().unwrap_or_default());
        (depths.len() - depths.partition_point(|&depth| depth < rim)).abs_diff(wanted)
    };
    let close = shares().map(|share| miss(&share)).min().unwrap_or_default() + wanted / 20;
    shares().find(|share| miss(share) <= close).unwrap_or_default()
}

fn lanes(ramps: &[Ramp]) -> CellSet {
    ramps.iter().map(|ramp| ramp.lane.clone()).collect()
}
