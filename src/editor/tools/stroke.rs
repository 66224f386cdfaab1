use hillwright_engine::grid::{Cell, CellSet, MapGrid};
use hillwright_engine::shaping::Images;

/// The cells that a brush `size` cells across covers.
pub fn brush_at(cell: Cell, size: i32) -> CellSet {
    let between_cells = if size % 2 == 0 { 0.5 } else { 0.0 };
    CellSet::disc(cell.centre() + between_cells, f64::from(size) / 2.0 - 0.1)
}

/// The cells painted or erased from one press to its release.
#[derive(Clone)]
pub struct BrushStroke {
    pub first: Cell,
    pub last: Cell,
    pub cells: CellSet,
    pub erases: bool,
    /// Keeps a random mix the same while the stroke grows.
    pub seed: u64,
}

impl BrushStroke {
    pub fn begin(at: Cell, size: i32, erases: bool) -> Self {
        Self { first: at, last: at, cells: brush_at(at, size), erases, seed: fastrand::u64(..) }
    }

    /// Slow frames skip pointer positions, so the cells between are filled in. Returns whether it moved.
    pub fn extend(&mut self, to: Cell, size: i32) -> bool {
        let from = std::mem::replace(&mut self.last, to);
        let dabs = from.line_to(to).map(|cell| brush_at(cell, size));
        self.cells = dabs.chain([std::mem::take(&mut self.cells)]).collect();
        from != to
    }

    /// Cut to the map, and with its images.
    pub fn on_map(&self, grid: MapGrid, images: &Images) -> Self {
        Self { cells: images.cells(&self.cells.within(grid.area())), ..*self }
    }

    pub fn applied_to(&self, cells: &CellSet) -> CellSet {
        if self.erases { cells.erased(&self.cells) } else { cells.painted(&self.cells) }
    }
}
