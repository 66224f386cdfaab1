//! A straight line across open ground.

use super::hub::Hub;
use crate::analysis::regions::Terraces;
use crate::grid::{Cell, Direction, Grid, OnMap, Point, Rect, Segment};
use crate::movement::Refusal;

/// A line between two cells that are closed, or off the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crossing(pub [Cell; 2]);

impl Crossing {
    pub fn segment(self) -> Segment {
        Segment { start: self.0[0].centre(), end: self.0[1].centre() }
    }

    fn steps(self) -> i32 {
        let [from, to] = self.0;
        (to.x - from.x).abs().max((to.z - from.z).abs())
    }

    /// The cell at one step along it, or both where it passes exactly between two. No mirror changes that.
    fn cells_at(self, step: i32) -> Rect {
        let exact = self.segment().at(f64::from(step) / f64::from(self.steps()));
        Rect::between((exact - 1e-6).cell(), (exact + 1e-6).cell())
    }

    /// The cells between its ends. No step leads from one side of them to the other.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (1..self.steps()).flat_map(move |step| self.cells_at(step).cells())
    }

    /// For a wide unit it counts the cells at each end that only its flanks can be on.
    pub(super) fn width(self, terraces: &Terraces) -> u32 {
        let open = (1..self.steps()).filter(|&step| self.cells_at(step).cells().any(|cell| terraces.is_open(cell)));
        let movement = terraces.movement;
        let stride = (self.segment().end - self.segment().start) / f64::from(self.steps().max(1));
        let flank = |end: Cell, outwards: Point| {
            let cells = (0..movement.clearance()).map(|step| (end.centre() + outwards * f64::from(step)).cell());
            cells
                .take_while(|&cell| !movement.can_stand(cell) && movement.why_not_stand(cell) == Refusal::TooNarrow)
                .count()
        };
        let steps = open.count() + flank(self.0[0], -stride) + flank(self.0[1], stride);
        // The shortest line joins two corners that jut from the sides of a slanted gap, and so falls short of its width.
        let jut = if steps > 2 && stride.x * stride.y != 0.0 { 0.4 } else { 0.0 };
        (steps as f64 * stride.length() + jut).round() as u32
    }

    /// The shortest line that `fits` between the same two obstacles, whose ends move no farther than `reach`.
    pub(super) fn tightened(
        self,
        reach: i32,
        hub: Hub,
        is_solid: impl Fn(Cell) -> bool,
        fits: impl Fn(Segment) -> bool,
    ) -> Self {
        let jamb = |own: Cell, other: Cell| {
            let is_jamb = |cell: Cell| {
                is_solid(cell)
                    && cell.sides().into_iter().any(|side| !is_solid(side))
                    && cell.centre().distance_squared(own.centre()) < cell.centre().distance_squared(other.centre())
            };
            let mut seen = Grid::filled(Rect::of(own).grown(reach), false);
            seen[own] = true;
            let mut cells = vec![own];
            let mut next = 0;
            while let Some(&cell) = cells.get(next) {
                let mut is_new = |cell: Cell| seen.get_mut(cell).is_some_and(|seen| !std::mem::replace(seen, true));
                cells.extend(
                    Direction::ALL.map(|way| cell.step(way)).into_iter().filter(|&cell| is_new(cell) && is_jamb(cell)),
                );
                next += 1;
            }
            cells
        };
        let [from, to] = self.0;
        let ends = jamb(to, from);
        let lines = jamb(from, to).into_iter().flat_map(|start| ends.iter().map(move |&end| Self([start, end])));
        let rank = |line: &Self| {
            let Segment { start, end } = line.segment();
            let [one, other] = [start, end].map(|end| hub.distance(end));
            (start.distance_squared(end) as u32, one.min(other), one.max(other))
        };
        lines.filter(|line| line.steps() > 1 && fits(line.segment())).chain([self]).min_by_key(rank).unwrap_or(self)
    }

    /// Its stretches from one solid cell to the next.
    pub(super) fn parts(self, is_solid: impl Fn(Cell) -> bool) -> Vec<Self> {
        let is_closed = |step: &i32| self.cells_at(*step).cells().all(&is_solid);
        let posts: Vec<Cell> = (0..=self.steps()).filter(is_closed).map(|step| self.cells_at(step).first()).collect();
        posts.windows(2).map(|pair| Self([pair[0], pair[1]])).filter(|part| part.steps() > 1).collect()
    }

    /// In a passage of even width, such as a bridge, the line halfway along it.
    pub(super) fn centred(self, hub: Hub, is_solid: impl Fn(Cell) -> bool) -> Self {
        let along = (self.segment().direction().perp() * std::f64::consts::SQRT_2).map(f64::trunc).cell();
        let shifted = |by: i32| Self(self.0.map(|end| end.offset(by * along.x, by * along.z)));
        let holds = |line: Self| line.0.into_iter().all(&is_solid) && !line.cells().any(&is_solid);
        if along == Cell::default() || !holds(self) {
            return self;
        }
        let [back, forth] = [-1, 1].map(|sense| (1..).take_while(|by| holds(shifted(sense * by))).count() as i32);
        let middles = [(forth - back).div_euclid(2), (forth - back + 1).div_euclid(2)].map(shifted);
        std::cmp::min_by_key(middles[0], middles[1], |line| hub.distance(line.segment().at(0.5)))
    }

    /// Whether a way over these cells ends on the other side of it: it crosses an odd number of times.
    pub fn is_crossed_by(self, way: &[Cell]) -> bool {
        let line = self.segment();
        let is_left = |of: Segment, point: Point| (of.end - of.start).perp_dot(point - of.start) > 0.0;
        let crosses = |cells: &&[Cell]| {
            let step = Segment { start: cells[0].centre(), end: cells[1].centre() };
            is_left(line, step.start) != is_left(line, step.end) && is_left(step, line.start) != is_left(step, line.end)
        };
        way.windows(2).filter(crosses).count() % 2 == 1
    }
}
