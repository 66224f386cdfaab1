//! Line of fire: what the height field hides. This is geometry, and no game's rule.

use crate::grid::{Cell, Grid, Point, Rect};
use crate::landscape::Landscape;

/// Heights above the ground and a range, all in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    pub eye: f64,
    pub target: f64,
    pub range: f64,
}

impl Default for Sight {
    fn default() -> Self {
        Self { eye: 1.7, target: 1.0, range: 60.0 }
    }
}

/// What an eye makes of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Seen {
    #[default]
    OutOfRange,
    Visible,
    Hidden,
}

/// One place along a line of fire.
#[derive(Clone, Copy, Debug)]
pub struct RaySample {
    pub at: Point,
    pub ground: f64,
    pub ray: f64,
}

impl RaySample {
    pub fn blocks(&self) -> bool {
        self.ground > self.ray + 1e-4
    }
}

impl Sight {
    /// From `from` to `to`, both included, wherever the line crosses a row or column of cell centres.
    pub fn ray(self, landscape: &Landscape, from: Cell, to: Cell) -> impl Iterator<Item = RaySample> {
        let height = |cell: Cell| f64::from(landscape.surface.nearest(cell).height);
        let eye = height(from) + self.eye;
        let target = height(to) + self.target;
        let steps = from.x.abs_diff(to.x).max(from.z.abs_diff(to.z)).max(1);
        let run = to.centre() - from.centre();
        (0..=steps).map(move |step| {
            let at = from.centre() + run * f64::from(step) / f64::from(steps);
            // One coordinate is whole, so the point lies between just two cells.
            let near = Cell::new(at.x as i32, at.y as i32);
            let past = at - near.centre();
            let far = near.offset((past.x > 0.0).into(), (past.y > 0.0).into());
            let ground = height(near) + (height(far) - height(near)) * (past.x + past.y);
            RaySample { at, ground, ray: eye + (target - eye) * f64::from(step) / f64::from(steps) }
        })
    }

    pub fn seen(self, landscape: &Landscape, from: Cell, to: Cell) -> Seen {
        if from.centre().distance(to.centre()) * landscape.map.grid.tile > self.range {
            Seen::OutOfRange
        } else if self.ray(landscape, from, to).any(|sample| sample.blocks()) {
            Seen::Hidden
        } else {
            Seen::Visible
        }
    }

    pub fn viewshed(self, landscape: &Landscape, from: Cell) -> Grid<Seen> {
        let area = Rect::around([from.centre()], self.range / landscape.map.grid.tile).intersection(landscape.area());
        Grid::from_rows(area, |first, row| {
            (0..).zip(row).for_each(|(east, seen)| *seen = self.seen(landscape, from, first.offset(east, 0)))
        })
    }
}
