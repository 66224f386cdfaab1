use std::collections::BTreeMap;

use hillwright_engine::map::text::JsonPath;
use hillwright_engine::map::{Element, Snippet, kinds};
use hillwright_engine::shaping;

use crate::editor::state::{Action, Draft, EditorContext};

/// The edit that a tool would make now.
pub struct Proposal {
    pub draft: Draft,
    /// What it would add: the new elements, and then their twins.
    pub added: Vec<JsonPath>,
    /// How many of those are not twins.
    originals: usize,
}

impl Proposal {
    pub fn of(draft: Draft) -> Self {
        Self { draft, added: Vec::new(), originals: 0 }
    }

    /// Adds elements, and their twins if symmetry is on. `noun` is what the history calls them.
    pub fn adding(editor: &EditorContext, noun: &str, snippets: Vec<Snippet>) -> Self {
        let lists: Vec<JsonPath> = snippets.iter().map(|snippet| snippet.list.clone()).collect();
        Self::adding_later(editor, noun, &lists, move || snippets)
    }

    /// The same for elements that take time to work out. Those that come first go into these `lists`, and are selected.
    pub fn adding_later(
        editor: &EditorContext,
        noun: &str,
        lists: &[JsonPath],
        snippets: impl FnOnce() -> Vec<Snippet> + Send + 'static,
    ) -> Self {
        let map = editor.map().clone();
        let images = editor.images();
        let freezes = !images.is_empty() && editor.settings.tools.freezes;
        let name = format!("Place {}", noun.to_lowercase());
        let mut lengths = BTreeMap::new();
        let next_in = |list: &'_ JsonPath| {
            let length = lengths.entry(list.clone()).or_insert_with(|| map.list_length(list));
            list.index(std::mem::replace(length, *length + 1))
        };
        let added = lists.iter().cycle().take(lists.len() * (1 + images.iter().len())).map(next_in).collect();
        let draft = Draft::new(move || {
            let mut all = snippets();
            if freezes {
                all =
                    all.into_iter().map(|snippet| images.frozen(snippet.frozen_plainly(map.grid), map.grid)).collect();
            }
            let is_way = |element: &&Element| {
                [kinds::road::KIND, kinds::bridge::KIND, kinds::gate::KIND].contains(&element.kind)
            };
            let ways: Vec<Element> = map.elements.iter().filter(is_way).cloned().collect();
            all.extend(images.clear_of(&all, map.grid).twins(&all, &ways, map.grid));
            shaping::build(&map, name, all)
        });
        Self { draft, added, originals: lists.len() }
    }
}

/// Makes the edit, and selects what it adds without the twins, so that the inspector shows it.
impl From<Proposal> for Action {
    fn from(mut proposal: Proposal) -> Self {
        proposal.added.truncate(proposal.originals);
        Self::placing(proposal.draft, proposal.added)
    }
}
