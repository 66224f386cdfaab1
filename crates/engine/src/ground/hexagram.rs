use std::num::NonZeroU8;

/// One of the 64 tiles, by its King Wen number. A [`Palette`](super::Palette) says what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hexagram(NonZeroU8);

/// Half a hexagram.
#[derive(Clone, Copy)]
pub struct Trigram {
    pub name: &'static str,
    /// From the bottom: whole or broken.
    pub lines: [bool; 3],
}

const TRIGRAMS: [Trigram; 8] = [
    Trigram { name: "Heaven", lines: [true, true, true] },
    Trigram { name: "Thunder", lines: [true, false, false] },
    Trigram { name: "Water", lines: [false, true, false] },
    Trigram { name: "Mountain", lines: [false, false, true] },
    Trigram { name: "Earth", lines: [false, false, false] },
    Trigram { name: "Wind", lines: [false, true, true] },
    Trigram { name: "Fire", lines: [true, false, true] },
    Trigram { name: "Lake", lines: [true, true, false] },
];

/// King Wen numbers: a row for each lower trigram, and a column for each upper one.
const BY_TRIGRAMS: [[u8; 8]; 8] = [
    [1, 34, 5, 26, 11, 9, 14, 43],
    [25, 51, 3, 27, 24, 42, 21, 17],
    [6, 40, 29, 4, 7, 59, 64, 47],
    [33, 62, 39, 52, 15, 53, 56, 31],
    [12, 16, 8, 23, 2, 20, 35, 45],
    [44, 32, 48, 18, 46, 57, 50, 28],
    [13, 55, 63, 22, 36, 37, 30, 49],
    [10, 54, 60, 41, 19, 61, 38, 58],
];

impl Hexagram {
    pub const COUNT: u8 = 64;

    #[inline]
    pub fn new(king_wen: u8) -> Option<Self> {
        NonZeroU8::new(king_wen).filter(|_| king_wen <= Self::COUNT).map(Self)
    }

    /// In King Wen order.
    #[inline]
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::COUNT).filter_map(Self::new)
    }

    #[inline]
    pub fn king_wen(self) -> u8 {
        self.0.get()
    }

    #[inline]
    pub fn glyph(self) -> char {
        crate::map::glyph_of(self.king_wen())
    }

    /// The lower and the upper one.
    #[inline]
    pub fn trigrams(self) -> [Trigram; 2] {
        let place =
            BY_TRIGRAMS.as_flattened().iter().position(|&king_wen| king_wen == self.king_wen()).unwrap_or_default();
        [TRIGRAMS[place / 8], TRIGRAMS[place % 8]]
    }

    /// From the bottom: whole or broken.
    #[inline]
    pub fn lines(self) -> [bool; 6] {
        let trigrams = self.trigrams();
        std::array::from_fn(|line| trigrams[line / 3].lines[line % 3])
    }
}
