use crate::grid::{Point, Rect};

pub const LONGEST_SIDE: i32 = 4096;
/// From this many cells a side the game builds taller, rougher hills.
const LARGE_SIDE: i32 = 128;

/// What the positions in a file count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinates {
    /// Cells from the north-west corner.
    Cells,
    /// World units from the middle of the map.
    World,
}

/// The grid of a map, and how the file's numbers relate to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapGrid {
    pub width: i32,
    pub depth: i32,
    /// World units to a cell.
    pub tile: f64,
    pub coordinates: Coordinates,
}

impl MapGrid {
    #[inline]
    pub fn area(&self) -> Rect {
        Rect::sized(self.width, self.depth)
    }

    pub fn is_large(&self) -> bool {
        self.width.max(self.depth) >= LARGE_SIDE
    }

    /// Whether it has so many cells that two searches of them all should not be in memory side by side.
    pub fn is_vast(&self) -> bool {
        self.area().area() > (LONGEST_SIDE as usize).pow(2) / 2
    }

    /// The world's origin, in cells.
    #[inline]
    pub fn middle(&self) -> Point {
        self.area().centre()
    }

    #[inline]
    pub fn world(&self, point: Point) -> Point {
        (point - self.middle()) * self.tile
    }

    /// Cells to one unit of a position in the file.
    pub fn position_unit(&self) -> f64 {
        match self.coordinates {
            Coordinates::Cells => 1.0,
            Coordinates::World => 1.0 / self.tile,
        }
    }

    /// A position in the file, in cells.
    pub fn in_cells(&self, written: Point) -> Point {
        match self.coordinates {
            Coordinates::Cells => written,
            Coordinates::World => written / self.tile + self.middle(),
        }
    }

    /// A position in cells, as the file writes it.
    pub fn written(&self, point: Point) -> Point {
        match self.coordinates {
            Coordinates::Cells => point,
            Coordinates::World => self.world(point),
        }
    }

    /// Like `in_cells`, but by way of world units and in 32 bits, as the game does it. The last bit matters: it
    /// picks the seed of a hill's outline and settles ties between gates.
    pub fn as_the_game_reads(&self, written: Point) -> Point {
        let tile = self.tile as f32;
        let middle = self.middle();
        let axis = |written: f64, middle: f64| {
            let written = written as f32;
            let middle = middle as f32;
            let world = if self.coordinates == Coordinates::World { written } else { (written - middle) * tile };
            f64::from(world / tile + middle)
        };
        Point::new(axis(written.x, middle.x), axis(written.y, middle.y))
    }
}
