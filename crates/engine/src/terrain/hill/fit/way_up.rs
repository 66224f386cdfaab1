//! Measures a way up a hill, and finds the further gates that make it as wide again on a mask.

use rayon::prelude::*;

use super::{Comparison, lanes};
use crate::grid::{Cell, CellSet, Grid, MapGrid, OnMap, Point, Rect};
use crate::terrain::hill::gates::JOINS_WITHIN;
use crate::terrain::hill::{Gate, RaisedBody, RaisedHill, Ramp, Zone};

const MOST_SECTIONS: usize = 16;
const MOST_SITES: usize = 500;
/// How far from the rim a further gate may stand, in cells.
const FARTHEST_FROM_RIM: i32 = 14;
/// What being in the wrong place counts for, beside being of the wrong width.
const PLACE_WEIGHT: f64 = 0.3;
/// The cells of width that a further gate must be worth, so that the file is not filled with ones that hardly help.
const COST_OF_GATE: f64 = 0.05;
/// And what it must be worth for each cell of its lane that sprawls over ground beyond the old one.
const COST_OF_SPRAWL: f64 = 0.008;

/// Where lanes that touch cross the rim.
pub struct WayUp {
    /// Its lanes, on the rim and near it.
    near_rim: CellSet,
    /// All that the hill and its lanes cover.
    covered: CellSet,
    sections: Vec<Section>,
    /// For each cell, the samples that fall on it: a section, and their bits.
    samples: Grid<Vec<(usize, u64)>>,
}

/// A line across the way, sampled at 64 places.
struct Section {
    /// Cells between two samples.
    pitch: f64,
    /// The samples that lie on the hill's own lanes.
    old: u64,
    /// The longest unbroken stretch of them.
    old_width: u32,
}

/// For each section, the samples that some lanes cover.
type SampleBits = [u64; MOST_SECTIONS];

fn union(one: SampleBits, other: &SampleBits) -> SampleBits {
    std::array::from_fn(|index| one[index] | other[index])
}

fn longest_run(mut bits: u64) -> u32 {
    let mut longest = 0;
    while bits != 0 {
        bits >>= bits.trailing_zeros();
        longest = longest.max(bits.trailing_ones());
        bits = bits.unbounded_shr(bits.trailing_ones());
    }
    longest
}

struct Candidate {
    ramp: Ramp,
    cover: SampleBits,
    /// In the unit of the mismatch.
    cost: f64,
}

impl Candidate {
    fn distance(&self, other: &Self) -> f64 {
        self.ramp.gate.cell.centre().distance(other.ramp.gate.cell.centre())
    }
}

impl WayUp {
    pub fn all(hill: &RaisedHill) -> Vec<Self> {
        let lanes = lanes(&hill.ramps);
        let is_rim = |cell: &Cell| hill.body.cells.get(*cell).is_some_and(|cell| cell.zone == Zone::Slope);
        let on_rim: CellSet = lanes.cells().filter(is_rim).collect();
        on_rim.pieces().filter_map(|crossing| Self::new(hill, &lanes, &crossing)).collect()
    }

    fn new(hill: &RaisedHill, lanes: &CellSet, crossing: &CellSet) -> Option<Self> {
        let mut stations: Vec<(Point, Point)> = Vec::new();
        for axis in hill.ramps.iter().filter_map(Ramp::axis) {
            let along = (0..=axis.length() as u32).map(|step| axis.start + axis.direction() * f64::from(step));
            stations.extend(along.filter(|at| crossing.contains(at.cell())).map(|at| (at, axis.direction().perp())));
        }
        let stride = Some(stations.len().div_ceil(MOST_SECTIONS)).filter(|&stride| stride > 0)?;
        let lines: Vec<_> = stations.into_iter().step_by(stride).map(|(at, across)| line(lanes, at, across)).collect();

        let area = Rect::around(lines.iter().flat_map(|(_, points)| [points[0], points[63]]), 1.0);
        let mut samples = Grid::filled(area, Vec::new());
        let mut sections = Vec::new();
        for (section, (pitch, points)) in lines.into_iter().enumerate() {
            let mut old = 0;
            for (bit, point) in points.into_iter().enumerate() {
                samples[point.cell()].push((section, 1 << bit));
                old |= u64::from(lanes.contains(point.cell())) << bit;
            }
            sections.push(Section { pitch, old, old_width: longest_run(old).max(1) });
        }
        let near_rim = lanes.within(crossing.bounds().grown(FARTHEST_FROM_RIM));
        Some(Self { near_rim, covered: lanes.painted(&hill.body.footprint), sections, samples })
    }

    fn cover(&self, lanes: &CellSet) -> SampleBits {
        let mut cover = SampleBits::default();
        for span in lanes.iter() {
            for &(section, bit) in self.samples.stretch(span.z, span.columns()).iter().flatten() {
                cover[section] |= bit;
            }
        }
        cover
    }

    /// Its mean unbroken width, on the hill and with these ramps.
    pub fn widths(&self, ramps: &[Ramp]) -> Comparison {
        let mean = |cover: SampleBits| {
            let widths =
                self.sections.iter().zip(cover).map(|(section, bits)| f64::from(longest_run(bits)) * section.pitch);
            widths.sum::<f64>() / self.sections.len() as f64
        };
        let old = std::array::from_fn(|index| self.sections.get(index).map_or(0, |section| section.old));
        Comparison { before: mean(old), after: mean(self.cover(&lanes(ramps))) }
    }

