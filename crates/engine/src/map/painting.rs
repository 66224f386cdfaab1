//! What is painted cell by cell: hexagrams and flags.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use super::CellList;
use super::fields::{self, Field, HEXAGRAMS, LARGEST_NUMBER};
use super::text::Node;
use crate::grid::{CellSet, MapGrid, Motion, Rect, Span, Spans};
use crate::map::Map;
use crate::map::text::Source;

/// The glyph of King Wen number 1. The other 63 follow it.
pub const FIRST_GLYPH: char = '䷀';

pub(super) const GLYPH_BYTES: usize = FIRST_GLYPH.len_utf8();

/// A mark that closes a cell to some kinds of unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    NoPass,
    NoPassHuman,
}

impl Flag {
    pub const ALL: [Self; 2] = [Self::NoPass, Self::NoPassHuman];

    /// Its list in a map, whose key is also its name in a `pather.set`.
    pub fn field(self) -> Field {
        match self {
            Self::NoPass => fields::NO_PASS,
            Self::NoPassHuman => fields::NO_PASS_HUMAN,
        }
    }
}

/// Something for each flag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByFlag<T> {
    pub no_pass: T,
    pub no_pass_human: T,
}

impl<T> ByFlag<T> {
    pub fn from_fn(value: impl Fn(Flag) -> T) -> Self {
        Self { no_pass: value(Flag::NoPass), no_pass_human: value(Flag::NoPassHuman) }
    }
}

impl ByFlag<bool> {
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.no_pass && other.no_pass || self.no_pass_human && other.no_pass_human
    }
}

impl ByFlag<CellSet> {
    /// The cells that have one of the chosen flags.
    pub fn any(&self, is_chosen: impl Fn(Flag) -> bool) -> CellSet {
        Flag::ALL.into_iter().filter(|&flag| is_chosen(flag)).map(|flag| self[flag].clone()).collect()
    }
}

impl<T> Index<Flag> for ByFlag<T> {
    type Output = T;

    fn index(&self, flag: Flag) -> &T {
        match flag {
            Flag::NoPass => &self.no_pass,
            Flag::NoPassHuman => &self.no_pass_human,
        }
    }
}

impl<T> IndexMut<Flag> for ByFlag<T> {
    fn index_mut(&mut self, flag: Flag) -> &mut T {
        match flag {
            Flag::NoPass => &mut self.no_pass,
            Flag::NoPassHuman => &mut self.no_pass_human,
        }
    }
}

/// The hexagrams and flags of a map, or of a piece of one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Painting {
    /// King Wen numbers.
    pub hexagrams: Spans<u8>,
    pub flags: ByFlag<CellSet>,
}

impl Painting {
    pub const FIELDS: [Field; 3] = [HEXAGRAMS, fields::NO_PASS, fields::NO_PASS_HUMAN];

