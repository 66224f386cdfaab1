use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Number, Value};

use super::{JsonPath, Place, Step};

/// A JSON value and the bytes of the text that spell it.
#[derive(Clone, Debug)]
pub struct Node {
    pub place: Place,
    pub json: Json,
}

/// Versions of a text share the lists and objects that lie outside the edit.
#[derive(Clone, Debug)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(Box<str>),
    List(Arc<[Node]>),
    /// In the file's order, duplicate keys included.
    Object(Arc<[Member]>),
}

#[derive(Debug)]
pub struct Member {
    pub key: Box<str>,
    pub key_place: Place,
    pub value: Node,
}

impl Node {
    /// The value of a key. Of duplicates the last counts, as in the game.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.members().iter().rfind(|member| &*member.key == key).map(|member| &member.value)
    }

    pub fn child(&self, step: &Step) -> Option<&Node> {
        match step {
            Step::Key(key) => self.get(key),
            Step::Index(index) => self.items().get(*index),
        }
    }

    pub fn find(&self, path: &JsonPath) -> Option<&Node> {
        path.steps().iter().try_fold(self, |node, step| node.child(step))
    }

    /// The first item, or member's value, that does not end before this byte of the whole `text`.
    pub(super) fn child_at(&self, offset: usize, text: &str) -> Option<&Node> {
        let is_before = |node: &Node| node.place.within(text).end <= offset;
        let (items, members) = (self.items(), self.members());
        let member = || members.get(members.partition_point(|member| is_before(&member.value)));
        items.get(items.partition_point(is_before)).or_else(|| Some(&member()?.value))
    }

    /// Whether it is the very object that another version of the text has.
    pub(in crate::map) fn is_shared_with(&self, other: &Node) -> bool {
        matches!((&self.json, &other.json), (Json::Object(own), Json::Object(other)) if Arc::ptr_eq(own, other))
    }

    pub fn members(&self) -> &[Member] {
        if let Json::Object(members) = &self.json { members } else { &[] }
    }

    /// Without those that a later duplicate overrides.
    pub fn members_that_count(&self) -> impl Iterator<Item = &Member> {
        let last: BTreeMap<&str, &Member> = self.members().iter().map(|member| (&*member.key, member)).collect();
        self.members().iter().filter(move |&member| std::ptr::eq(member, last[&*member.key]))
    }

    pub fn items(&self) -> &[Node] {
        if let Json::List(items) = &self.json { items } else { &[] }
    }

    pub fn number(&self) -> Option<f64> {
        if let Json::Number(number) = self.json { Some(number) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Json::Text(text) = &self.json { Some(text) } else { None }
    }

    pub fn is_object(&self) -> bool {
        matches!(self.json, Json::Object(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.json, Json::List(_))
    }

    /// The values of a list that holds exactly `N` numbers.
    pub fn numbers<const N: usize>(&self) -> Option<[f64; N]> {
        let items: &[Node; N] = self.items().try_into().ok()?;
        let mut numbers = [0.0; N];
        for (number, item) in numbers.iter_mut().zip(items) {
            *number = item.number()?;
        }
        Some(numbers)
    }

    /// `text` is the whole text that this node is part of.
    pub(super) fn to_value(&self, text: &str) -> Value {
        match &self.json {
            Json::Null => Value::Null,
            Json::Bool(on) => (*on).into(),
            Json::Number(_) => number_from(&text[self.place.within(text)]),
            Json::Text(words) => (**words).into(),
            Json::List(items) => items.iter().map(|item| item.to_value(text)).collect(),
            Json::Object(members) => members.iter().map(|member| (&*member.key, member.value.to_value(text))).collect(),
        }
    }

    /// Whether this node says what `value` says, however it is spelt.
    pub(super) fn means(&self, value: &Value) -> bool {
        match (&self.json, value) {
            (Json::Null, Value::Null) => true,
            (Json::Bool(own), Value::Bool(other)) => own == other,
            (Json::Number(own), other) => Some(*own) == other.as_f64().or_else(|| oversized(other)?.parse().ok()),
            (Json::Text(own), Value::String(other)) => **own == **other,
            (Json::List(own), Value::Array(other)) => {
                own.len() == other.len() && own.iter().zip(other).all(|(own, other)| own.means(other))
            }
            (Json::Object(own), Value::Object(other)) => {
                own.iter().all(|member| other.contains_key(&*member.key))
                    && other.iter().all(|(key, other)| self.get(key).is_some_and(|own| own.means(other)))
            }
            _ => false,
        }
    }
}

/// A `Value` cannot hold a number beyond 64 bits. So that one survives being copied or moved, it travels as its spelling
/// behind this character, which Unicode reserves for a program's own use.
const OVERSIZED: char = '\u{FDD0}';

fn number_from(spelling: &str) -> Value {
    let is_whole = !spelling.contains(['.', 'e', 'E']);
    let number = spelling.parse().ok().filter(|number: &Number| !(is_whole && number.is_f64() && spelling != "-0"));
    number.map_or_else(|| format!("{OVERSIZED}{spelling}").into(), Value::Number)
}

/// The spelling of a number that is travelling as text.
pub(super) fn oversized(value: &Value) -> Option<&str> {
    value.as_str()?.strip_prefix(OVERSIZED).filter(|spelling| spelling.parse::<f64>().is_ok())
}
