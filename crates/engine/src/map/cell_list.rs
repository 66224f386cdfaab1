//! Lists of painted cells, as a mask's `cells` and the root's `no_pass` hold them.

use serde_json::{Value, json};

use super::fields::LARGEST_NUMBER;
use super::text::{Node, number};
use crate::grid::{Cell, CellSet, Coordinates, OnMap, Point, Span};
use crate::map::MapGrid;

/// How far off the map a span is followed when its cells have to be visited one by one.
const MARGIN: f64 = 512.0;

/// Reads and writes `[x, z]` pairs and `[z, x_from, x_to]` spans.
#[derive(Clone, Copy)]
pub struct CellList(MapGrid);

impl CellList {
    /// A mask's cells follow the file's `coord_system`.
    pub fn of_mask(grid: MapGrid) -> Self {
        Self(grid)
    }

    pub fn in_cells(grid: MapGrid) -> Self {
        Self(MapGrid { coordinates: Coordinates::Cells, ..grid })
    }

    pub fn is_entry(entry: &Node) -> bool {
        sane::<2>(entry).is_some() || sane::<3>(entry).is_some()
    }

    pub fn read(self, entries: &[Node]) -> CellSet {
        let mut spans = Vec::new();
        for entry in entries {
            if let Some([x, z]) = sane(entry) {
                spans.push(Span::of(self.cell(Point::new(x, z)), ()));
            } else if let Some(span) = sane(entry) {
                self.read_span(span, &mut spans);
            }
        }
        spans.into_iter().collect()
    }

    fn cell(self, written: Point) -> Cell {
        let point = self.0.in_cells(written).map(|axis| axis.clamp(-LARGEST_NUMBER, LARGEST_NUMBER));
        // Only a point on a boundary can fall the other way in the game's arithmetic.
        if self.0.coordinates == Coordinates::Cells {
            point.cell()
        } else {
            self.0.as_the_game_reads(self.0.written(point)).cell()
        }
    }

    fn read_span(self, [z, one, other]: [f64; 3], spans: &mut Vec<Span>) {
        let from = one.min(other).round();
        let to = one.max(other).round();
        let [first, last] = [from, to].map(|x| self.cell(Point::new(x, z)));
        if self.0.coordinates == Coordinates::Cells || self.0.tile > 1.0 {
            return spans.push(Span { z: first.z, from: first.x, to: last.x, value: () });
        }
        // A span steps by one world unit, so here it may skip cells.
        let reach = (self.0.middle().x + MARGIN) * self.0.tile;
        for x in from.max(-reach) as i32..=to.min(reach) as i32 {
            Span::add(spans, self.cell(Point::new(x.into(), z)), ());
        }
    }

    /// Spans, with pairs for the cells that a span cannot name.
    pub fn write(self, cells: &CellSet) -> Vec<Value> {
        let mut entries = Vec::new();
        for span in cells.iter() {
            let rest = (span.from..=span.to.min(span.from + 1))
                .find_map(|from| Some((from, self.name(Span { from, ..span })?)));
            let (unnamed, entry) = rest.map_or((span.to + 1, None), |(from, entry)| (from, Some(entry)));
            let pairs = (span.from..unnamed).map(|x| self.0.written(Cell::new(x, span.z).centre()));
            entries.extend(pairs.map(|at| json!([number(at.x), number(at.y)])));
            entries.extend(entry.map(|entry| entry.into_iter().map(number).collect()));
        }
        entries
    }

    /// The numbers that read back as exactly this span, if there are any.
    fn name(self, span: Span) -> Option<[f64; 3]> {
        let ends = [span.from, span.to].map(|x| {
            let cell = Cell::new(x, span.z);
            let at = self.0.written(cell.centre());
            [at.x.floor(), at.x.ceil()]
                .into_iter()
                .find(|&x| self.cell(Point::new(x, at.y)) == cell)
                .map(|x| Point::new(x, at.y))
        });
        let entry = [ends[0]?.y, ends[0]?.x, ends[1]?.x];
        let mut read_back = Vec::new();
        self.read_span(entry, &mut read_back);
        (read_back == [span]).then_some(entry)
    }
}

fn sane<const N: usize>(entry: &Node) -> Option<[f64; N]> {
    entry.numbers().filter(|numbers| numbers.iter().all(|number| number.abs() <= LARGEST_NUMBER))
}
