use std::ops::Range;

use serde_json::Value;

use super::JsonPath;
use super::place::CommonEnds;
use crate::grid::Spans;
use crate::memory::make_room;

/// One thing a map maker did, as a value: the only way to change a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// What the history calls it.
    pub name: String,
    /// Made all at once: every path means a place in the text as it was before the edit.
    pub changes: Vec<Change>,
}

impl Edit {
    pub fn new(name: impl Into<String>, changes: impl IntoIterator<Item = Change>) -> Self {
        Self { name: name.into(), changes: changes.into_iter().collect() }
    }
}

/// One part of an edit, by the path of the value that it changes.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Gives a place this value, rewriting only the parts of it that differ.
    Set(JsonPath, Value),
    Remove(JsonPath),
    /// Adds to the end of a list, which is made if it is missing.
    Append(JsonPath, Value),
    /// Adds spans to a list of them, a map row to a line, just before the item that now has this index.
    InsertRows(JsonPath, usize, Vec<Value>),
    /// Lays King Wen numbers on cells, or clears them. Unlike changes to the rows of the text, any number of these add up.
    Lay(Spans<Option<u8>>),
    Rename(JsonPath, String),
    /// Moves an item to just before the one that now has this index.
    Reorder(JsonPath, usize),
    /// Puts typed text in place of a value.
    Retype(JsonPath, String),
    /// Puts text in place of these bytes.
    Replace(Range<usize>, String),
    /// Puts another text in place of the whole file.
    Rewrite(String),
}

/// A number as we write it: to four decimals at most, and with no point if it is whole.
pub fn number(value: f64) -> Value {
    let short = (value * 1e4).round() / 1e4;
    if short.fract() == 0.0 && short.abs() < 1e15 { (short as i64).into() } else { short.into() }
}

/// One replacement in a text. It holds only what differs, so that history grows with the edits and not the file.
#[derive(Clone, Debug, PartialEq)]
pub struct Splice {
    at: usize,
    old: Box<str>,
    new: Box<str>,
}

impl Splice {
    /// None if the two are the same.
    pub(super) fn between(at: usize, old: &str, new: &str) -> Option<Self> {
        let CommonEnds { head, tail } = CommonEnds::of(old, new);
        let [old, new] = [&old[head..], &new[head..]];
        (old != new).then(|| Self {
            at: at + head,
            old: old[..old.len() - tail].into(),
            new: new[..new.len() - tail].into(),
        })
    }

    /// `text` with the splices, which are in order, made.
    pub fn apply(splices: &[Splice], text: &str) -> String {
        let longest = text.len() + splices.iter().map(|splice| splice.new.len()).sum::<usize>();
        make_room(longest);
        let mut result = String::with_capacity(longest);
        let mut copied = 0;
        for splice in splices {
            result.push_str(&text[copied..splice.at]);
            result.push_str(&splice.new);
            copied = splice.at + splice.old.len();
        }
        result + &text[copied..]
    }

    /// Turns splices into those that take them back.
    pub fn invert(splices: &mut [Splice]) {
        let mut added = 0;
        let mut removed = 0;
        for splice in splices {
            splice.at = splice.at + added - removed;
            added += splice.new.len();
            removed += splice.old.len();
            std::mem::swap(&mut splice.old, &mut splice.new);
        }
    }
}
