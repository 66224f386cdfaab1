//! Cheapest ways over the whole map.

use super::Movement;
use super::buckets::Buckets;
use super::tariff::Tariff;
use crate::grid::{Cell, Direction, Directions, Grid};
use crate::interruption::checkpoint;

/// The cheapest cost from a start to every cell.
pub struct Reach(Search);

/// The cheapest way from every cell to a goal.
pub struct Flow(Search);

impl Reach {
    /// `None` if the cell cannot be reached.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.0.cost(cell)
    }

    /// Infinite where a cell cannot be reached.
    pub(crate) fn costs_in_row(&self, z: i32) -> impl Iterator<Item = f64> {
        self.0.nodes.stretch(z, self.0.nodes.area().grown(-1).columns()).iter().map(|node| node.cost() * self.0.tile)
    }

    /// The cells of the cheapest way, from its start to `end`.
    pub(crate) fn way_to(&self, end: Cell) -> Vec<Cell> {
        self.0.way_to(end)
    }
}

impl Flow {
    /// `None` if the goal cannot be reached from the cell.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.0.cost(cell)
    }

    /// The first step of the cheapest way; `None` at the goal and where there is no way.
    pub fn direction(&self, cell: Cell) -> Option<Direction> {
        self.0.way_home(cell)
    }
}

impl Movement {
    /// What it costs to get from `start` to each cell.
    pub fn reach(&self, start: Cell) -> Reach {
        Reach(Search::run::<false>(self, &[start], WHOLE_MAP))
    }

    /// From whichever of `starts` is nearest.
    pub(crate) fn reach_from(&self, starts: &[Cell]) -> Reach {
        // Many starts make so long a front that it would not stay in the cache.
        Reach(Search::run::<false>(self, starts, 256))
    }

    /// How to get from each cell to `goal`. Not the reverse of [`reach`](Self::reach): a vehicle rolls down what it
    /// cannot climb.
    pub fn flow(&self, goal: Cell) -> Flow {
        Flow(Search::run::<true>(self, &[goal], WHOLE_MAP))
    }
}

/// All that the search reads and writes of a cell, packed so that its inner loop stays in the cache.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct Node {
    /// In tile sizes, and negative once the steps from it have been tried at this cost.
    cost: f64,
    exits: Directions,
    uphill: Directions,
    tariff: Tariff,
    /// Towards the cell that the search came from.
    home: Option<Direction>,
}

impl Node {
    #[inline]
    fn cost(self) -> f64 {
        self.cost.abs()
    }

    #[inline]
    fn is_tried(self) -> bool {
        self.cost.is_sign_negative()
    }
}

impl Default for Node {
    fn default() -> Self {
        let none = Directions::empty();
        Self { cost: f64::INFINITY, exits: none, uphill: none, tariff: Tariff::default(), home: None }
    }
}

/// As the side of a block.
const WHOLE_MAP: u32 = u32::MAX;

struct Search {
    /// With a border of cells that have no exits, so that no neighbour needs a bounds check of its own.
    nodes: Grid<Node>,
    tile: f64,
}

impl Search {
    /// Dijkstra's search from `seeds`, or with `BACKWARD` towards them.
    fn run<const BACKWARD: bool>(movement: &Movement, seeds: &[Cell], block_side: u32) -> Self {
        let mut nodes = nodes(movement);
        let area = nodes.area();
        let prices = &*movement.prices;
        let strides = Direction::ALL.map(|way| (way.offset().1 * area.width() + way.offset().0) as isize);

        let cells = nodes.values_mut();
        let mut buckets = Buckets::new(area.width() as u32, block_side);
        for seed in seeds.iter().filter(|&&seed| movement.can_stand(seed)).filter_map(|&seed| area.index_of(seed)) {
            cells[seed].cost = 0.0;
            buckets.add_for_later(seed, 0.0);
        }
        let mut bucket = Vec::new();
        while buckets.take_next(&mut bucket) {
            checkpoint();
            for index in bucket.drain(..).map(|index| index as usize) {
                let here = cells[index];
                if here.is_tried() {
                    continue;
                }
                cells[index].cost = -here.cost;
                let next = |way: Direction| index.wrapping_add_signed(strides[way as usize]);
                let mut totals = [0.0; 8];
                // With no branch for each neighbour, which could not be foreseen.
                let improved = Directions::matching(|way| {
                    let there = cells[next(way)];
                    let (from, to, step) = if BACKWARD { (there, here, way.opposite()) } else { (here, there, way) };
                    totals[way as usize] = here.cost + way.length() * prices.of(to.tariff, from.uphill.has(step));
                    (totals[way as usize] < there.cost()) & from.exits.has(step)
                });
                for way in improved.each() {
                    let (total, there) = (totals[way as usize], &mut cells[next(way)]);
                    buckets.add(next(way), total, if there.is_tried() { f64::INFINITY } else { there.cost });
                    (there.cost, there.home) = (total, Some(way.opposite()));
                }
            }
        }
        Self { nodes, tile: movement.landscape.map.grid.tile }
    }

    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.nodes.get(cell).map(|node| node.cost() * self.tile).filter(|cost| cost.is_finite())
    }

    pub fn way_home(&self, cell: Cell) -> Option<Direction> {
        self.nodes.get(cell)?.home
    }

    pub fn way_to(&self, end: Cell) -> Vec<Cell> {
        let mut cells: Vec<Cell> =
            std::iter::successors(Some(end), |&cell| Some(cell.step(self.way_home(cell)?))).collect();
        cells.reverse();
        cells
    }
}

fn nodes(movement: &Movement) -> Grid<Node> {
    let landscape = &movement.landscape;
    let mut nodes = Grid::from_rows(landscape.area().grown(1), |first, row: &mut [Node]| {
        let z = first.z;
        let steps = movement.footing.row(z).iter().zip(movement.exits.row(z)).zip(landscape.surface.row(z));
        for (node, ((footing, &exits), surface_cell)) in row[1..].iter_mut().zip(steps) {
            let tariff = Tariff::new(surface_cell.surfacing, surface_cell.band());
            let exits = if footing.can_stand() { exits } else { Directions::empty() };
            *node = Node { exits, uphill: surface_cell.uphill, tariff, ..*node };
        }
    });
    for cell in landscape.obstacles.reopened.cells() {
        nodes[cell].tariff = movement.tariff(cell);
    }
    nodes
}
