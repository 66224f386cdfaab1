use std::collections::HashMap;
use std::sync::Arc;

use super::catalog::Catalog;
use super::text::{Change, Edit, JsonPath, Splice};
use super::{Map, MapError, lineage};

/// Names one element for as long as its document is open, wherever edits take it, and again when it is brought back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ElementId(usize);

/// A map with its history.
///
/// A step can also change what is kept outside the map. The document only holds that, as a `Setting`, and hands it back
/// when the step is undone or redone.
pub struct Document<Setting = ()> {
    map: Arc<Map>,
    /// In the order of the map's elements.
    ids: Vec<ElementId>,
    next_id: usize,
    history: Vec<Revision<Setting>>,
    /// How many steps of the history are in effect.
    position: usize,
}

/// An edit that has been worked out, and can be looked at before it is made.
pub struct Pending {
    name: String,
    splices: Vec<Splice>,
    successors: Vec<Option<usize>>,
    pub result: Arc<Map>,
}

impl Pending {
    /// `None` if the edit changes nothing. If `known` turns out to be its result, the text is not read again.
    pub fn of(map: &Map, edit: &Edit, known: Option<&Arc<Map>>) -> Result<Option<Self>, MapError> {
        let mut splices = map.splices(edit)?;
        if splices.is_empty() {
            return Ok(None);
        }
        let mut result = map.version(Splice::apply(&splices, map.text()), known)?;
        let successors = lineage::successors(map, edit, &result);
        if let Some(with_target) = map.restore_target(edit, &result)? {
            splices = map.splices(&Edit::new("", [Change::Rewrite(with_target.text().to_owned())]))?;
            result = Arc::new(with_target);
        }
        Ok(Some(Self { name: edit.name.clone(), splices, successors, result }))
    }
}

/// A step of the history. It leads to the other side of itself, whichever side the document is on.
struct Revision<Setting> {
    name: String,
    splices: Vec<Splice>,
    ids: IdSplice,
    /// That of the other side first.
    setting: Option<[Setting; 2]>,
}

/// The ids that differ on the other side of a step, and how many at each end do not.
struct IdSplice {
    head: usize,
    tail: usize,
    other: Vec<ElementId>,
}

impl IdSplice {
    fn between(ids: &[ElementId], other: &[ElementId]) -> Self {
        let is_same = |(own, other): &(&ElementId, &ElementId)| own == other;
        let head = ids.iter().zip(other).take_while(is_same).count();
        let tail = ids[head..].iter().rev().zip(other[head..].iter().rev()).take_while(is_same).count();
        Self { head, tail, other: other[head..other.len() - tail].to_vec() }
    }

    fn swap(&mut self, ids: &mut Vec<ElementId>) {
        self.other = ids.splice(self.head..ids.len() - self.tail, std::mem::take(&mut self.other)).collect();
    }
}

impl<Setting: Clone> Document<Setting> {
    pub fn new(map: Arc<Map>) -> Self {
        let count = map.elements.len();
        Self { map, ids: (0..count).map(ElementId).collect(), next_id: count, history: Vec::new(), position: 0 }
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    /// Reads the map again with `catalog`. This is no step of the history.
    pub fn set_catalog(&mut self, catalog: &Arc<Catalog>) {
        self.map = self.map.with_catalog(catalog);
    }

    /// The id of each element, by its path.
    pub fn ids(&self) -> HashMap<&JsonPath, ElementId> {
        self.map.elements.iter().map(|element| &element.path).zip(self.ids.iter().copied()).collect()
    }

    /// The path of each element, by its id.
    pub fn paths(&self) -> HashMap<ElementId, &JsonPath> {
        self.ids.iter().copied().zip(self.map.elements.iter().map(|element| &element.path)).collect()
    }

    /// Makes what has been worked out for its present map one step of the history.
    pub fn commit(&mut self, Pending { name, mut splices, successors, result }: Pending) {
        let mut inherited = vec![None; result.elements.len()];
        for (successor, &id) in successors.into_iter().zip(&self.ids) {
            if let Some(index) = successor {
                inherited[index] = Some(id);
            }
        }
        let mut new_id = || {
            self.next_id += 1;
            ElementId(self.next_id - 1)
        };
        let ids: Vec<ElementId> = inherited.into_iter().map(|id| id.unwrap_or_else(&mut new_id)).collect();
        Splice::invert(&mut splices);
        self.push(Revision { name, splices, ids: IdSplice::between(&ids, &self.ids), setting: None });
        self.ids = ids;
        self.map = result;
    }

    /// Makes the edit one step of the history. One that changes nothing leaves no step; one that fails, no trace.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), MapError> {
        if let Some(pending) = Pending::of(&self.map, edit, None)? {
            self.commit(pending);
        }
        Ok(())
    }

    /// Adds a step that leaves the map as it is.
    pub fn add_step(&mut self, name: String) {
        let ids = IdSplice::between(&self.ids, &self.ids);
        self.push(Revision { name, splices: Vec::new(), ids, setting: None });
    }

    /// Notes that the step just made also changed a setting.
    pub fn attach(&mut self, before: Setting, after: Setting) {
        if let Some(last) = self.history[..self.position].last_mut() {
            last.setting = Some([before, after]);
        }
    }

    /// Both sides of every step that changed a setting.
    pub fn settings_mut(&mut self) -> impl Iterator<Item = &mut Setting> {
        self.history.iter_mut().flat_map(|revision| &mut revision.setting).flatten()
    }

    fn push(&mut self, revision: Revision<Setting>) {
        self.history.truncate(self.position);
        self.history.push(revision);
        self.position += 1;
    }

    /// The names of all steps, undone ones too.
    pub fn steps(&self) -> impl Iterator<Item = String> {
        self.history.iter().map(|revision| revision.name.clone())
    }

    /// How many steps are in effect.
    pub fn position(&self) -> usize {
        self.position
    }

    pub fn can_redo(&self) -> bool {
        self.position < self.history.len()
    }

    /// The steps between here and `position`, in the order in which they are crossed.
    fn steps_to(&self, position: usize) -> Vec<usize> {
        let target = position.min(self.history.len());
        (self.position..target).chain((target..self.position).rev()).collect()
    }

    /// The text when `position` steps are in effect; `None` if no step on the way touches it.
    pub fn text_at(&self, position: usize) -> Option<String> {
        let splices = self.steps_to(position).into_iter().map(|step| &self.history[step].splices);
        let cross = |text: Option<String>, splices: &Vec<Splice>| {
            Some(Splice::apply(splices, text.as_deref().unwrap_or(self.map.text())))
        };
        splices.filter(|splices| !splices.is_empty()).fold(None, cross)
    }

    /// Undoes or redoes steps until `position` of them are in effect. Returns the settings to restore, in order.
    /// If `known` is the map there, its text is not read again.
    pub fn go_to(&mut self, position: usize, known: Option<&Arc<Map>>) -> Vec<Setting> {
        if let Some(text) = self.text_at(position) {
            self.map = self.map.version(text, known).expect("every text in the history has been read before");
        }
        let mut settings = Vec::new();
        for step in self.steps_to(position) {
            let revision = &mut self.history[step];
            Splice::invert(&mut revision.splices);
            revision.ids.swap(&mut self.ids);
            if let Some(sides) = &mut revision.setting {
                settings.push(sides[0].clone());
                sides.swap(0, 1);
            }
        }
        self.position = position.min(self.history.len());
        settings
    }
}
