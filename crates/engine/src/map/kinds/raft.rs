//! A ferry over a river. It changes no cell: a human player orders each crossing.

use std::sync::Arc;

use crate::grid::{MapGrid, Point};
use crate::map::fields::{Field, ID, POSITION, X, Z, fields};
use crate::map::{Element, ElementData, Entry, Frame, Kind, Map, MapLayer, Outline, Snippet, Symbol};

fields! {
    LIST = "rafts", "Rafts", Elements, "Ferries, which only a human player uses.";
    SPEED = "speed", "Speed", Number(Factor, Some(1.6)), "World units a second, from 0.3 to 6.";
}

pub const KIND: &Kind =
    &Kind { fields: &[ID, POSITION, X, Z, SPEED], pick_order: 1, ..Kind::new("raft", LIST, MapLayer::Water, read) };

#[derive(Clone, Debug, PartialEq)]
pub struct Raft {
    pub centre: Point,
    /// The game makes one up from the raft's place in the list if there is none.
    pub id: Option<String>,
}

pub fn new(centre: Point, grid: MapGrid) -> Snippet {
    Snippet::blank(KIND).with(POSITION, grid.pair(centre))
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    let centre = entry.spot(POSITION).or(entry.given_centre())?;
    let id = Some(ID.text(entry.node)).filter(|id| !id.is_empty()).map(str::to_owned);
    Some(Arc::new(Raft { centre, id }))
}

impl ElementData for Raft {
    fn outline(&self, _: &Element, _: &Map) -> Outline {
        Outline::Ellipse(Frame::circle(self.centre, 2.0))
    }

    fn middle(&self) -> Option<Point> {
        Some(self.centre)
    }

    fn symbols(&self, _: MapGrid) -> Vec<Symbol> {
        vec![Symbol::Raft]
    }

    /// It is moved on the map, since its position may be written in two ways.
    fn uses(&self, field: Field) -> bool {
        !matches!(field, X | Z)
    }
}
