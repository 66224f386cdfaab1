//! The files that the game's map loader refuses.

use super::Violation;
use crate::map::Map;
use crate::map::catalog::Catalog;
use crate::map::fields::{END, GRID, GRID_DEPTH, GRID_WIDTH, START, STRUCTURES, STYLE, TILE_SIZE, TYPE, X, Z};
use crate::map::kinds::{self, spawn, wall};
use crate::map::text::{JsonPath, Node};

/// Returns the first reason for which the game would not load `map`. Troops of mods are assumed to be enabled.
pub fn find_loader_refusal(map: &Map) -> Option<Violation> {
    find_syntax_refusal(map).or_else(|| {
        let (path, cause) = find_root_refusal(map.source.root()).or_else(|| find_entry_refusal(map))?;
        Some(Violation::new(map, path, cause))
    })
}

fn find_syntax_refusal(map: &Map) -> Option<Violation> {
    let source = &map.source;
    let extensions = [
        (source.comments(), "a comment"),
        (source.trailing_commas(), "a trailing comma"),
        (source.odd_spaces(), "a no-break or other special space"),
    ];
    extensions.into_iter().find_map(|(spans, extension)| {
        let line = source.line_at(spans.first()?.end - 1);
        Some(Violation { path: JsonPath::ROOT, line, cause: format!("it has {extension}, which is not JSON") })
    })
}

fn find_root_refusal(root: &Node) -> Option<(JsonPath, String)> {
    let mut old_lists = kinds::ALL.iter().filter_map(|kind| kind.old_list);
    if let Some(old) = old_lists.find(|old| old.is_refused && root.get(old.key).is_some()) {
        return Some((JsonPath::of(old.key), format!("it has the root key \"{}\"", old.key)));
    }
    for field in [GRID_WIDTH, GRID_DEPTH, TILE_SIZE] {
        if let Some(value) = root.get(GRID.key).and_then(|grid| field.given(grid)).filter(|&value| value <= 0.0) {
            let path = JsonPath::of(GRID).key(field);
            return Some((path.clone(), format!("{path} is {value}, and must be positive")));
        }
    }
    let is_mistyped = root.get(STRUCTURES.key).is_some_and(|list| !list.is_list());
    is_mistyped.then(|| (JsonPath::of(STRUCTURES), format!("\"{}\" is not a list", STRUCTURES.key)))
}

fn find_entry_refusal(map: &Map) -> Option<(JsonPath, String)> {
    let root = map.source.root();
    // A catalog cannot add structures to a release, but it can describe another release.
    let built_in = Catalog::built_in();
    let catalog = if map.catalog.release == built_in.release { built_in } else { &map.catalog };
    let is_structure = |node: &Node| catalog.find_structure(&TYPE.normalized_text(node)).is_some();
    if let Some(index) = spawn::LIST.items(root).iter().position(is_structure) {
        let path = JsonPath::of(spawn::LIST).index(index);
        return Some((path.clone(), format!("{path} is a structure, and belongs in \"{}\"", STRUCTURES.key)));
    }
    STRUCTURES.items(root).iter().enumerate().find_map(|(index, node)| {
        let problem = find_structure_problem(node, catalog)?;
        let path = JsonPath::of(STRUCTURES).index(index);
        Some((path.clone(), format!("{path} {problem}")))
    })
}

fn find_structure_problem(node: &Node, catalog: &Catalog) -> Option<String> {
    let release = &catalog.release;
    let Some(structure) = catalog.find_structure(&TYPE.normalized_text(node)) else {
        return Some(format!("has the type \"{}\", which {release} does not have", TYPE.text(node).escape_debug()));
    };
    let missing = if wall::KIND.only_type == Some(&structure.name) {
        [START, END].into_iter().find(|field| field.items(node).len() < 2)
    } else {
        [X, Z].into_iter().find(|field| field.given(node).is_none())
    };
    let style = STYLE.text(node);
    match missing {
        Some(field) => Some(format!("has no valid \"{}\"", field.key)),
        None if style.is_empty() || structure.styles.contains_key(style) => None,
        None => Some(format!(
            "has the style \"{}\", which a {} of {release} does not have",
            style.escape_debug(),
            structure.name
        )),
    }
}
