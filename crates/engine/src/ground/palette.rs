use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::{Hexagram, Level, Mix, TileArt};

/// What each hexagram means and looks like. It is read from a file like `presets/hexagrams.json`.
#[derive(Debug, PartialEq)]
pub struct Palette {
    pub families: Vec<TileFamily>,
    pub mixes: Vec<Mix>,
    pub art: Option<TileArt>,
    /// In King Wen order.
    pub(super) tiles: Vec<Tile>,
}

/// Hexagrams that are listed and mixed together.
#[derive(Debug, PartialEq)]
pub struct TileFamily {
    pub name: String,
    pub hexagrams: Vec<Hexagram>,
}

/// What one hexagram means.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// Such as "Wind over Stone".
    pub name: String,
    pub level: Level,
    pub ramp: Option<Heading>,
    pub is_crag: bool,
    /// How far the cell is sunk, in tile sizes.
    pub sink: f32,
    pub surfacing: Surfacing,
    pub colour: [u8; 3],
    /// Whether the colour is its own, and not a shade of its family's.
    pub has_own_colour: bool,
}

/// The names under which a profile gives its speeds.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Surfacing {
    #[default]
    Ground,
    Road,
    Forest,
    #[serde(alias = "deep_snow")]
    Snow,
    Swamp,
    ShallowWater,
    DeepWater,
    /// As in a lake or a river: closed to all that do not list it.
    Water,
}

impl Surfacing {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Which way a ramp's glyph is drawn. Both behave alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Heading {
    Up,
    Down,
}

impl Palette {
    /// The one with the lowest number that is as asked.
    pub fn find(&self, is_it: impl Fn(&Tile) -> bool) -> Option<Hexagram> {
        Hexagram::all().find(|&hexagram| is_it(&self[hexagram]))
    }

    /// One with this heading, or else any.
    pub fn ramp(&self, heading: Heading) -> Option<Hexagram> {
        self.find(|tile| tile.ramp == Some(heading)).or_else(|| self.find(Tile::is_ramp))
    }

    pub fn plateau(&self) -> Option<Hexagram> {
        self.find(|tile| tile.level == Level(1) && !tile.is_crag)
    }
}

impl Index<Hexagram> for Palette {
    type Output = Tile;

    #[inline]
    fn index(&self, hexagram: Hexagram) -> &Tile {
        &self.tiles[usize::from(hexagram.king_wen() - 1)]
    }
}

impl Tile {
    #[inline]
    pub fn is_ramp(&self) -> bool {
        self.ramp.is_some()
    }

    /// Whether it is a level, a ramp or a crag.
    pub fn shapes_ground(&self) -> bool {
        self.level != Level(0) || self.is_ramp() || self.is_crag
    }

    /// Walkable, with no level, ramp or sink.
    #[inline]
    pub fn is_variety(&self) -> bool {
        !self.shapes_ground() && self.sink == 0.0
    }

    pub fn meaning(&self) -> String {
        let level = self.level;
        match self.ramp {
            Some(Heading::Up) => "ramp up".into(),
            Some(Heading::Down) => "ramp down".into(),
            None if self.is_crag => "crag, blocked".into(),
            None if level > Level(0) => format!("level {level}, plateau"),
            None if level < Level(0) => format!("level {level}, pit"),
            None if self.sink > 0.0 => "bank, a little sunk".into(),
            None => "variety".into(),
        }
    }
}
