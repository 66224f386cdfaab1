//! The map file. The text is the document: a [`Map`] is one version of it, read as the game would read it.

mod accepted;
mod block;
pub mod catalog;
mod cell_list;
mod document;
mod element;
mod entry;
pub mod fields;
mod flaws;
mod handle;
mod kind;
pub mod kinds;
mod lineage;
mod links;
mod names;
mod outline;
mod painting;
mod positions;
mod read;
pub(crate) mod row_writing;
pub mod schema;
pub mod settings;
mod skirmish;
mod snippet;
mod target;
pub mod text;
mod validator;
mod word_lists;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

pub use accepted::Acceptance;
pub use block::{Block, BlockKind, Extent, post_at, post_number};
use catalog::Catalog;
pub use catalog::{BuildingLook, PropLook};
pub use cell_list::CellList;
pub use document::{Document, ElementId, Pending};
pub use element::{Element, ElementData, Player};
pub use entry::Entry;
pub use flaws::{Certainty, Fault, Fix, Flaw};
pub use handle::{Grip, Handle, HandleDrag, HandleStyle};
pub use kind::{Kind, MapLayer, OldList};
pub use lineage::{likely_successors, successors};
pub use links::{HeightmapLink, Links};
pub(crate) use names::nearest;
pub use names::{resembles, same_letters};
pub use outline::{Frame, Outline, Symbol, ZoneLook, middle_of};
pub use painting::{ByFlag, Flag, HexagramEntry, Painting, glyph_of};
use serde_json::Value;
pub use snippet::Snippet;
pub use target::Target;
use text::{Edit, EditError, JsonPath, Source, Splice, SyntaxError};
pub use validator::ElementValidator;

use crate::grid::{CellSet, MapGrid, Spans, Symmetry};
use crate::map::text::Change;
use crate::terrain::{Feature, Peaks};

pub const LARGEST_FILE: usize = 64 << 20;
pub const MOST_ELEMENTS: usize = 100_000;
/// A run is any number of cells side by side in a row that have one hexagram.
const MOST_HEXAGRAM_RUNS: usize = 8_000_000;

