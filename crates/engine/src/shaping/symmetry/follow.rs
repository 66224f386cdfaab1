//! Doing to twins what an edit does to their originals.

use serde_json::Value;

use crate::map::text::{Change, Edit, JsonPath};
use crate::map::{Element, Map, Snippet, successors};
use crate::shaping;
use crate::shaping::symmetry::NEARLY;
use crate::shaping::{HashSet, ID, Image, Images, wall};

impl Images {
    /// The edit, with its images; no change may be added to that. What it does not change of an element stays as each twin has it.
    pub fn followed(&self, map: &Map, mut edit: Edit) -> Edit {
        if self.is_empty() {
            return edit;
        }
        let appends = edit.changes.iter().any(|change| matches!(change, Change::Append(..)));
        for change in edit.changes.iter_mut().filter(|_| !appends) {
            self.follow_within(map, change);
        }
        let Ok(after) = map.edited(&edit) else { return edit };
        let successors = successors(map, &edit, &after);
        let is_changed = |element: &Element, successor: Option<usize>| {
            successor.is_none_or(|index| map.spelling(element) != after.spelling(&after.elements[index]))
        };
        let changed: Vec<(&Element, Option<usize>)> = map
            .elements
            .iter()
            .zip(successors.iter().copied())
            .filter(|&(element, successor)| is_changed(element, successor))
            .collect();
        let mut settled: HashSet<&JsonPath> = changed.iter().map(|(element, _)| &element.path).collect();
        let splits_own_twin = appends
            && changed
                .iter()
                .any(|&(element, _)| element.kind == wall::KIND && self.keeping(map, element).next().is_some());
        for (element, successor) in changed {
            // With everything changed there is no twin left to find, and looking would take long.
            if settled.len() == map.elements.len() {
                break;
            }
            for (image, twin) in self.twins_of(map, element).into_iter().filter(|(_, twin)| settled.insert(&twin.path))
            {
                edit.changes.push(match successor {
                    None => Change::Remove(twin.path.clone()),
                    Some(index) => {
                        let versions = [Snippet::of(map, element), Snippet::of(&after, &after.elements[index])];
                        let [old, new] = versions.map(|snippet| image.of(snippet, map.grid).json);
                        Change::Set(twin.path.clone(), changed_likewise(map.json(&twin.path), &old, &new))
                    }
                });
            }
        }
        let kept: HashSet<usize> = successors.into_iter().flatten().collect();
        let added = after.elements.iter().enumerate().filter(|(index, _)| !kept.contains(index));
        let mut added: Vec<Snippet> = added.map(|(_, element)| Snippet::of(&after, element)).collect();
        if splits_own_twin {
            // The image of a piece would cover the gap. Twin gates cut their own gaps instead.
            added.retain(|snippet| snippet.kind != wall::KIND);
            let with_gates = |staged: Map| {
                staged.edited(&shaping::build(&staged, "", self.twins(&added, &staged.elements, map.grid)))
            };
            let Ok(result) = map.edited(&edit).and_then(with_gates) else { return edit };
            return Edit::new(edit.name, [Change::Rewrite(result.text().to_owned())]);
        }
        edit.changes.extend(shaping::place(&after, "", self.twins(&added, &after.elements, map.grid)).0.changes);
        edit
    }

    /// The images under which an element is its own twin.
    fn keeping(&self, map: &Map, element: &Element) -> impl Iterator<Item = &Image> {
        self.twins_of(map, element).into_iter().filter(|(_, twin)| twin.path == element.path).map(|(image, _)| image)
    }

    /// On a line that is its own twin, a point that has been moved takes its opposite along.
    fn follow_within(&self, map: &Map, change: &mut Change) -> Option<()> {
        let Change::Set(path, json) = change else { return None };
        let element = map.element(path)?;
        let old = element.data.course()?;
        let snippet = Snippet::new(element.kind, json.clone());
        let mut new = snippet.read(map.grid)?.data.course().filter(|new| new.len() == old.len())?;
        let [moved] = (0..old.len()).filter(|&index| old[index] != new[index]).collect::<Vec<_>>()[..] else {
            return None;
        };
        let opposite = old.len() - 1 - moved;
        let leads_there = |image: &&Image| image.motion.point(old[moved]).distance(old[opposite]) <= NEARLY;
        new[opposite] =
            self.keeping(map, element).find(leads_there).filter(|_| opposite != moved)?.motion.point(new[moved]);
        *json = snippet.with_course(&new, map.grid).json;
        Some(())
    }
}

/// `twin`, with each key but its id that differs between `old` and `new` as it is in `new`.
fn changed_likewise(mut twin: Value, old: &Value, new: &Value) -> Value {
    if let (Value::Object(twin), Value::Object(old), Value::Object(new)) = (&mut twin, old, new) {
        twin.retain(|key, _| key == ID.key || new.contains_key(key) || !old.contains_key(key));
        let changed = new.iter().filter(|&(key, value)| key != ID.key && old.get(key) != Some(value));
        twin.extend(changed.map(|(key, value)| (key.clone(), value.clone())));
    }
    twin
}