    pub(super) fn read(source: &Source, grid: MapGrid, earlier: Option<&Map>) -> Self {
        let entries = HEXAGRAMS.items(source.root());
        Self {
            hexagrams: earlier.map_or_else(|| hexagrams_of(entries.iter()), |earlier| hexagrams_after(earlier, source)),
            flags: ByFlag::from_fn(|flag| CellList::in_cells(grid).read(flag.field().items(source.root()))),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The cells that have anything on them.
    pub fn cells(&self) -> CellSet {
        self.hexagrams.filter_map(|_| Some(())).painted(&self.flags.any(|_| true))
    }

    pub fn erased(&self, cells: &CellSet) -> Self {
        Self { hexagrams: self.hexagrams.erased(cells), flags: ByFlag::from_fn(|flag| self.flags[flag].erased(cells)) }
    }

    pub fn within(&self, area: Rect) -> Self {
        Self { hexagrams: self.hexagrams.within(area), flags: ByFlag::from_fn(|flag| self.flags[flag].within(area)) }
    }

    /// Only what is on these cells.
    pub fn on(&self, cells: &CellSet) -> Self {
        self.within(cells.bounds()).erased(&CellSet::of_rect(cells.bounds()).erased(cells))
    }

    /// Where `over` is bare, this shows through.
    pub fn painted(&self, over: &Self) -> Self {
        Self {
            hexagrams: self.hexagrams.painted(&over.hexagrams),
            flags: ByFlag::from_fn(|flag| self.flags[flag].painted(&over.flags[flag])),
        }
    }

    pub fn moved(&self, motion: Motion) -> Self {
        Self {
            hexagrams: motion.cells(&self.hexagrams),
            flags: ByFlag::from_fn(|flag| motion.cells(&self.flags[flag])),
        }
    }
}

fn hexagrams_of<'a>(entries: impl Iterator<Item = &'a Node> + Clone) -> Spans<u8> {
    let runs = |entry: &Node| {
        let (glyphs, _) =
            entry.items().last().and_then(Node::text).unwrap_or_default().as_bytes().as_chunks::<GLYPH_BYTES>();
        1 + glyphs.windows(2).filter(|pair| pair[0] != pair[1]).count()
    };
    Spans::<u8>::make_room(entries.clone().map(runs).sum());
    entries.filter_map(HexagramEntry::read).flat_map(HexagramEntry::spans).collect()
}

/// Reads only the rows that have an entry between the first and the last that are spelt otherwise than before.
fn hexagrams_after(earlier: &Map, source: &Source) -> Spans<u8> {
    let [old, new] = [&earlier.source, source].map(|source| HEXAGRAMS.items(source.root()));
    let is_same = |(old, new): &(&Node, &Node)| earlier.source.spelling(old) == source.spelling(new);
    let head = old.iter().zip(new).take_while(is_same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
    let row = HexagramEntry::row;
    let changed: BTreeSet<i32> =
        [old, new].iter().flat_map(|entries| &entries[head..entries.len() - tail]).filter_map(row).collect();
    let read = hexagrams_of(new.iter().filter(|entry| row(entry).is_some_and(|z| changed.contains(&z))));
    earlier.painting.hexagrams.without_rows(|z| changed.contains(&z)).painted(&read)
}

/// One entry of the root's `hexagrams`: `[z, x_from, x_to, kw]`, or `[z, x_from, "glyphs"]` with a glyph for each cell.
#[derive(Clone, Copy)]
pub struct HexagramEntry<'a> {
    /// Of a run of glyphs, its first cell.
    pub first: Span<u8>,
    further_glyphs: &'a str,
}

impl<'a> HexagramEntry<'a> {
    /// The row that it is meant for, whether or not the rest can be read.
    pub(super) fn row(entry: &Node) -> Option<i32> {
        Some(entry.items().first()?.number()? as i32)
    }

    pub fn read(entry: &'a Node) -> Option<Self> {
        let whole = |node: &Node| {
            node.number()
                .filter(|number| number.fract() == 0.0 && number.abs() <= LARGEST_NUMBER)
                .map(|number| number as i32)
        };
        match entry.items() {
            [z, one, other, king_wen] => {
                let value = whole(king_wen).filter(|king_wen| (1..=64).contains(king_wen))? as u8;
                let ends = [whole(one)?, whole(other)?];
                let first = Span { z: whole(z)?, from: ends[0].min(ends[1]), to: ends[0].max(ends[1]), value };
                Some(Self { first, further_glyphs: "" })
            }
            [z, from, glyphs] => {
                let mut glyphs = glyphs.text().filter(|text| is_all_glyphs(text))?.chars();
                let first =
                    Span { z: whole(z)?, from: whole(from)?, to: whole(from)?, value: king_wen_of(glyphs.next()?)? };
                Some(Self { first, further_glyphs: glyphs.as_str() })
            }
            _ => None,
        }
    }

    /// All its cells.
    pub fn extent(self) -> Span {
        Span { to: self.first.to + (self.further_glyphs.len() / GLYPH_BYTES) as i32, ..self.first.with(()) }
    }

    pub fn spans(self) -> impl Iterator<Item = Span<u8>> {
        let further = (self.first.to + 1..).zip(self.further_glyphs.chars().filter_map(king_wen_of));
        [self.first].into_iter().chain(further.map(move |(x, value)| Span { z: self.first.z, from: x, to: x, value }))
    }
}

/// In UTF-8 the 64 glyphs, and nothing else, begin with these two bytes. Each edit asks this of the whole map.
fn is_all_glyphs(text: &str) -> bool {
    let strays = text
        .as_bytes()
        .as_chunks::<GLYPH_BYTES>()
        .0
        .iter()
        .map(|glyph| u16::from_be_bytes([glyph[0], glyph[1]]) ^ 0xe4b7);
    text.len().is_multiple_of(GLYPH_BYTES) && strays.fold(0, |any, stray| any | stray) == 0
}

fn king_wen_of(glyph: char) -> Option<u8> {
    u32::from(glyph).checked_sub(FIRST_GLYPH.into()).filter(|&index| index < 64).map(|index| index as u8 + 1)
}

pub fn glyph_of(king_wen: u8) -> char {
    char::from_u32(u32::from(FIRST_GLYPH) + u32::from(king_wen) - 1).unwrap_or(char::REPLACEMENT_CHARACTER)
}
