//! Fords, which make a river's margin walkable. They do not open a strip of channel that lies outside it.

use super::curves::smooth;
use super::river::Stretch;
use super::{Class, Ford, TerrainCell};
use crate::grid::{Cell, Grid, OnMap, Point, Rect};

/// A ford, on the stretch of river that the game gives it to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shallows {
    pub centre: Point,
    /// In cells: along the river, and across it.
    pub half_size: Point,
    pub host: Stretch,
    depth: f64,
}

impl Shallows {
    /// `None` if the ford is in no river's margin, so that the game skips it.
    pub(super) fn fit(ford: &Ford, rivers: &[Stretch]) -> Option<Self> {
        let from_middle = |river: &&Stretch| river.water_beside(ford.centre).0.distance(ford.centre);
        let holding = rivers.iter().filter(|river| river.is_in_margin(ford.centre));
        let host = *holding.min_by(|a, b| from_middle(a).total_cmp(&from_middle(b)))?;
        let half_size = Point::new(ford.length / 2.0, 0.81 * host.width + 2.1) / host.grid.tile;
        Some(Self { centre: ford.centre, half_size, host, depth: ford.depth })
    }

    pub fn bounds(&self) -> Rect {
        Rect::around([self.centre], self.half_size.length())
    }

    /// How far a cell is from the centre: along the river, and across it.
    pub fn offset(&self, cell: Cell) -> Point {
        (cell.centre() - self.centre).rotate_back(self.host.line.direction())
    }

    /// Whether a cell is in its box. Those of them that are in a river's margin are the ford.
    pub fn spans(&self, cell: Cell) -> bool {
        self.offset(cell).abs().cmple(self.half_size).all()
    }

    pub(super) fn lay(&self, rivers: &[Stretch], level: impl Fn(Point) -> f32, cells: &mut Grid<TerrainCell>) {
        for river in rivers.iter().filter(|river| river.line.bounds(river.widest_margin()).overlaps(self.bounds())) {
            cells.update(self.bounds(), |at, cell| {
                if self.spans(at) {
                    wade(river, at, cell, level(at.centre()), self.depth);
                }
            });
        }
    }
}

pub(super) fn lay_whole(river: &Stretch, level: impl Fn(Point) -> f32, cells: &mut Grid<TerrainCell>) {
    let Some(depth) = river.ford_depth else { return };
    for row in river.line.rows_within(river.widest_margin(), cells.area()) {
        cells.update(row, |at, cell| wade(river, at, cell, level(at.centre()), depth));
    }
}

fn wade(river: &Stretch, at: Cell, cell: &mut TerrainCell, level: f32, depth: f64) {
    if cell.class == Class::Mountain || !river.is_in_margin(at.centre()) {
        return;
    }
    cell.class = Class::Ford;
    let (middle, half_width) = river.water_beside(at.centre());
    let from_edge = half_width - (at.centre() - middle).dot(river.line.direction().perp()).abs() * river.grid.tile;
    if from_edge > 0.0 {
        let dip = depth * smooth(from_edge / (0.45 * half_width).clamp(0.8, 3.0));
        cell.height = cell.height.min(level - dip as f32);
    }
}
