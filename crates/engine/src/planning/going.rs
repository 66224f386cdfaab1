//! What each cell costs a road, and the cheapest line over them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use pathfinding::prelude::astar;

use crate::grid::{Cell, CellSet, Direction, Directions, Grid, OnMap, Point, Rect, Segment, Spans, distances};
use crate::landscape::Landscape;
use crate::map::BlockKind;
use crate::movement::Obstacle;
use crate::planning::Hindrance;
use crate::terrain::Class;

/// In cells from an obstacle: half a road's width, and a verge.
const VERGE: f32 = 3.0;

/// What a road finds on a cell, from the best to the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Going {
    #[default]
    Easy,
    /// A wood, or a hill's ramps and crown.
    Rough,
    Deck,
    /// Close to an obstacle.
    Tight,
    Gate,
    /// A prop, or the margin of a building.
    Cluttered,
    /// These two take a new bridge or gate.
    River,
    Wall,
    Closed,
}

impl Going {
    /// A new bridge or gate costs about as much as a detour of a hundred cells.
    fn cost(self) -> f64 {
        match self {
            Self::Easy | Self::Deck | Self::Gate => 1.0,
            Self::Rough => 1.4,
            Self::Tight => 2.5,
            Self::Cluttered => 6.0,
            Self::River => 14.0,
            Self::Wall => 32.0,
            Self::Closed => f64::INFINITY,
        }
    }
}

/// From where to where, and whether a new bridge or gate may be laid.
type Question = (Cell, Cell, bool);

pub(super) struct GoingMap {
    cells: Grid<Going>,
    /// The parts of the map that nothing joins, numbered, so that a search for what cannot be reached need not be made.
    parts: Spans<usize>,
    /// A road that is being clicked out asks for its earlier legs at every move of the pointer.
    searched: Mutex<HashMap<Question, Option<Arc<[Cell]>>>>,
}

impl GoingMap {
    pub fn of(landscape: &Landscape) -> Self {
        let mut cells = Grid::from_rows(landscape.area(), |first, row| {
            (0..).zip(row).for_each(|(east, going)| *going = going_at(landscape, first.offset(east, 0)));
        });
        let room = distances(&cells, |&going| going >= Going::River);
        cells.combine(&room, |_, going, &room| {
            if room < VERGE && *going < Going::Deck {
                *going = Going::Tight;
            }
        });
        for gate in &landscape.obstacles.gates {
            gate.slot.draw(&mut cells, |going, ()| *going = Going::Gate.max(*going));
        }
        let parts: Vec<CellSet> = CellSet::of_grid(&cells, |&going| going != Going::Closed).pieces().collect();
        let parts = parts
            .iter()
            .enumerate()
            .flat_map(|(number, part)| part.iter().map(move |span| span.with(number)))
            .collect();
        Self { cells, parts, searched: Mutex::default() }
    }

    fn at(&self, cell: Cell) -> Going {
        self.cells.get(cell).copied().unwrap_or(Going::Closed)
    }

    /// For a cell that a road passes only straight across.
    pub fn passage_kind(&self, cell: Cell) -> Option<Going> {
        Some(self.at(cell)).filter(|going| matches!(going, Going::Deck | Going::Gate | Going::River | Going::Wall))
    }

    /// The cell near `end` at which a road can end, on the side `towards` its other end.
    pub fn ashore(&self, end: Point, towards: Point) -> Option<Cell> {
        /// In cells.
        const FARTHEST: i32 = 80;
        let own = self.cells.area().nearest(end.cell());
        let is_dry = |cell: &Cell| self.at(*cell) < Going::River;
        let nearest = (0..=FARTHEST).find(|&reach| own.ring(reach).any(|cell| is_dry(&cell)))?;
        let detour = |cell: &Cell| 1.5 * cell.centre().distance(end) + cell.centre().distance(towards);
        Rect::of(own).grown(2 * nearest).cells().filter(is_dry).min_by(|a, b| detour(a).total_cmp(&detour(b)))
    }

    pub fn search(&self, from: Cell, to: Cell, may_cross: bool) -> Option<Arc<[Cell]>> {
        const MOST_REMEMBERED: usize = 1000;
        let searched = || self.searched.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = searched().get(&(from, to, may_cross)) {
            return known.clone();
        }
        let is_joined = self.parts.get(from).is_some_and(|part| self.parts.get(to) == Some(part));
        let found = is_joined.then(|| self.cheapest(from, to, may_cross)).flatten().map(Arc::from);
        let mut searched = searched();
        if searched.len() >= MOST_REMEMBERED {
            searched.clear();
        }
        searched.insert((from, to, may_cross), found.clone());
        found
    }

