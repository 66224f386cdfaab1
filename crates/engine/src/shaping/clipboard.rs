//! Elements and painted ground as JSON text. The text is a small map, so it says how its positions are meant.

use serde_json::Value;

use super::ground;
use crate::grid::{MapGrid, Point, Rect};
use crate::map::catalog::Catalog;
use crate::map::fields::TYPE;
use crate::map::text::{Edit, Source, pretty};
use crate::map::{Element, Map, MapError, Painting, kinds};
use crate::shaping::{Motion, Snippet};

/// What has been read from the clipboard.
pub struct Pasted {
    pub snippets: Vec<Snippet>,
    pub painting: Painting,
}

pub fn copy(map: &Map, elements: &[&Element], painting: &Painting) -> Result<String, MapError> {
    let clipping = Map::parse(pretty(&clipping(map, elements)))?;
    Ok(clipping.edited(&Edit::new("", ground::set_painting(&clipping, painting)))?.text().to_owned())
}

pub(super) fn clipping(map: &Map, elements: &[&Element]) -> Value {
    let mut clipping = map.grid.header();
    for element in elements {
        Snippet::of(map, element).add_to(&mut clipping);
    }
    clipping
}

/// What is in `text`, written for `grid` and centred near `at` if that is given. Besides what `copy` writes, it
/// takes a whole map, or elements cut from one in a text editor.
pub fn paste(text: &str, grid: MapGrid, at: Option<Point>) -> Result<Pasted, MapError> {
    let clipping = match Map::parse(text) {
        Err(MapError::NotAMap(_)) => around_loose_elements(text, grid)?,
        clipping => clipping?,
    };
    let elements = Rect::around(clipping.elements.iter().map(|element| element.centre), 0.0);
    let middle = elements.union(clipping.painting.cells().bounds()).centre();
    let shift = Motion::Shift(at.map_or(Point::ZERO, |at| (at - middle).map(f64::round)));
    let shift = super::keeping_walls_whole(&clipping.elements, shift);
    let carried = |element| Snippet::of(&clipping, element).carried(shift, clipping.grid, grid);
    Ok(Pasted { snippets: clipping.elements.iter().map(carried).collect(), painting: clipping.painting.moved(shift) })
}

fn around_loose_elements(text: &str, grid: MapGrid) -> Result<Map, MapError> {
    let source = Source::parse(text.to_owned())?;
    let mut clipping = grid.header();
    let root = source.root();
    for node in if root.is_list() { root.items() } else { std::slice::from_ref(root) } {
        let name = TYPE.normalized_text(node);
        let kind = kinds::ALL.iter().find(|kind| kind.has_type(&name, Catalog::built_in()));
        let kind = kind.ok_or(MapError::NotAMap("it is neither a map nor terrain, spawns or structures from one"))?;
        Snippet::new(kind, source.value_of(node)).add_to(&mut clipping);
    }
    Map::parse(clipping.to_string())
}
