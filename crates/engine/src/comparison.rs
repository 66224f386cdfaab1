//! What differs between two versions of a map, in a map maker's terms.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use crate::checks::{CheckedMap, Finding};
use crate::grid::CellSet;
use crate::map::fields::{HEXAGRAMS, TERRAIN};
use crate::map::text::{JsonPath, Step};
use crate::map::{Element, Flag, Map, likely_successors};
use crate::words::counted;
/// All that tells a new version of a map from an old one.
pub struct Comparison {
    pub old: Arc<Map>,
    pub new: Arc<Map>,
    pub differences: Vec<Difference>,
    /// Where the unit can stand now and could not before.
    pub opened: CellSet,
    pub closed: CellSet,
    pub new_findings: Vec<Finding>,
    /// With their paths and lines in the old version.
    pub gone_findings: Vec<Finding>,
}

/// An element, or a root key that holds none, that is not the same in both versions.
pub struct Difference {
    pub old: Option<JsonPath>,
    pub new: Option<JsonPath>,
    pub title: String,
    /// Of one that has changed: its keys that differ.
    pub keys: Vec<KeyChange>,
}

pub struct KeyChange {
    pub key: String,
    /// The old value and the new, if both are short enough to quote.
    values: Option<[String; 2]>,
}

impl fmt::Display for KeyChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.key)?;
        self.values.as_ref().map_or(Ok(()), |[old, new]| write!(f, " {old} → {new}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Fate {
    Added,
    Removed,
    Changed,
}

impl Difference {
    pub fn fate(&self) -> Fate {
        match (&self.old, &self.new) {
            (None, _) => Fate::Added,
            (_, None) => Fate::Removed,
            _ => Fate::Changed,
        }
    }

    /// In the new version, unless it has been removed.
    pub fn path(&self) -> &JsonPath {
        self.new.as_ref().or(self.old.as_ref()).unwrap_or(const { &JsonPath::ROOT })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.fate(), self.title)?;
        if self.keys.is_empty() {
            Ok(())
        } else {
            write!(f, ": {}", self.keys.iter().map(KeyChange::to_string).collect::<Vec<_>>().join(", "))
        }
    }
}

impl Comparison {
    pub fn new(old: &CheckedMap, new: &CheckedMap) -> Self {
        let successors = likely_successors(old.map(), new.map());
        let [open_before, open_now] = [old, new].map(|checked| checked.movement().islands.cells());
        let (gone_findings, new_findings) = findings_apart(old, new, &successors);
        let mut differences = settings(old.map(), new.map());
        differences.extend(order(old.map(), &successors));
        differences.extend(elements(old.map(), new.map(), &successors));
        Self {
            old: old.map().clone(),
            new: new.map().clone(),
            differences,
            opened: open_now.erased(&open_before),
            closed: open_before.erased(&open_now),
            new_findings,
            gone_findings,
        }
    }

    /// The element that a difference is about, in the version that its path is of.
    pub fn element(&self, difference: &Difference) -> Option<&Element> {
        let map = if difference.new.is_some() { &self.new } else { &self.old };
        map.element(difference.path())
    }

    /// Such as "2 added, 1 changed; 40 cells opened, 0 closed; 1 loose end gained, 0 lost".
    pub fn summary(&self) -> String {
        let count = |fate: Fate| {
            let count = self.differences.iter().filter(|difference| difference.fate() == fate).count();
            (count > 0).then(|| format!("{count} {fate}"))
        };
        let elements: Vec<String> = [Fate::Added, Fate::Removed, Fate::Changed].into_iter().filter_map(count).collect();
        format!(
            "{}; {} opened, {} closed; {} gained, {} lost",
            if elements.is_empty() { "nothing added, removed or changed".to_owned() } else { elements.join(", ") },
            counted(self.opened.count(), "cell"),
            self.closed.count(),
            counted(self.new_findings.len(), "loose end"),
            self.gone_findings.len(),
        )
    }
}

fn elements(old: &Map, new: &Map, successors: &[Option<usize>]) -> Vec<Difference> {
    let mut predecessors: Vec<Option<&Element>> = vec![None; new.elements.len()];
    let mut differences = Vec::new();
    for (element, successor) in old.elements.iter().zip(successors) {
        match *successor {
            Some(index) => predecessors[index] = Some(element),
            None => differences.push(Difference {
                old: Some(element.path.clone()),
                new: None,
                title: element.title(),
                keys: Vec::new(),
            }),
        }
    }
    for (element, before) in new.elements.iter().zip(predecessors) {
        let keys = before.map(|before| differing_keys(&old.meaning(&before.path), &new.meaning(&element.path)));
        if keys.as_ref().is_none_or(|keys| !keys.is_empty()) {
            let old = before.map(|before| before.path.clone());
            differences.push(Difference {
                old,
                new: Some(element.path.clone()),
                title: element.title(),
                keys: keys.unwrap_or_default(),
            });
        }
    }
    differences
}