/// Why a map cannot be opened or changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// The file cannot be read.
    #[error("{0}")]
    Io(#[from] std::io::Error),
    /// The text is not JSON.
    #[error("{0}")]
    Syntax(#[from] SyntaxError),
    /// The text is JSON of some other kind.
    #[error("this is JSON, but not a map: {0}")]
    NotAMap(&'static str),
    /// The map is past one of the limits on size.
    #[error("{0}")]
    TooLarge(String),
    /// An edit does not fit the text.
    #[error("{0}")]
    Edit(#[from] EditError),
}

impl MapError {
    fn file_too_large() -> Self {
        Self::TooLarge(format!("the file is larger than the limit of {} MB", LARGEST_FILE >> 20))
    }
}

fn read_within_limits(text: String, catalog: &Arc<Catalog>, earlier: Option<&Map>) -> Result<Map, MapError> {
    if text.len() > LARGEST_FILE {
        return Err(MapError::file_too_large());
    }
    let map = read::read(text, catalog, earlier)?;
    check_runs(&map.painting.hexagrams)?;
    Ok(map)
}

fn check_runs(hexagrams: &Spans<u8>) -> Result<(), MapError> {
    match hexagrams.span_count() {
        ..=MOST_HEXAGRAM_RUNS => Ok(()),
        runs => {
            Err(MapError::TooLarge(format!("the hexagrams make {runs} runs, past the limit of {MOST_HEXAGRAM_RUNS}")))
        }
    }
}

/// For each list, the place of its first element.
fn list_starts(elements: &[Element]) -> HashMap<JsonPath, usize> {
    fn list(element: &Element) -> Option<&[text::Step]> {
        Some(element.path.steps().split_last()?.1)
    }
    let firsts =
        (0..elements.len()).rev().filter(|&place| place == 0 || list(&elements[place - 1]) != list(&elements[place]));
    firsts.filter_map(|place| Some((elements[place].path.in_list()?.0, place))).collect()
}

/// One version of a map: its text, and what the game reads in that. It never changes; an edit gives another.
#[derive(Debug)]
pub struct Map {
    pub source: Source,
    pub name: String,
    pub grid: MapGrid,
    pub target: Target,
    /// `None` also if the map names one that does not fit its grid.
    pub symmetry: Option<Symmetry>,
    /// The types that its elements were read with.
    pub catalog: Arc<Catalog>,
    /// In the order in which the game builds them.
    pub elements: Vec<Element>,
    list_starts: OnceLock<HashMap<JsonPath, usize>>,
    peaks: OnceLock<Peaks>,
    pub painting: Painting,
    pub level_height: f64,
    pub links: Links,
    /// The loose ends that its maker means.
    pub accepted: Vec<Acceptance>,
    /// What is wrong with the text itself.
    pub flaws: Vec<Flaw>,
    /// Whether a flaw may have given it another grid, other coordinates, or another palette or heightmap than its maker meant.
    pub is_basis_in_doubt: bool,
}

impl Map {
    /// Reads `text` with the built-in catalog.
    pub fn parse(text: impl Into<String>) -> Result<Self, MapError> {
        Self::parse_with_catalog(text, Catalog::built_in())
    }

    pub fn parse_with_catalog(text: impl Into<String>, catalog: &Arc<Catalog>) -> Result<Self, MapError> {
        read_within_limits(text.into(), catalog, None)
    }

    /// The same text, read with `catalog`. Its elements keep their order and paths.
    pub fn with_catalog(self: &Arc<Self>, catalog: &Arc<Catalog>) -> Arc<Self> {
        if Arc::ptr_eq(&self.catalog, catalog) {
            return self.clone();
        }
        Arc::new(read::read(self.text().to_owned(), catalog, Some(self)).expect("no limit depends on the catalog"))
    }

    /// The same, for another version of this map, with which it shares what is unchanged.
    pub fn with_text(&self, text: String) -> Result<Self, MapError> {
        read_within_limits(text, &self.catalog, Some(self))
    }

    fn version(&self, text: String, known: Option<&Arc<Self>>) -> Result<Arc<Self>, MapError> {
        known
            .filter(|known| Arc::ptr_eq(&known.catalog, &self.catalog) && known.text() == text)
            .cloned()
            .map_or_else(|| self.with_text(text).map(Arc::new), Ok)
    }

    fn splices(&self, edit: &Edit) -> Result<Vec<Splice>, MapError> {
        let laid = edit.changes.iter().fold(Spans::default(), |laid, change| match change {
            Change::Lay(cells) => laid.painted(cells),
            _ => laid,
        });
        let mut rows = Vec::new();
        if !laid.is_empty() {
            let hexagrams = self.painting.hexagrams.repainted(&laid);
            // Before they are written, and read back.
            check_runs(&hexagrams)?;
            rows = row_writing::set_hexagrams(self, &hexagrams);
        }
        Ok(self.source.splices(edit.changes.iter().chain(&rows))?)
    }

    /// From a file's contents, of which no more than [`LARGEST_FILE`] and one byte need have been read.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, MapError> {
        if bytes.len() > LARGEST_FILE {
            return Err(MapError::file_too_large());
        }
        Self::parse(String::from_utf8(bytes).map_err(|error| {
            let readable = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            SyntaxError::after(&readable, "this is not UTF-8 text; save the file as UTF-8, which the game needs too")
        })?)
    }

    pub fn text(&self) -> &str {
        self.source.text()
    }

    pub fn edited(&self, edit: &Edit) -> Result<Self, MapError> {
        self.with_text(self.text_after(edit)?)
    }

    /// Returns `result`, which `edit` has made of this map, with the `target` key written if the edit has changed the
    /// inferred target. Returns `None` if `result` needs no change.
    pub fn restore_target(&self, edit: &Edit, result: &Self) -> Result<Option<Self>, MapError> {
        let has_key = |map: &Self| fields::TARGET.is_given(map.source.root());
        // A reloaded text and a corrected key say what the author meant, so the target follows them.
        let is_correction = edit.changes.iter().any(|change| matches!(change, Change::Rewrite(_) | Change::Rename(..)));
        if result.target == self.target || has_key(self) || has_key(result) || is_correction {
            return Ok(None);
        }
        result.edited(&Edit::new("", [self.target.to_change()])).map(Some)
    }

    /// Like [`edited`](Self::edited), for an edit that a user asks for: the target stays as it is.
    pub fn edited_keeping_target(&self, edit: &Edit) -> Result<Self, MapError> {
        let result = self.edited(edit)?;
        Ok(self.restore_target(edit, &result)?.unwrap_or(result))
    }

    pub fn text_after(&self, edit: &Edit) -> Result<String, MapError> {
        Ok(Splice::apply(&self.splices(edit)?, self.text()))
    }

    /// The same, for a version that will not be read from a file, and so may be larger than one.
    pub fn grown_past_limit(&self, edit: &Edit) -> Result<Self, MapError> {
        read::read(self.text_after(edit)?, &self.catalog, Some(self))
    }

    pub fn element(&self, path: &JsonPath) -> Option<&Element> {
        // Elements of one list stand together and in order, so the index is usually a short cut.
        let (list, index) = path.in_list()?;
        let first = *self.list_starts.get_or_init(|| list_starts(&self.elements)).get(&list)?;
        let is_it = |element: &&Element| element.path == *path;
        self.elements.get(first + index).filter(is_it).or_else(|| self.elements[first..].iter().find(is_it))
    }

    /// The elements that have been read as a `T`, in order.
    pub fn all<T: ElementData>(&self) -> impl Iterator<Item = (&Element, &T)> + Clone {
        self.elements.iter().filter_map(|element| Some((element, element.get()?)))
    }

    /// What its terrain is built from, in order.
    pub fn features(&self) -> Vec<Feature<'_>> {
        self.elements.iter().filter_map(|element| element.data.feature()).collect()
    }

    /// The element that holds the value at `path`.
    pub fn owner(&self, path: &JsonPath) -> Option<&Element> {
        self.element(path).or_else(|| self.owner(&path.split_last()?.0))
    }

    /// An element as it stands in the text.
    pub(crate) fn spelling(&self, element: &Element) -> Option<&str> {
        Some(self.source.spelling(self.source.root().find(&element.path)?))
    }

    /// The JSON at `path`; null if there is none.
    pub fn json(&self, path: &JsonPath) -> Value {
        self.source.value(path)
    }

    /// The same, with every number in one spelling, so that values which mean the same are equal.
    pub fn meaning(&self, path: &JsonPath) -> Value {
        fn respell(value: &mut Value) {
            match value {
                Value::Number(number) => *value = number.as_f64().map(|number| number + 0.0).into(),
                Value::Array(items) => items.iter_mut().for_each(respell),
                Value::Object(members) => members.values_mut().for_each(respell),
                Value::Null | Value::Bool(_) | Value::String(_) => {}
            }
        }
        let mut value = self.json(path);
        respell(&mut value);
        value
    }

    /// The number of items in the list at `path`.
    pub fn list_length(&self, path: &JsonPath) -> usize {
        self.source.root().find(path).map_or(0, |list| list.items().len())
    }
}
