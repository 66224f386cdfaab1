//! What Standard of Iron requires of a map file before it loads it, lists it or starts it.

mod loader;
pub mod my_maps;
pub mod playtest;

use std::fmt;

pub use loader::find_loader_refusal;

use crate::map::Map;
use crate::map::text::JsonPath;

/// A requirement of the game that a map does not meet.
#[derive(Clone, Debug, PartialEq)]
pub struct Violation {
    pub path: JsonPath,
    /// Counted from 1.
    pub line: usize,
    /// A clause such as `its "name" is blank`.
    pub cause: String,
}

impl Violation {
    fn new(map: &Map, path: JsonPath, cause: impl Into<String>) -> Self {
        Self { line: map.source.line_of(&path), path, cause: cause.into() }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

/// How the game comes to list a map, which follows from the map's directory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listing {
    /// It is outside the game's `assets/maps`, so it must meet the conditions of My Maps.
    #[default]
    MyMaps,
    /// It is in `assets/maps`, and `assets/data/skirmish_maps.json` names it.
    BuiltIn,
    /// It is in `assets/maps` and is not named there, so only a mission starts it.
    Unlisted,
}
