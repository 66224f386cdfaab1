//! Which element of one version of a map became which element of the next.

use std::cell::LazyCell;
use std::collections::{HashMap, VecDeque};

use serde_json::Value;

use super::Map;
use super::fields::{Field, ID, TYPE, X, Z};
use super::text::{Change, Edit, JsonPath, PathMap, Step};
use crate::grid::{Cell, OnMap};
use crate::map::Element;

/// For each element of `before`, its index among the elements of `after`, which `edit` made of it.
pub fn successors(before: &Map, edit: &Edit, after: &Map) -> Vec<Option<usize>> {
    if edit.changes.iter().any(|change| rewrites_lists(before, change)) {
        return Matching::of_same(before, after).with_those_in_place().successors;
    }
    let paths = PathMap::of(edit);
    let indices =
        LazyCell::new(|| after.elements.iter().map(|element| &element.path).zip(0..).collect::<HashMap<_, _>>());
    let successor = |(index, element): (usize, &Element)| {
        let path = paths.follow(&element.path)?;
        // Most edits leave every element in its place.
        if after.elements.get(index).is_some_and(|own| own.path == path) {
            Some(index)
        } else {
            indices.get(&path).copied()
        }
    };
    before.elements.iter().enumerate().map(successor).collect()
}

/// Whether a change does not say what becomes of the single elements that it touches.
fn rewrites_lists(map: &Map, change: &Change) -> bool {
    match change {
        Change::Rewrite(_) | Change::Replace(..) => true,
        Change::Set(path, _) | Change::Retype(path, _) | Change::Rename(path, _) => {
            path.steps().iter().all(|step| matches!(step, Step::Key(_)))
                && map.elements.iter().any(|element| element.path.starts_with(path))
        }
        Change::Remove(_) | Change::Append(..) | Change::InsertRows(..) | Change::Lay(_) | Change::Reorder(..) => false,
    }
}

/// The same for two versions that are only compared, where a likely match serves better than none.
pub fn likely_successors(before: &Map, after: &Map) -> Vec<Option<usize>> {
    Matching::of_same(before, after).with_those_near().with_those_in_place().successors
}

/// An element's list, and its JSON.
type Content = (Option<JsonPath>, Value);

/// The elements of two versions of a map, paired by what they hold.
struct Matching<'a> {
    maps: [&'a Map; 2],
    old: Vec<Content>,
    new: Vec<Content>,
    successors: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a> Matching<'a> {
    /// Pairs those that are equal, or have the same id.
    fn of_same(before: &'a Map, after: &'a Map) -> Self {
        let content =
            |map: &Map, element: &Element| (element.path.in_list().map(|(list, _)| list), map.meaning(&element.path));
        let [old, new] =
            [before, after].map(|map| map.elements.iter().map(|element| content(map, element)).collect::<Vec<_>>());
        // The ends first, so that of several equal elements each stays in its place.
        let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(old, new)| old == new).count();
        let mut matching = Self {
            maps: [before, after],
            successors: vec![None; old.len()],
            is_taken: vec![false; new.len()],
            old,
            new,
        };
        for index in 0..head {
            matching.join(index, index);
        }
        for back in 1..=tail {
            matching.join(matching.old.len() - back, matching.new.len() - back);
        }
        matching.join_by(|element| Some(element));
        matching.join_by(|element| Some(&element[ID.key]).filter(|id| id.is_string()));
        matching
    }

    fn join(&mut self, old: usize, new: usize) {
        if self.successors[old].is_none() && !std::mem::replace(&mut self.is_taken[new], true) {
            self.successors[old] = Some(new);
        }
    }

    /// Joins, in order, those that are left and have the same key in the same list.
    fn join_by(&mut self, key: fn(&Value) -> Option<&Value>) {
        let mut waiting: HashMap<_, VecDeque<usize>> = HashMap::new();
        for (index, (list, element)) in self.new.iter().enumerate().filter(|&(index, _)| !self.is_taken[index]) {
            if let Some(key) = key(element) {
                waiting.entry((list, key)).or_default().push_back(index);
            }
        }
        let left = self.old.iter().enumerate().filter(|&(index, _)| self.successors[index].is_none());
        let pairs: Vec<(usize, usize)> = left
            .filter_map(|(index, (list, element))| Some((index, waiting.get_mut(&(list, key(element)?))?.pop_front()?)))
            .collect();
        for (old, new) in pairs {
            self.join(old, new);
        }
    }

    /// Takes what is like a lost element, and close to where that was, to be it.
    fn with_those_near(mut self) -> Self {
        /// In cells.
        const FARTHEST: f64 = 32.0;
        /// Beyond this many pairs, the two are hardly versions of one map.
        const MOST_PAIRS: usize = 4_000_000;
        let [before, after] = self.maps.map(|map| &map.elements);
        let unclaimed: Vec<usize> = (0..after.len()).filter(|&index| !self.is_taken[index]).collect();
        let lost = (0..before.len()).filter(|&index| self.successors[index].is_none());
        let pairs = lost.flat_map(|from| unclaimed.iter().map(move |&to| (from, to))).take(MOST_PAIRS);
        let distance = |&(from, to): &(usize, usize)| before[from].centre.distance(after[to].centre);
        let is_like = |pair @ &(from, to): &(usize, usize)| {
            let (old, new) = (&before[from], &after[to]);
            let has_moved = (&old.name, old.player) == (&new.name, new.player) && distance(pair) <= FARTHEST;
            (has_moved || old.centre == new.centre) && old.kind == new.kind && self.old[from].0 == self.new[to].0
        };
        let mut pairs: Vec<(usize, usize)> = pairs.filter(is_like).collect();
        // A whole row that has moved is nearer to its neighbours' places than to its own.
        let shift = |&(from, to): &(usize, usize)| ((after[to].centre - before[from].centre) * 100.0).cell();
        let mut support: HashMap<Cell, usize> = HashMap::new();
        pairs.iter().for_each(|pair| *support.entry(shift(pair)).or_default() += 1);
        pairs.sort_by(|a, b| support[&shift(b)].cmp(&support[&shift(a)]).then(distance(a).total_cmp(&distance(b))));
        for (from, to) in pairs {
            self.join(from, to);
        }
        self
    }

    /// What is left was changed where it stands, if as many are left between the same neighbours.
    fn with_those_in_place(mut self) -> Self {
        let mut first_old = 0;
        let mut first_new = 0;
        for end_old in 0..=self.old.len() {
            let Some(end_new) = self.successors.get(end_old).copied().unwrap_or(Some(self.new.len())) else { continue };
            if end_new.checked_sub(first_new) == Some(end_old - first_old) {
                for (from, to) in (first_old..end_old).zip(first_new..end_new) {
                    if are_akin(&self.old[from], &self.new[to]) {
                        self.join(from, to);
                    }
                }
            }
            first_old = end_old + 1;
            first_new = end_new + 1;
        }
        self
    }
}

fn are_akin((old_list, old): &Content, (new_list, new): &Content) -> bool {
    let same = |field: Field| old[field.key] == new[field.key];
    old_list == new_list && same(ID) && (same(TYPE) || same(X) && same(Z))
}
