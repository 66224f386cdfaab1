//! `route`, beside the `pathfinding` crate's A* over a table of the same steps that is ready beforehand.

use std::path::Path;

use hillwright::{Battlefield, Cell, Direction, Movement};
use hillwright_engine::grid::Rect;

use crate::measure;

/// The crate needs costs that are whole numbers.
const UNIT: f64 = 1e9;

struct Peer {
    area: Rect,
    steps: Vec<Vec<(u32, u64)>>,
    /// The cheapest straight and diagonal steps.
    least: [u64; 2],
}

impl Peer {
    fn new(movement: &Movement, area: Rect) -> Self {
        let mut least = [u64::MAX; 2];
        let mut step = |cell: Cell, way: Direction| {
            let cost = (movement.step(cell, cell.step(way)).ok()? * UNIT).round() as u64;
            least[usize::from(way.is_diagonal())] = cost.min(least[usize::from(way.is_diagonal())]);
            Some((area.index_of(cell.step(way))? as u32, cost))
        };
        let steps =
            area.cells().map(|cell| Direction::ALL.into_iter().filter_map(|way| step(cell, way)).collect()).collect();
        Self { area, steps, least }
    }

    fn cost(&self, from: Cell, to: Cell) -> f64 {
        let [start, goal] = [from, to].map(|cell| self.area.index_of(cell).unwrap() as u32);
        let width = self.area.width() as u32;
        let estimate = |&index: &u32| {
            let [across, along] =
                [(index % width).abs_diff(to.x as u32), (index / width).abs_diff(to.z as u32)].map(u64::from);
            across.min(along) * self.least[1] + across.abs_diff(along) * self.least[0]
        };
        let steps = |&index: &u32| self.steps[index as usize].iter().copied();
        pathfinding::prelude::astar(&start, steps, estimate, |&index| index == goal).unwrap().1 as f64 / UNIT
    }
}

pub fn run(path: &Path) {
    let field = Battlefield::open(path).unwrap();
    let area = Rect::sized(field.size().0, field.size().1);
    let mut random = fastrand::Rng::new();
    for profile in ["light", "vehicle"] {
        let movement = field.movement(profile).unwrap();
        let peer = Peer::new(&movement, area);
        for (reach, count) in [(20, 4000), (100, 600), (700, 100)] {
            let mut within = |area: Rect| Cell::new(random.i32(area.columns()), random.i32(area.rows()));
            let pairs = std::iter::repeat_with(|| {
                let from = within(area);
                (from, within(Rect::of(from).grown(reach).intersection(area)))
            });
            let is_joined = |&(from, to): &(Cell, Cell)| {
                movement.islands.of(from).is_some_and(|own| Some(own) == movement.islands.of(to))
            };
            let pairs: Vec<_> = pairs.filter(is_joined).take(count).collect();
            let time = |cost: &dyn Fn(Cell, Cell) -> f64| {
                let mut costs = Vec::new();
                let mut times: Vec<f64> =
                    pairs.iter().map(|&(from, to)| 1000.0 * measure::once(|| costs.push(cost(from, to)))).collect();
                times.sort_by(f64::total_cmp);
                (costs, times.iter().sum::<f64>() / count as f64, times[count / 2])
            };
            let (costs, mean, median) = time(&|from, to| movement.route(from, to).unwrap().cost);
            let (peer_costs, peer_mean, peer_median) = time(&|from, to| peer.cost(from, to));
            assert!(costs.iter().zip(peer_costs).all(|(own, other)| (own - other).abs() < 1e-5));
            println!(
                "  {:46} mean {mean:8.1} µs, {:.1} times as fast   median {median:8.1} µs, {:.1} times",
                format!("{profile}, ends up to {reach} cells apart"),
                peer_mean / mean,
                peer_median / median
            );
        }
    }
}
