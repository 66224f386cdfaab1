//! The loose ends that a map's maker means.

use serde_json::json;

use super::fields::{ACCEPTED, ACCEPTED_CELL, ACCEPTED_RULE, ACCEPTED_WHY};
use super::text::{Change, JsonPath, Node};
use crate::grid::{Cell, OnMap, Point};

/// An entry of `accepted`.
#[derive(Clone, Debug, PartialEq)]
pub struct Acceptance {
    pub path: JsonPath,
    pub rule: String,
    /// In cells, whatever the map's coordinates. `None` for a loose end of the file as a whole.
    pub cell: Option<Cell>,
    pub why: String,
}

impl Acceptance {
    pub(super) fn all_in(root: &Node) -> Vec<Self> {
        let read = |(index, node): (usize, &Node)| Self {
            path: JsonPath::of(ACCEPTED).index(index),
            rule: ACCEPTED_RULE.text(node).trim().to_lowercase(),
            cell: node.get(ACCEPTED_CELL.key).and_then(Node::numbers).map(|[x, z]| Point::new(x, z).cell()),
            why: ACCEPTED_WHY.text(node).to_owned(),
        };
        ACCEPTED.items(root).iter().enumerate().filter(|(_, node)| node.is_object()).map(read).collect()
    }

    pub fn added(rule: &str, cell: Cell, why: &str) -> Change {
        let entry = json!({ACCEPTED_RULE.key: rule, ACCEPTED_CELL.key: cell, ACCEPTED_WHY.key: why});
        Change::Append(JsonPath::of(ACCEPTED), entry)
    }

    pub fn shifted(&self, by: Cell) -> Option<Change> {
        let cell = self.cell.filter(|_| by != Cell::default())?;
        Some(Change::Set(self.path.key(ACCEPTED_CELL), json!(cell.offset(by.x, by.z))))
    }
}