    fn cheapest(&self, from: Cell, to: Cell, may_cross: bool) -> Option<Vec<Cell>> {
        const HUNDREDTHS: f64 = 100.0;
        /// Overrating what is left makes the search much quicker, for a way that is at most this much dearer.
        const HASTE: f64 = 1.15;
        let worst = if may_cross { Going::Wall } else { Going::Cluttered };
        let steps = |&cell: &Cell| {
            let open = Directions::matching(|way| self.at(cell.step(way)) <= worst);
            let step = move |way: Direction| {
                (cell.step(way), (HUNDREDTHS * way.length() * self.at(cell.step(way)).cost()) as u64)
            };
            (open - (!open).diagonals_beside()).each().map(step)
        };
        let left = |cell: &Cell| {
            let run = (cell.centre() - to.centre()).abs();
            (HUNDREDTHS * HASTE * (run.max_element() + (std::f64::consts::SQRT_2 - 1.0) * run.min_element())) as u64
        };
        astar(&from, steps, left, |&cell| cell == to).map(|(cells, _)| cells)
    }

    /// The few points between two cells by which a road keeps to the cheapest way, with its sharp corners rounded.
    pub fn bends(&self, from: Cell, to: Cell) -> Vec<Point> {
        let Some(cells) = self.search(from, to, false) else { return Vec::new() };
        let mut corners = vec![from];
        let mut here = 0;
        while here + 1 < cells.len() {
            here = self.farthest_in_line(&cells, here);
            corners.push(cells[here]);
        }
        let rounded = |corner: &[Cell]| self.rounded([corner[0], corner[1], corner[2]].map(Cell::centre));
        corners.windows(3).flat_map(rounded).collect()
    }

    /// The last of `cells` to which the straight line from the one at `start` is no worse than their own way.
    fn farthest_in_line(&self, cells: &[Cell], start: usize) -> usize {
        /// A line that fails to so many cells in a row will not hold again.
        const PATIENCE: usize = 24;
        let mut farthest = start + 1;
        let mut worst = self.at(cells[start]);
        let mut cost = 0.0;
        for end in start + 1..cells.len() {
            worst = worst.max(self.at(cells[end]));
            cost += cells[end].centre().distance(cells[end - 1].centre()) * self.at(cells[end]).cost();
            if self.line_cost(cells[start], cells[end], worst).is_some_and(|line| line <= cost + 2.0) {
                farthest = end;
            } else if end > farthest + PATIENCE {
                break;
            }
        }
        farthest
    }

    /// `None` if the line meets something worse than `worst`.
    fn line_cost(&self, from: Cell, to: Cell, worst: Going) -> Option<f64> {
        let mut steps = 0.0;
        let mut sum = 0.0;
        for going in from.line_to(to).skip(1).map(|cell| self.at(cell)) {
            (going <= worst).then_some(())?;
            steps += 1.0;
            sum += going.cost();
        }
        Some(sum / f64::max(steps, 1.0) * from.centre().distance(to.centre()))
    }

    /// The middle one of three points, or two in its place that cut its corner.
    fn rounded(&self, [before, corner, after]: [Point; 3]) -> Vec<Point> {
        /// The cosine of a turn that is left as it is, and in cells the most that is cut from each arm.
        const GENTLE: f64 = 0.87;
        const DEEPEST: f64 = 8.0;
        let [back, on] = [before, after].map(|end| end - corner);
        let depth = (back.length().min(on.length()) / 3.0).min(DEEPEST);
        let cut = |depth: f64| [back, on].map(|arm| (corner + arm.normalize_or_zero() * depth).round());
        let is_clear = |&[one, other]: &[Point; 2]| {
            Segment::along(&[before, one, other, after])
                .all(|line| self.line_cost(line.start.cell(), line.end.cell(), Going::Tight).is_some())
        };
        let is_sharp = -back.normalize_or_zero().dot(on.normalize_or_zero()) < GENTLE;
        let depths = [depth, depth / 2.0].into_iter().filter(|&depth| is_sharp && depth >= 2.0);
        depths.map(cut).find(is_clear).map_or(vec![corner], Vec::from)
    }
}

fn going_at(landscape: &Landscape, cell: Cell) -> Going {
    let water = &landscape.terrain.water;
    let is_river = || {
        let at = cell.centre();
        !water.is_in_lake(at, 1.0) && water.rivers.iter().any(|river| river.line.distance(at) <= river.widest_margin())
    };
    match (Hindrance::at(landscape, cell), landscape.obstacles.blocked.get(cell).map(|blocker| blocker.kind)) {
        (Some(Hindrance::Terrain(Obstacle::Water)), None) if is_river() => Going::River,
        // A gate with no owner never opens.
        (Some(Hindrance::Wall), _)
            if landscape.obstacles.blocked.get(cell).is_some_and(|wall| wall.owner.is_some()) =>
        {
            Going::Wall
        }
        (Some(_), _) | (_, Some(BlockKind::Gate)) => Going::Closed,
        (None, Some(_)) => Going::Cluttered,
        (None, None) => match landscape.terrain.cells[cell].class {
            Class::Bridge => Going::Deck,
            Class::Wood | Class::Ramp | Class::Crown | Class::Ford => Going::Rough,
            _ => Going::Easy,
        },
    }
}
