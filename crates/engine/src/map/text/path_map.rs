//! Where an edit takes the values of a text.

use std::collections::{HashMap, HashSet};

use super::{Change, Edit, JsonPath, Step};

/// Turns a path into the text before an edit into the path of the same value after it.
///
/// It follows removals and reorderings. What is rewritten as a whole is taken to stay where it is.
#[derive(Default)]
pub struct PathMap {
    lost_keys: HashSet<JsonPath>,
    lists: HashMap<JsonPath, ListChanges>,
}

#[derive(Default)]
struct ListChanges {
    /// Sorted, and including the items that are moved.
    taken_out: Vec<usize>,
    /// Sorted by where they go.
    moved: Vec<Move>,
}

struct Move {
    from: usize,
    before: usize,
}

impl PathMap {
    pub fn of(edit: &Edit) -> Self {
        let mut map = Self::default();
        for change in &edit.changes {
            let (Change::Remove(path) | Change::Rename(path, _) | Change::Reorder(path, _)) = change else { continue };
            let Some((list, index)) = path.in_list() else {
                map.lost_keys.insert(path.clone());
                continue;
            };
            let changes = map.lists.entry(list).or_default();
            changes.taken_out.push(index);
            if let Change::Reorder(_, before) = *change {
                changes.moved.push(Move { from: index, before });
            }
        }
        for changes in map.lists.values_mut() {
            changes.taken_out.sort_unstable();
            changes.taken_out.dedup();
            changes.moved.sort_by_key(|moved| moved.before);
        }
        map
    }

    /// `None` if the value, or one that holds it, is gone.
    pub fn follow(&self, path: &JsonPath) -> Option<JsonPath> {
        let mut old = JsonPath::ROOT;
        let mut new = JsonPath::ROOT;
        for step in path.steps() {
            let new_step = match (step, self.lists.get(&old)) {
                (Step::Index(index), Some(changes)) => Step::Index(changes.follow(*index)?),
                _ => step.clone(),
            };
            old.push(step.clone());
            new.push(new_step);
            if self.lost_keys.contains(&old) {
                return None;
            }
        }
        Some(new)
    }
}

impl ListChanges {
    fn follow(&self, index: usize) -> Option<usize> {
        let kept_before = |place: usize| place - self.taken_out.partition_point(|&taken| taken < place);
        if self.taken_out.binary_search(&index).is_err() {
            return Some(kept_before(index) + self.moved.partition_point(|moved| moved.before <= index));
        }
        let rank = self.moved.iter().position(|moved| moved.from == index)?;
        Some(kept_before(self.moved[rank].before) + rank)
    }
}
