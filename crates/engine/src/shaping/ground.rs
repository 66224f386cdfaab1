//! Painting hexagrams and flags.

use crate::grid::{Cell, CellSet, Rect, Spans};
use crate::ground::Hexagram;
use crate::map::fields::HEXAGRAMS;
pub use crate::map::row_writing::{set_flags, set_hexagrams};
use crate::map::text::{Change, JsonPath};
use crate::map::{CellList, Flag, HexagramEntry, Map, Painting};

pub fn paint(hexagrams: &Spans<Hexagram>) -> Change {
    Change::Lay(hexagrams.filter_map(|hexagram| Some(Some(hexagram.king_wen()))))
}

pub fn erase(cells: &CellSet) -> Change {
    Change::Lay(cells.filter_map(|()| Some(None)))
}

/// In place of all that are on the map. Those off it stay.
pub fn replace_hexagrams(map: &Map, hexagrams: &Spans<u8>) -> Vec<Change> {
    set_hexagrams(map, &map.painting.hexagrams.erased(&CellSet::of_rect(map.grid.area())).painted(hexagrams))
}

pub fn set_painting(map: &Map, painting: &Painting) -> Vec<Change> {
    let flags = Flag::ALL.into_iter().flat_map(|flag| set_flags(map, flag, &painting.flags[flag]));
    set_hexagrams(map, &painting.hexagrams).into_iter().chain(flags).collect()
}

/// The cells of `area` that hang together with `seed` and have the same value, or none as it has.
pub fn patch_at<T: Copy + PartialEq>(spans: &Spans<T>, area: Rect, seed: Cell) -> CellSet {
    let alike = match spans.get(seed) {
        Some(own) => spans.within(area).filter_map(|other| (other == own).then_some(())),
        None => CellSet::of_rect(area).erased(&spans.filter_map(|_| Some(()))),
    };
    alike.pieces().find(|piece| piece.contains(seed)).unwrap_or_default()
}

/// Which entry of a list of spans paints each cell.
pub struct Entries {
    list: JsonPath,
    indices: Spans<usize>,
}

impl Entries {
    pub fn of_hexagrams(map: &Map) -> Self {
        let entries = HEXAGRAMS.items(map.source.root()).iter().enumerate();
        let indices =
            entries.filter_map(|(index, entry)| Some(HexagramEntry::read(entry)?.extent().with(index))).collect();
        Self { list: JsonPath::of(HEXAGRAMS.key), indices }
    }

    pub fn of_flags(map: &Map, flag: Flag) -> Self {
        let entries =
            flag.field().items(map.source.root()).chunks(1).map(|entry| CellList::in_cells(map.grid).read(entry));
        let indices = entries.enumerate().filter_map(|(index, cells)| Some(cells.iter().next()?.with(index))).collect();
        Self { list: JsonPath::of(flag.field()), indices }
    }

    pub fn at(&self, cell: Cell) -> JsonPath {
        self.indices.get(cell).map_or(self.list.clone(), |index| self.list.index(index))
    }
}
