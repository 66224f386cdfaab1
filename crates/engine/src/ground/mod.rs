//! The hexagram tile layer: levels, the ramps between them, and flags.

mod art;
mod grade;
mod hexagram;
mod mix;
mod overrun;
mod palette;
mod palette_file;

use std::sync::Arc;

pub use art::TileArt;
pub use grade::{Grade, Level};
pub use hexagram::Hexagram;
pub use mix::Mix;
pub use overrun::Overrun;
pub use palette::{Heading, Palette, Surfacing, Tile, TileFamily};
pub use palette_file::{FARTHEST_LEVEL, PaletteFile, TileEntry};

use crate::grid::{Cell, CellSet, DirtyRegion, Grid, Layer, Rect, Spans};
use crate::map::{ByFlag, Flag, Map};

/// What is painted on a cell, with as much of its meaning as movement needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GroundCell {
    pub hexagram: Option<Hexagram>,
    pub grade: Grade,
    pub surfacing: Surfacing,
    pub is_crag: bool,
    pub flags: ByFlag<bool>,
}

/// The tile layer of one version of a map.
#[derive(Clone)]
pub struct Ground {
    pub palette: Arc<Palette>,
    pub cells: Layer<GroundCell>,
    /// The King Wen numbers that are painted on the map itself.
    pub hexagrams: Spans<u8>,
    /// Those of them that are levels, ramps or crags, which are few however varied the ground is.
    pub shaping: Spans<Hexagram>,
    pub flags: ByFlag<CellSet>,
    /// While there is one, no cell has a level, a ramp, a crag or a flag.
    pub overrun: Option<Overrun>,
}

impl Ground {
    pub fn bare(area: Rect, palette: Arc<Palette>) -> Self {
        Self {
            palette,
            cells: Layer::filled(area, GroundCell::default()),
            hexagrams: Spans::default(),
            shaping: Spans::default(),
            flags: ByFlag::default(),
            overrun: None,
        }
    }

    /// Follows another version of the map of the same size, deriving only changed cells and their neighbours.
    pub fn update(&mut self, map: &Map) {
        let map_area = self.cells.area();
        let overrun = Overrun::of(map, &self.palette);
        if overrun.is_some() != self.overrun.is_some() {
            *self = Self::bare(map_area, self.palette.clone());
        }
        self.overrun = overrun;
        let hexagrams = map.painting.hexagrams.within(map_area);
        let flags = ByFlag::from_fn(|flag| map.painting.flags[flag].within(map_area));
        let flags = if overrun.is_some() { ByFlag::default() } else { flags };
        let mut stale = hexagrams.differences(&self.hexagrams);
        for flag in Flag::ALL {
            stale.extend(flags[flag].differences(&self.flags[flag]).rects());
        }
        self.hexagrams = hexagrams;
        self.flags = flags;
        self.derive(&stale);
    }

    /// Returns where cells changed.
    pub fn set(&mut self, cell: Cell, hexagram: Option<Hexagram>) -> DirtyRegion {
        self.hexagrams.set(cell, hexagram.map(Hexagram::king_wen));
        self.derive(&Rect::of(cell).grown(1).into())
    }

    fn derive(&mut self, stale: &DirtyRegion) -> DirtyRegion {
        let map_area = self.cells.area();
        let Self { hexagrams, flags, .. } = self;
        let shapes = |king_wen| Hexagram::new(king_wen).filter(|&hexagram| self.palette[hexagram].shapes_ground());
        let is_plain = self.overrun.is_some();
        for area in stale.rects().filter(|_| !is_plain) {
            self.shaping =
                self.shaping.erased(&CellSet::of_rect(area)).painted(&hexagrams.within(area).filter_map(shapes));
        }
        self.cells.repaint(stale, |area| {
            let mut painted = Grid::filled(area.grown(1), None);
            hexagrams.draw(&mut painted, |cell, king_wen| *cell = Hexagram::new(king_wen));
            let mut cells = painted.map_around(|cell, around| {
                let tile = |hexagram: Option<Hexagram>| hexagram.map(|hexagram| &self.palette[hexagram]);
                let Some(own) = tile(around.centre()) else { return GroundCell::default() };
                let beside = |side| map_area.contains(cell.step(side)).then(|| tile(around.towards(side)));
                GroundCell {
                    hexagram: around.centre(),
                    grade: if is_plain { Grade::default() } else { Grade::derive(own, beside) },
                    surfacing: own.surfacing,
                    is_crag: own.is_crag && !is_plain,
                    flags: ByFlag::default(),
                }
            });
            for flag in Flag::ALL {
                flags[flag].draw(&mut cells, |cell, ()| cell.flags[flag] = true);
            }
            cells
        })
    }

    /// What is painted on a cell; `None` if it is bare or off the map.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Option<&Tile> {
        Some(&self.palette[self.cells.get(cell)?.hexagram?])
    }

    /// In world units: what its level, less any sink, adds to the height at a cell's centre.
    #[inline]
    pub fn rise(&self, cell: GroundCell, map: &Map) -> f32 {
        let sink = cell.hexagram.map_or(0.0, |hexagram| self.palette[hexagram].sink);
        cell.grade.middle_level() * map.level_height as f32 - sink * map.grid.tile as f32
    }

    pub fn ramps(&self) -> CellSet {
        self.shaping.filter_map(|hexagram| self.palette[hexagram].is_ramp().then_some(()))
    }

    /// Plateaus and pits.
    pub fn storeys(&self) -> impl Iterator<Item = Spans<Level>> {
        self.shaping
            .filter_map(|hexagram| Some(self.palette[hexagram].level).filter(|&level| level != Level(0)))
            .pieces()
    }

    /// What a ramp would do if it were laid on `cell`.
    pub fn grade_of_ramp_at(&self, cell: Cell) -> Grade {
        Grade::of_ramp(|side| self.cells.area().contains(cell.step(side)).then(|| self.tile(cell.step(side))))
    }
}
