use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::grid::{MapGrid, Motion, Point};
use crate::map::{Element, Map, MapError, Player, Snippet, post_at};
use crate::shaping::{clipboard, gate, wall};

/// Elements that have been saved to be placed again, together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    pub name: String,
    /// A small map, as on the clipboard.
    map: Value,
}

impl Stamp {
    pub fn of(name: impl Into<String>, map: &Map, elements: &[&Element]) -> Self {
        Self { name: name.into(), map: clipboard::clipping(map, elements) }
    }

    /// Its elements round `centre`, turned by about `degrees`, and with all that has an owner given to `player`.
    pub fn at(
        &self,
        centre: Point,
        degrees: f64,
        player: Option<Player>,
        grid: MapGrid,
    ) -> Result<Vec<Snippet>, MapError> {
        let snippets = clipboard::paste(&self.map.to_string(), grid, Some(centre))?.snippets;
        // A gate is never oblique, and stays in its wall only on even cells.
        let is_walled = snippets.iter().any(|snippet| [wall::KIND, gate::KIND].contains(&snippet.kind));
        let (step, pivot) = if is_walled { (90.0, post_at(centre)) } else { (15.0, centre.round()) };
        let degrees = (degrees / step).round() * step;
        let turned = |snippet: Snippet| {
            if degrees == 0.0 { snippet } else { snippet.moved(Motion::Turn { degrees, pivot }, grid) }
        };
        Ok(snippets.into_iter().map(|snippet| turned(snippet).given_to(player)).collect())
    }
}