/// Terrain is built in its order, so there a new order is a change.
fn order(old: &Map, successors: &[Option<usize>]) -> Option<Difference> {
    let of_terrain = old.elements.iter().zip(successors).filter(|(element, _)| element.kind.list == TERRAIN);
    let path = Some(JsonPath::of(TERRAIN));
    let difference = Difference {
        old: path.clone(),
        new: path,
        title: format!("the order of \"{}\"", TERRAIN.key),
        keys: Vec::new(),
    };
    (!of_terrain.filter_map(|(_, successor)| *successor).is_sorted()).then_some(difference)
}

/// The root keys that differ in more than their elements.
fn settings(old: &Map, new: &Map) -> Vec<Difference> {
    let [before, after] = [old, new].map(without_elements);
    let is_repainted = |KeyChange { key, .. }: &KeyChange| {
        let is_same_flag = |flag: Flag| key == flag.field().key && old.painting.flags[flag] == new.painting.flags[flag];
        (key != HEXAGRAMS.key || old.painting.hexagrams != new.painting.hexagrams)
            && !Flag::ALL.into_iter().any(is_same_flag)
    };
    let difference = |KeyChange { key, values }: KeyChange| {
        let path = |root: &Value| root.get(&key).map(|_| JsonPath::of(key.clone()));
        let keys = if before[&key].is_object() && after[&key].is_object() {
            differing_keys(&before[&key], &after[&key])
        } else {
            Vec::from_iter(values.map(|values| KeyChange { key: "from".into(), values: Some(values) }))
        };
        Difference { old: path(&before), new: path(&after), title: format!("\"{key}\""), keys }
    };
    differing_keys(&before, &after).into_iter().filter(is_repainted).map(difference).collect()
}

/// With no empty list either, which means the same as none.
fn without_elements(map: &Map) -> Value {
    fn prune(value: &mut Value) {
        match value {
            Value::Array(items) => items.retain(|item| !item.is_null()),
            Value::Object(members) => members.retain(|_, member| {
                prune(member);
                member.as_array().is_none_or(|items| !items.is_empty())
            }),
            _ => {}
        }
    }
    let mut root = map.meaning(&JsonPath::ROOT);
    for element in &map.elements {
        let entry = element.path.steps().iter().try_fold(&mut root, |value, step| match step {
            Step::Key(key) => value.get_mut(&**key),
            Step::Index(index) => value.get_mut(*index),
        });
        entry.map(Value::take);
    }
    prune(&mut root);
    root
}

fn differing_keys(old: &Value, new: &Value) -> Vec<KeyChange> {
    const LONGEST_QUOTED: usize = 40;
    let quoted = |value: &Value| match value {
        Value::Null => Some("none".to_owned()),
        Value::Number(number) => number.as_f64().map(|number| number.to_string()),
        Value::Bool(_) | Value::String(_) => Some(value.to_string()).filter(|text| text.len() <= LONGEST_QUOTED),
        Value::Array(_) | Value::Object(_) => None,
    };
    let change =
        |key: &String| KeyChange { key: key.clone(), values: quoted(&old[key]).zip(quoted(&new[key])).map(Into::into) };
    let only_old = old.as_object().into_iter().flatten().filter(|(key, _)| new.get(key).is_none());
    let all = new.as_object().into_iter().flatten().chain(only_old);
    all.map(|(key, _)| key).filter(|key| old.get(key) != new.get(key)).map(change).collect()
}

/// The findings that only the old version has, and those that only the new one has.
fn findings_apart(old: &CheckedMap, new: &CheckedMap, successors: &[Option<usize>]) -> (Vec<Finding>, Vec<Finding>) {
    let heirs: HashMap<&JsonPath, Option<&JsonPath>> = old
        .map()
        .elements
        .iter()
        .zip(successors)
        .map(|(element, successor)| (&element.path, successor.map(|index| &new.map().elements[index].path)))
        .collect();
    let follow = |path: &JsonPath| match old.map().owner(path) {
        Some(owner) => Some(heirs[&owner.path]?.joined(&path.steps()[owner.path.steps().len()..])),
        None => Some(path.clone()),
    };
    let mut gained = new.findings.clone();
    let mut gone = old.findings.clone();
    // What stays where it was comes first: an entrance put in before a bad one changes that one's path.
    for must_stay in [true, false] {
        gone.retain(|finding| {
            let path = follow(&finding.path);
            let stays = |other: &Finding| {
                let owner = |path: &JsonPath| new.map().owner(path).map(|owner| &owner.path);
                (finding.rule, finding.severity, finding.cell) == (other.rule, other.severity, other.cell)
                    && path.as_ref().is_some_and(|path| owner(path).is_some() && owner(path) == owner(&other.path))
            };
            let is_it =
                |other: &Finding| if must_stay { stays(other) } else { finding.has_become(other, path.as_ref()) };
            gained.iter().position(is_it).map(|index| gained.remove(index)).is_none()
        });
    }
    (gone, gained)
}
