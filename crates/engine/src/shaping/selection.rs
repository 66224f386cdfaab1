//! A piece of painted ground that has been picked up.

use std::sync::Arc;

use super::{Images, ground};
use crate::grid::{CellSet, Motion, Point};
use crate::map::text::Change;
use crate::map::{Map, Painting};

/// Selected cells. They float: until the map is edited otherwise, what they pass over or carry off the edge is kept.
#[derive(Clone)]
pub struct GroundSelection {
    pub cells: CellSet,
    pub piece: Arc<Painting>,
    /// The map without the piece.
    under: Arc<Painting>,
    /// The cells that it was taken from.
    origin: Arc<CellSet>,
    /// A cell's centre or corner, about which quarter turns are exact.
    pivot: Point,
}

impl GroundSelection {
    pub fn of(map: &Map, cells: CellSet) -> Self {
        let cells = cells.within(map.grid.area());
        Self::new(map.painting.on(&cells), map.painting.erased(&cells), cells.clone(), cells)
    }

    pub fn pasted(map: &Map, piece: Painting) -> Self {
        let cells = piece.cells();
        Self::new(piece, map.painting.clone(), cells, CellSet::default())
    }

    fn new(piece: Painting, under: Painting, cells: CellSet, origin: CellSet) -> Self {
        let middle = cells.bounds().centre();
        let pivot = if middle.x.fract() == middle.y.fract() { middle } else { middle.floor() };
        Self { cells, piece: piece.into(), under: under.into(), origin: origin.into(), pivot }
    }

    pub fn pivot(&self) -> Point {
        self.pivot
    }

    pub fn moved(&self, motion: Motion) -> Self {
        Self {
            cells: motion.cells(&self.cells),
            piece: self.piece.moved(motion).into(),
            pivot: motion.point(self.pivot),
            ..self.clone()
        }
    }

    pub fn emptied(&self) -> Self {
        Self { piece: Arc::default(), ..self.clone() }
    }

    /// What puts it down where it is. Its twins go with it.
    pub fn changes(&self, map: &Map, images: &Images) -> Vec<Change> {
        let under = self.under.erased(&images.cells(&self.origin));
        ground::set_painting(map, &under.painted(&images.painting(&self.piece).within(map.grid.area())))
    }
}