    /// 0 for lanes just like the old ones.
    fn mismatch(&self, cover: &SampleBits) -> f64 {
        let of_section = |(section, &bits): (&Section, &u64)| {
            let old_width = f64::from(section.old_width);
            let misplaced = f64::from((bits ^ section.old).count_ones()) / old_width;
            (f64::from(longest_run(bits)) / old_width - 1.0).abs() + PLACE_WEIGHT * misplaced
        };
        self.sections.iter().zip(cover).map(of_section).sum::<f64>() / self.sections.len() as f64
    }

    /// Gates within five cells of one another merge, while a lane may be only three wide, so they have to be staggered.
    /// They are chosen greedily, and then each patch of them is tried again in another way.
    pub fn further_ramps(&self, ramps: &[Ramp], mask: &RaisedBody, grid: MapGrid) -> Vec<Ramp> {
        const ROUNDS: [f64; 4] = [6.5, 0.0, 9.0, 6.5];
        let candidates = self.candidates(ramps, mask, grid);
        let fixed = self.cover(&lanes(ramps));
        let (mut cost, mut chosen) = self.completed(fixed, Vec::new(), &candidates, None);
        for radius in ROUNDS {
            for centre in chosen.clone() {
                let mut kept = chosen.clone();
                kept.retain(|other| other.distance(centre) > radius);
                let (new_cost, new) = self.completed(fixed, kept, &candidates, Some(centre));
                if new_cost < cost {
                    cost = new_cost;
                    chosen = new;
                }
            }
        }
        // Each ramp reshapes the ground beside it, so the long ones come last and smooth over the steep ones.
        let length = |own: &Candidate| own.ramp.axis().map_or(0.0, |axis| axis.length());
        chosen.sort_by(|a, b| length(a).total_cmp(&length(b)));
        chosen.into_iter().map(|own| own.ramp.for_gate(own.ramp.gate.clone())).collect()
    }

    fn candidates(&self, ramps: &[Ramp], mask: &RaisedBody, grid: MapGrid) -> Vec<Candidate> {
        // A gate's group has its mean up to half a cell from it on each axis.
        let clearance = f64::from(JOINS_WITHIN) + std::f64::consts::FRAC_1_SQRT_2;
        let taken: CellSet = ramps.iter().map(|ramp| CellSet::disc(ramp.gate.cell.centre(), clearance)).collect();
        let sites: Vec<Cell> =
            self.near_rim.grown().within(grid.area()).erased(&taken).erased(&mask.crown).cells().collect();
        let width = self.widths(&[]).before;
        let candidate = |ramp: Ramp| {
            let sprawl = ramp.lane.erased(&self.covered).count() as f64;
            Candidate { cover: self.cover(&ramp.lane), cost: (COST_OF_GATE + COST_OF_SPRAWL * sprawl) / width, ramp }
        };
        sites
            .par_iter()
            .step_by(sites.len().div_ceil(MOST_SITES).max(1))
            .map(|&cell| Ramp::new(Gate { cell, spread: 0.0, entrances: Vec::new() }, mask, grid))
            // One that stops short would be a trench in the rim.
            .filter(|ramp| ramp.lane.overlaps(&mask.crown) && !ramp.lane.erased(&mask.footprint).is_empty())
            .map(candidate)
            .collect()
    }

    /// Adds the most useful candidate for as long as one is worth its gate. Returns the cost too.
    fn completed<'a>(
        &self,
        fixed: SampleBits,
        mut chosen: Vec<&'a Candidate>,
        candidates: &'a [Candidate],
        banned: Option<&Candidate>,
    ) -> (f64, Vec<&'a Candidate>) {
        let is_apart = |one: &Candidate, other: &Candidate| one.distance(other) > f64::from(JOINS_WITHIN) + 0.01;
        let is_free = |own: &&Candidate| {
            chosen.iter().all(|other| is_apart(own, other)) && banned.is_none_or(|banned| own.distance(banned) > 1.5)
        };
        let mut free: Vec<&Candidate> = candidates.iter().filter(is_free).collect();
        let mut cover = chosen.iter().fold(fixed, |cover, own| union(cover, &own.cover));
        let cost_with = |cover: SampleBits, own: &Candidate| self.mismatch(&union(cover, &own.cover)) + own.cost;
        while let Some((least, best)) =
            free.iter().map(|&own| (cost_with(cover, own), own)).min_by(|a, b| a.0.total_cmp(&b.0))
            && least < self.mismatch(&cover)
        {
            cover = union(cover, &best.cover);
            free.retain(|own| is_apart(own, best));
            chosen.push(best);
        }
        (self.mismatch(&cover) + chosen.iter().map(|own| own.cost).sum::<f64>(), chosen)
    }
}

/// The pitch and places of the samples of a section through `at`, which reach some way past both sides of the lanes.
fn line(lanes: &CellSet, at: Point, across: Point) -> (f64, [Point; 64]) {
    const MARGIN: f64 = 10.0;
    let reach =
        |way: Point| (1..).take_while(|&step| lanes.contains((at + way * f64::from(step)).cell())).count() as f64;
    let behind = reach(across * -1.0);
    let ahead = reach(across);
    let pitch = (behind + ahead + MARGIN) / 64.0;
    let middle = at + across * ((ahead - behind) / 2.0);
    (pitch, std::array::from_fn(|sample| middle + across * (pitch * (sample as f64 - 31.5))))
}
