//! How entrances become gates. All in 32 bits, as in the game: exact ties are common here.

use super::RaisedBody;
use crate::grid::{Cell, Coordinates, MapGrid, OnMap, Point};
use crate::terrain::Entrance;

/// Entrance points within this many cells of a group's mean join it.
pub(super) const JOINS_WITHIN: f32 = 5.0;

/// Where one ramp meets the hill.
#[derive(Clone, Debug)]
pub struct Gate {
    pub cell: Cell,
    /// How far its points lie from it, which widens the lane.
    pub spread: f64,
    /// The entrances that gave it a point; none if the game invented it.
    pub entrances: Vec<usize>,
}

struct GateGroup {
    mean: [f32; 2],
    count: f32,
    spread: f32,
    entrances: Vec<usize>,
}

pub fn of(entrances: &[Entrance], body: &RaisedBody, grid: MapGrid) -> Vec<Gate> {
    let mut groups: Vec<GateGroup> = Vec::new();
    let mut add = |point: Point, entrance: usize| {
        let point = [point.x as f32, point.y as f32];
        match groups.iter_mut().find(|group| squared_distance(group.mean, point) <= JOINS_WITHIN * JOINS_WITHIN) {
            Some(group) => group.join(point, entrance),
            None => groups.push(GateGroup { mean: point, count: 1.0, spread: 0.0, entrances: vec![entrance] }),
        }
    };
    for entrance in entrances {
        for point in points(entrance, grid) {
            add(grid.as_the_game_reads(point), entrance.index);
        }
    }
    if groups.is_empty() {
        let cell = body.fallback_entrance().cell();
        return Vec::from_iter(grid.area().contains(cell).then_some(Gate { cell, spread: 0.0, entrances: Vec::new() }));
    }
    let gate = |GateGroup { mean: [x, z], spread, entrances, .. }| Gate {
        cell: Point::new(x.into(), z.into()).cell(),
        spread: spread.into(),
        entrances,
    };
    groups.into_iter().map(gate).filter(|gate| grid.area().contains(gate.cell)).collect()
}

impl GateGroup {
    fn join(&mut self, point: [f32; 2], entrance: usize) {
        self.count += 1.0;
        let moved = [0, 1].map(|axis| self.mean[axis] + (point[axis] - self.mean[axis]) * (1.0 / self.count));
        self.spread =
            (self.spread + squared_distance(self.mean, moved).sqrt()).max(squared_distance(point, moved).sqrt());
        self.mean = moved;
        if self.entrances.last() != Some(&entrance) {
            self.entrances.push(entrance);
        }
    }
}

fn squared_distance(one: [f32; 2], other: [f32; 2]) -> f32 {
    (one[0] - other[0]).powi(2) + (one[1] - other[1]).powi(2)
}

/// The points that an entrance stands for, in the file's coordinates, by x and then z.
fn points(entrance: &Entrance, grid: MapGrid) -> Vec<Point> {
    let Entrance { written: centre, written_radius: radius, .. } = *entrance;
    if radius <= 0.0 {
        return vec![centre];
    }
    let (origin, pitch) = match grid.coordinates {
        Coordinates::Cells => (centre.map(f64::round), 1.0),
        Coordinates::World => (centre, (grid.tile / 2.0).max(0.5)),
    };
    let reach = (radius / pitch).ceil() as i32 + 1;
    let square =
        (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |z| origin + Cell::new(x, z).centre() * pitch));
    square.filter(|point| point.distance(centre) <= radius + 1e-9).collect()
}
